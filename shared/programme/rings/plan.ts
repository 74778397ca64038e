import { repeatsIgnoringCase } from '../../support/collections';
import { limits, pastLimit } from '../../support/limits';
import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import { largestOffsetDays } from './later-offset';

export const examplePlan = 'dev +1, test +4, prod +11';

/** One ring of a plan such as "dev +1, test +4 at 20:00". */
export interface RingStep {
  readonly ring: string;
  readonly offsetDays: number;
  /** Minutes after midnight, where the ring has a time of its own. */
  readonly minute: number | null;
}

const time = String.raw`\d{1,2}(?:[:.h]\d\d)? ?[ap]m|\d{1,2}[:.h]\d\d`;
const days = String.raw`(?<days>\d+)(?: ?(?:days?|d))?(?: after patch tuesday)?\)?(?: ?(?:at|@)? ?(?<!\d)(?<time>${time}))?(?: |$)`;
// Before a sign a name can be several words, as in "ring 1 +4". With no sign, the first number ends it.
// It never begins with a unit, which belongs to the number before it.
const withSign = new RegExp(
  String.raw`(?!(?:weeks?|w|hours?|h) )(?<ring>\p{L}[\p{L}\p{N} _.-]*?|\d+)(?:[ :=(]+(?:patch ?tuesday|pt))?[ :=(]*\+ ?${days}`,
  'giuy',
);
const withoutSign = new RegExp(String.raw`(?<ring>[\p{L}\p{N}_.-]+)[ :=(]+${days}`, 'giuy');

/** "22:00", "22.00", "22h00" or "10 pm", as minutes after midnight. */
export function readTimeOfDay(text: string): number {
  const [, hours, minutes = '0', half] = /^(\d\d?)(?:[:.h](\d\d))? ?([ap]m)?$/i.exec(text.trim()) ?? [];
  const hour = Number(hours);
  if (!(hour <= (half ? 12 : 23)) || Number(minutes) > 59)
    throw new UserError(`${quoted(text)} is not a time of day. Write it like 22:00.`);
  return (half ? (hour % 12) + (/p/i.test(half) ? 12 : 0) : hour) * 60 + Number(minutes);
}

function readSteps(piece: string): RingStep[] {
  const matches = [...piece.matchAll(piece.includes('+') ? withSign : withoutSign)];
  const rest = piece.slice(matches.reduce((length, [text]) => length + text.length, 0));
  if (/(?:[ :=(]|\bpt|tuesday)[-−–] ?\d/i.test(rest))
    throw new UserError(
      `${quoted(rest)} is before Patch Tuesday, so it would miss that month's updates. Use +0 to +${largestOffsetDays}.`,
    );
  if (rest)
    throw new UserError(
      `Cannot read ${quoted(rest)}. Give each ring a name and its days after Patch Tuesday, like "test +4" or "test +4 at 20:00".`,
    );
  return matches.map(({ groups: { ring = '', days: written = '', time: clock } = {} }) => {
    if (Number(written) > largestOffsetDays)
      throw new UserError(
        `Azure cannot express ${ring} +${written}. The latest is +${largestOffsetDays}, six days after the fourth Tuesday.`,
      );
    return { ring, offsetDays: Number(written), minute: clock === undefined ? null : readTimeOfDay(clock) };
  });
}

/** The rings in the order written. */
export function readPlan(text: string): RingStep[] {
  if (text.length > limits.listed) throw new UserError(pastLimit(limits.listed, 'characters'));
  const steps = text
    .split(/[,;|\r\n→]|[-=]?>|\s(?:and|then)(?=\s)/i)
    .flatMap((piece) => readSteps(piece.replace(/\s+/g, ' ').replace(/^ | ?\.? ?$/g, '')));
  if (steps.length === 0) throw new UserError(`Name the rings, like "${examplePlan}".`);
  const [repeat] = repeatsIgnoringCase(steps, ({ ring }) => ring);
  if (repeat) throw new UserError(`The ring ${quoted(repeat.ring)} is there twice. Give each ring one day.`);
  return steps;
}
