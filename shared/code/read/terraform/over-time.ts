import { Unknown, type Datum } from '../../../evaluate/datum';
import { clocksIn, datumAt, isDatumList, isDatumObject, unknownIn } from '../../../evaluate/datum-paths';
import { Timeline } from '../../../evaluate/timeline';
import type { JsonKey } from '../../../support/json';
import type { Instant } from '../../../time/calendar';
import type { PlanClock, ValueFrom } from './plan-clock';

/** The keys of a list or an object, as text that is the same for all of one shape. */
function shapeOf(datum: Datum): string | undefined {
  if (isDatumList(datum)) return String(datum.length);
  return isDatumObject(datum) ? JSON.stringify(Object.keys(datum)) : undefined;
}

/** Keeps each part that never changes, and makes a timeline of each that does. `vague` is the value outside the walk. */
function merged(steps: readonly ValueFrom<Datum>[], vague: Datum): Datum {
  const unknown = unknownIn(vague);
  const spellings = steps.map(({ result }) => JSON.stringify(result));
  const [first, ...later] = steps.filter((_, index) => spellings[index] !== spellings[index - 1]);
  if (!unknown || !first) return vague;
  const { result: start } = first;
  if (later.length === 0) return start;
  const partAt = (key: JsonKey): Datum =>
    merged(
      steps.map(({ from, result }) => ({ from, result: datumAt(result, [key]) })),
      datumAt(vague, [key]),
    );
  if (later.every(({ result }) => shapeOf(result) === shapeOf(start))) {
    if (isDatumList(start)) return start.map((_, index) => partAt(index));
    if (isDatumObject(start)) return Object.fromEntries(Object.keys(start).map((key) => [key, partAt(key)]));
  }
  if (!(vague instanceof Unknown) || steps.some(({ result }) => unknownIn(result))) return vague;
  return new Timeline(
    vague,
    start,
    later.map(({ from, result }) => ({ from, value: result })),
  );
}

/** A value, with what comparing the plan's time leaves open worked out for each moment before `end`. */
export function overTime(clock: PlanClock, read: () => Datum, end?: Instant): Datum {
  const { result, asks } = clock.outside(read);
  const steps = asks && clocksIn(result).length > 0 ? clock.walk(read, end) : undefined;
  return steps ? merged(steps, result) : result;
}
