import { parseInstant } from '../../time/parse';
import type { Dialect } from '../code-schedule';
import { Unknown, type Datum } from '../datum';
import { Timeline, type Change } from '../timeline';
import { datumAt, isDatumList, isSet, unknownIn } from './body';
import type { Layout } from './layouts';
import type { Reading } from './reading';

/** The keys of a pause in Terraform, and in a template. */
const pauseKeys = {
  terraform: { from: 'apply_from', by: 'apply_by' },
  arm: { from: 'applyFrom', by: 'applyBy' },
} as const;

function changeFor(pause: Datum, language: keyof typeof pauseKeys): Change | undefined {
  const instantAt = (key: string): number | undefined => {
    const text = datumAt(pause, [key]);
    return (typeof text === 'string' ? parseInstant(text) : null) ?? undefined;
  };
  const keys = pauseKeys[language];
  const from = datumAt(pause, [keys.from]) === null ? 0 : instantAt(keys.from);
  const value = datumAt(pause, ['resume']);
  return from === undefined || typeof value !== 'string'
    ? undefined
    : { from, by: instantAt(keys.by), value };
}

/** The moves of the start in a list of pauses as an export writes it. Undefined unless all are known and in order. */
export function changesIn(pauses: Datum, language: keyof typeof pauseKeys): Change[] | undefined {
  if (!isDatumList(pauses)) return undefined;
  const changes = pauses.flatMap((pause) => changeFor(pause, language) ?? []);
  const isInOrder = changes.every(({ from }, index) => from >= (changes[index - 1]?.from ?? from));
  return changes.length === pauses.length && isInOrder ? changes : undefined;
}

function startOfOwnWrapper(reading: Reading, start: Datum): Datum {
  const pauses = reading.at(['start_pauses']);
  if (!isSet(pauses) || start instanceof Unknown) return start;
  const reason = 'start_pauses moves the start in a way that cannot be followed.';
  const unknown =
    unknownIn(pauses) ?? new Unknown(reason, reading.placeOf(['start_pauses']), { kind: 'other' });
  const changes = changesIn(pauses, 'terraform');
  return changes ? new Timeline(unknown, start, changes) : unknown;
}

/** Only a check reads a deadline, so it never shows in the start. The call of our Brick has it. */
function withDeadlines(start: Timeline, { found }: Reading): Timeline {
  const inputs = found.parent?.kind === 'module' ? found.parent.body : null;
  const listed = changesIn(datumAt(inputs, ['configuration_pauses']), 'terraform');
  if (!listed) return start;
  const changes = start.changes.map((change) => ({
    ...change,
    by: listed.find(({ from, value }) => from === change.from && value === change.value)?.by,
  }));
  return new Timeline(start, start.first, changes);
}

/** A schedule's start. It is a timeline if the code moves it as time passes. */
export function startOverTime(reading: Reading, layout: Layout, dialect: Dialect): Datum {
  const start = reading.at(layout.start);
  if (dialect === 'own-wrapper') return startOfOwnWrapper(reading, start);
  return start instanceof Timeline ? withDeadlines(start, reading) : start;
}
