import { firstLines, listFirstFew } from '../../shared/support/words';
import type { Effect } from '../../shared/workspace/effect/effect';
import { sharersIn, type Objection } from '../../shared/workspace/effect/objection';
import { describeMachines, describeUnscheduled, nameOf } from '../../shared/workspace/effect/sentences';
import { plainText } from '../../shared/workspace/effect/words';
import { onOneLine } from './effect';

// What a command says when a write would do more than was asked.

const mostListed = 20;
const mostNamed = 6;

export function objectionsAsText(objections: readonly Objection[], heading?: string): string {
  const sharers = listFirstFew(sharersIn(objections), mostNamed);
  const lines = firstLines(
    objections.map(({ sentence }) => onOneLine(sentence)),
    mostListed,
  );
  const usual = sharers
    ? `Other schedules use the same code, so this also changes ${sharers}.`
    : 'This does more than you asked for.';
  return [heading ?? usual, ...lines].join('\n  ');
}

export const objectionsAsJson = (objections: readonly Objection[]): object[] =>
  objections.map(({ kind, schedule, sentence }) => ({
    kind,
    schedule: schedule && plainText(schedule),
    message: plainText(sentence),
  }));

export function nothingWritten(objections: readonly Objection[]): string {
  const sharers = sharersIn(objections);
  const what = sharers.length > 2 ? 'them' : listFirstFew(sharers, mostNamed);
  return `Nothing was written. Add --all to ${what ? `change ${what} too` : 'accept this'}.`;
}

/** The machines that schedules gain and lose, as far as no objection has named them. */
export function machinesAsText(effect: Effect, objections: readonly Objection[]): string[] {
  if (objections.length > 0) return [];
  const ofSchedules = effect.schedules.flatMap((change) =>
    describeMachines(change, effect).map(
      (sentence) => `${onOneLine(nameOf(change))}: ${onOneLine(sentence)}`,
    ),
  );
  return firstLines(
    [...describeUnscheduled(effect.unscheduled()).map(onOneLine), ...ofSchedules],
    mostListed,
  );
}
