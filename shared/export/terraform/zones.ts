import type { Target } from '../../project/export-formats';
import { automationRule, automationTiming } from '../../schedule/azure-values';
import { sortedBy } from '../../support/collections';
import { attributes, block, comment, type BodyNode } from '../../syntax/hcl/nodes';
import { zoneTableVersion } from '../../time/zone-names';
import type { Deployment } from '../deployment';
import { offsetTable } from '../offset-table';
import { nameIn } from './addresses';

/** What the start Brick needs to know of each zone that an Automation schedule has. */
export function offsetTables({ schedules, horizonYear }: Deployment, target: Target): BodyNode {
  const zones = new Map(
    schedules
      .filter(({ kind }) => kind !== 'update-manager')
      .map((schedule) => [automationRule(schedule).timeZone, automationTiming(schedule).zone]),
  );
  if (zones.size === 0) return [];
  const tables = sortedBy(zones, ([name]) => name).map(
    ([name, zone]) => [name, offsetTable(zone, horizonYear)] as const,
  );
  return [
    comment(
      `UTC offsets from IANA release ${zoneTableVersion}. A newer or longer table changes no resource.`,
    ),
    block('locals', [], attributes({ [nameIn(target, 'offsets')]: Object.fromEntries(tables) })),
  ];
}
