import { unique } from '../../support/collections';
import { firstLines, listFirstFew } from '../../support/words';
import { plainText, type Words } from './words';

export const gravestFirst = [
  'machine-lost',
  'machine-gained',
  'other-environment',
  'other-schedule',
  'other-setting',
  'unread',
] as const;

export interface Objection {
  readonly kind: (typeof gravestFirst)[number];
  /** Null if it concerns a file. */
  readonly schedule: Words | null;
  readonly sentence: Words;
}

/** The schedules that change although nothing was asked of them. */
export const sharersIn = (objections: readonly Objection[]): string[] =>
  unique(
    objections.flatMap(({ kind, schedule }) =>
      schedule && ['other-schedule', 'other-environment'].includes(kind) ? plainText(schedule) : [],
    ),
  );

const mostSaid = 3;

/** The gravest few, for a message. */
export function objectionsInWords(objections: readonly Objection[]): string {
  const sentences = objections.map(({ sentence }) => plainText(sentence));
  return firstLines(sentences, mostSaid).join('\n');
}

export function whyHeldBack(objections: readonly Objection[]): string {
  const sharers = listFirstFew(sharersIn(objections), mostSaid);
  const cause = sharers
    ? `This value is shared, so ${sharers} would change too.`
    : 'This does more than you asked for.';
  return `${cause}\n${objectionsInWords(objections)}`;
}
