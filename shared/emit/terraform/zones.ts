import { attributes, block, comment, type Body } from '../../hcl/nodes';
import { firstExportedYear } from '../../project/read/project';
import { sortedBy } from '../../support/collections';
import { formatOffset, isoWallTime } from '../../time/format';
import { periodsBetween } from '../../time/zone';
import { zoneTableVersion } from '../../time/zone-names';
import { automationRule, automationTiming } from '../azure-values';
import type { Deployment, Target } from '../deployment';
import { nameIn } from './addresses';

const utc = (instant: number): string => `${isoWallTime(instant)}:00Z`;

/** What the start Brick needs to know of each zone that an Automation schedule has. */
export function offsetTables({ schedules, horizonYear }: Deployment, target: Target): Body {
  const zones = new Map(
    schedules
      .filter(({ kind }) => kind !== 'update-manager')
      .map((schedule) => [automationRule(schedule).timeZone, automationTiming(schedule).zone]),
  );
  if (zones.size === 0) return [];
  const [from, until] = [Date.UTC(firstExportedYear, 0), Date.UTC(horizonYear + 1, 0)];
  const tables = sortedBy(zones, ([name]) => name).map(([name, zone]) => {
    const changes = periodsBetween(zone, from, until).map(
      (period) => [utc(period.from), formatOffset(period.offsetMinutes)] as const,
    );
    return [name, { until: utc(until), from: Object.fromEntries(changes) }] as const;
  });
  return [
    comment(
      `UTC offsets from IANA release ${zoneTableVersion}. A newer or longer table changes no resource.`,
    ),
    block('locals', [], attributes({ [nameIn(target, 'offsets')]: Object.fromEntries(tables) })),
  ];
}
