import type { CodeSchedule } from '../../code/code-schedule';
import { layoutOf } from '../../code/dialects/layouts';
import { azurermAssignment } from '../../code/dialects/target-layouts';
import { isIgnored } from '../../code/read/ignored';
import { setTo } from '../../diagnostics/finding';
import { datumAt, isDatumList } from '../../evaluate/datum-paths';
import type { CheckRule, Report } from '../rule';

const tagsPath = [...azurermAssignment.filter, ...azurermAssignment.inFilter.tags];

function* severalTagBlocks({ attached, schedule }: CodeSchedule): Generator<Report> {
  for (const { resource, field } of attached) {
    const tags = resource.kind === 'terraform' ? datumAt(resource.body, tagsPath) : null;
    const scope = field[0] === 'scopes' ? schedule.scopes[field[1] ?? 0] : undefined;
    if (!scope || !isDatumList(tags) || tags.length < 2 || isIgnored(resource, tagsPath)) continue;
    yield {
      origin: scope.origin,
      message: `azurerm reads the ${tags.length} tags blocks of this scope back in random order, so plans will keep showing a change. Filter by one tag, or import the schedule: its export has no such diff.`,
    };
  }
}

function* utcByShortName({ dialect, resource, schedule }: CodeSchedule): Generator<Report> {
  const { zone } = layoutOf(dialect, resource.type);
  // Only a resource of a provider is read back and compared. A template's is not.
  const isCompared = schedule.kind === 'automation' && resource.provider !== undefined;
  if (!isCompared || datumAt(resource.body, zone) !== 'UTC' || isIgnored(resource, zone)) return;
  yield {
    origin: schedule.zone.origin,
    message: 'Automation answers with Etc/UTC for the zone UTC, so every plan shows a change. Write Etc/UTC.',
    fixes: [setTo('Use Etc/UTC', schedule.zone.origin, 'Etc/UTC')],
  };
}

export const valueDrifts: CheckRule = {
  code: 'value-drifts',
  severity: 'warning',
  summary: 'Azure returns a value in another form than the code gives it, so plans keep showing a change.',
  checkCode: (code) => [...severalTagBlocks(code), ...utcByShortName(code)],
};
