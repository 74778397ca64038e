import type { CodeSchedule } from '../../code/code-schedule';
import { layoutOf } from '../../code/dialects/layouts';
import { copiesOf, isBegunCopy, startOf } from '../../code/read/copies';
import { isIgnored } from '../../code/read/ignored';
import type { Revision } from '../../code/write/revision';
import { masked, datumAt } from '../../evaluate/datum-paths';
import { valueOf } from '../../schedule/field';
import { updatesFor, type Schedule } from '../../schedule/model';
import { unique } from '../../support/collections';
import { formatPath } from '../../support/json';
import { inShell, someInWords } from '../../support/words';
import { minuteMs, wallTimeOf, type Instant } from '../../time/calendar';
import { spacedWallTime } from '../../time/format';
import { readClock } from '../../time/zone';
import { changesDates, isKeptInProject, type Rewrite } from './rewrite';

const leastNoticeMs = 5 * minuteMs;
const mostNamed = 5;

export const named = (addresses: readonly string[]): string => someInWords(addresses, mostNamed);

export function notesOnOthers({
  changed,
  added,
  removed,
}: Record<'changed' | 'added' | 'removed', string[]>): string[] {
  return [
    changed.length > 0 && `The edited value also feeds ${named(changed)}.`,
    added.length > 0 && `This also adds ${named(added)}.`,
    removed.length > 0 && `This also removes ${named(removed)}.`,
  ].filter((note) => note !== false);
}

export function noteOnRemoval({ root, resource }: CodeSchedule): string {
  return root.language === 'terraform' && (resource.kind !== 'arm' || resource.parent?.kind !== 'terraform')
    ? 'The next apply deletes the schedule in Azure.'
    : 'An incremental deployment leaves the schedule running in Azure. Delete it there too.';
}

/** One excluded KB is enough to make a Linux schedule patch Windows too. */
export function notesOnSystems(before: Schedule, after: Schedule): string[] {
  return after.updates
    .filter(({ os }) => !updatesFor(before, os))
    .map(
      ({ os }) => `This adds a ${os} block. ${before.name} installed no ${os} updates before, and now will.`,
    );
}

function hasPastStart({ schedule }: CodeSchedule, now: Instant): boolean {
  const [zone, day, minute] = [
    valueOf(schedule.zone),
    valueOf(schedule.startDate),
    valueOf(schedule.timeOfDay),
  ];
  return (
    !!zone && day !== undefined && readClock(zone, wallTimeOf(day, minute)).instant < now + leastNoticeMs
  );
}

export function noteOnUnsafeUpdate({ resource }: CodeSchedule): string {
  return `azurerm's in-place update of an Automation schedule is unsafe: it can refuse the old start, or drop the days. Apply with -replace=${inShell(resource.address)}.`;
}

export function noteOnReplacing(code: CodeSchedule): string {
  const start = spacedWallTime(startOf(code) ?? 0);
  return `The apply replaces ${code.schedule.name} and its links, because azurerm drops the days when it updates a start in place. A link that is not in this code is lost. Apply well before ${start}, as Automation takes no start that has passed.`;
}

/** An extra run is a schedule of its own, and whoever edits its original may have meant it too. */
export function notesOnCopies(
  own: CodeSchedule,
  rewrite: Rewrite,
  all: readonly CodeSchedule[],
  reached: ReadonlySet<string>,
  now: Instant,
): string[] {
  const left = copiesOf(own, all).filter((copy) => !isBegunCopy(copy, now) && !reached.has(copy.key));
  const names = named(left.map(({ schedule }) => schedule.name));
  if (left.length === 0 || rewrite.kind === 'duplicate') return [];
  if (rewrite.kind === 'remove') return [`Its extra runs stay, and still patch its machines: ${names}.`];
  const settings = rewrite.values.filter((value) => !isKeptInProject(value) && !changesDates(value));
  const reachesCopies = settings.length > 0 || rewrite.actions?.includes('startOffset');
  return reachesCopies ? [`This does not reach its extra runs. Make the same change to ${names}.`] : [];
}

/** What will happen when the edit is applied, where that is not what its diff suggests. */
export function notesOnApply(revision: Revision, after: CodeSchedule, now: Instant): string[] {
  const { original: before } = revision;
  const { start } = layoutOf(after.dialect, after.resource.type);
  const isRenamed = before.schedule.name !== after.schedule.name;
  const own = revision.written.filter(({ address }) => address === before.resource.address);
  const ignored = revision.written.flatMap(({ address, path }) => {
    const resource = revision.find(address);
    return resource && isIgnored(resource, path) ? [formatPath(path)] : [];
  });
  const sendsStart =
    masked(datumAt(before.resource.body, start)) !== masked(datumAt(after.resource.body, start));
  // Its new start is seen to once all the steps are known.
  const isAzurerm = after.dialect === 'azurerm-automation';
  return [
    ...notesOnSystems(before.schedule, after.schedule),
    isRenamed &&
      (before.root.language === 'terraform'
        ? 'A new name replaces the resource: the next apply deletes the schedule and creates another.'
        : 'A new name makes a second schedule. Delete the old one in Azure after the next deployment.'),
    ignored.length > 0 &&
      `lifecycle.ignore_changes covers ${named(unique(ignored))}, so a deployed schedule keeps the old value until it is replaced.`,
    isAzurerm && own.length > 0 && !isRenamed && !sendsStart && noteOnUnsafeUpdate(after),
    after.schedule.kind !== 'update-manager' &&
      ((sendsStart && !isAzurerm) || isRenamed) &&
      hasPastStart(after, now) &&
      'Automation refuses a start that is less than 5 minutes ahead. Set a later start before you apply.',
  ].filter((note) => note !== false);
}
