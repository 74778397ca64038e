import { parseInstant } from '../time/parse';
import type { Datum } from './datum';
import { datumAt, isDatumList } from './datum-paths';
import type { TimelineChange } from './timeline';

/** The keys of a pause in Terraform, and in a template. */
const pauseKeys = {
  terraform: { from: 'apply_from', by: 'apply_by' },
  arm: { from: 'applyFrom', by: 'applyBy' },
} as const;

function changeFor(pause: Datum, language: keyof typeof pauseKeys): TimelineChange | undefined {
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
export function changesIn(pauses: Datum, language: keyof typeof pauseKeys): TimelineChange[] | undefined {
  if (!isDatumList(pauses)) return undefined;
  const changes = pauses.flatMap((pause) => changeFor(pause, language) ?? []);
  const isInOrder = changes.every(({ from }, index) => from >= (changes[index - 1]?.from ?? from));
  return changes.length === pauses.length && isInOrder ? changes : undefined;
}
