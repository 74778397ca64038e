import { gap } from '../../evaluate/datum-paths';
import type { TextChange } from '../../modules/tree/editor';
import { knownValues, valueOf } from '../../schedule/field';
import { differences } from '../../schedule/fields/compare';
import { machineName } from '../../schedule/fields/items';
import type { Schedule } from '../../schedule/model';
import { namesReferredTo } from '../../schedule/secrets';
import { refusal } from '../../support/user-error';
import { listInWords } from '../../support/words';
import type { CodeSchedule } from '../code-schedule';
import { layoutOf } from '../dialects/layouts';
import { secretsStay } from './free-text';

/** Left out, a machine's region and a scope's subscriptions are whatever the code gives them. */
function unmetDetails(after: Schedule, wanted: Schedule): string[] {
  const regions = new Map(
    knownValues(after.machines).map((machine) => [machineName(machine), machine.location]),
  );
  const reach = (ids: readonly string[]): string => [...ids].sort().join();
  const reached = new Set(knownValues(after.scopes).map(({ subscriptions }) => reach(subscriptions)));
  const isMisplaced = knownValues(wanted.machines).some(
    (machine) => machine.location && machine.location !== regions.get(machineName(machine)),
  );
  const isElsewhere = knownValues(wanted.scopes).some(
    ({ subscriptions }) => subscriptions.length > 0 && !reached.has(reach(subscriptions)),
  );
  return [...(isMisplaced ? ["machines' locations"] : []), ...(isElsewhere ? ["scopes' subscriptions"] : [])];
}

/** Refuses unless the code, read again, means what was asked for and is otherwise as it was. */
export function requireResult(
  original: CodeSchedule,
  { schedule: after, attached }: CodeSchedule,
  wanted: Schedule,
): void {
  const wrong: string[] = differences(after, wanted);
  if (wrong.length === 0) wrong.push(...unmetDetails(after, wanted));
  if (wrong.length === 0) return;
  const [link] = original.attached;
  if (link && attached.length === 0 && wanted.name !== original.schedule.name)
    throw refusal(
      link.resource.placeOf([]),
      'This refers to the schedule by its old name. Change both in the code.',
    );
  const { startDate, timeOfDay } = after;
  if (
    timeOfDay.state === 'unknown' &&
    valueOf(wanted.timeOfDay) !== undefined &&
    startDate.state === 'unknown'
  ) {
    const { start } = layoutOf(original.dialect, original.resource.type);
    throw refusal(
      original.resource.placeOf(start),
      `${timeOfDay.reason} To write a date, give start with replaceStart=true.`,
    );
  }
  throw refusal(
    original.resource.placeOf([]),
    `Read again after the edit, ${listInWords(wrong)} would not be as asked. Change it in the code.`,
  );
}

/** The marks that stand for an unknown part and for a secret must never reach a file. */
export function requireNoGaps({ resource }: CodeSchedule, changes: readonly TextChange[]): void {
  if (changes.some(({ before, after }) => after?.includes(gap) && !before?.includes(gap)))
    throw refusal(resource.placeOf([]), 'A part of this value is not known, so it cannot be written.');
  const addsReference = ({ before, after }: TextChange): boolean => {
    const old = new Set(namesReferredTo(before ?? ''));
    return namesReferredTo(after ?? '').some((name) => !old.has(name));
  };
  if (changes.some(addsReference)) throw refusal(resource.placeOf([]), secretsStay);
}
