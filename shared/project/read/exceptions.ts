import { setTo } from '../../diagnostics/finding';
import { inProject, within, type Origin } from '../../diagnostics/origin';
import type { Skip } from '../../schedule/exceptions';
import { invalid, isKnown, known, knownValues, mapField, type Field } from '../../schedule/field';
import { stretchesBetween, yearsLater, type Freeze, type Stretch } from '../../schedule/freeze';
import { dayMs, minuteMs, wallTimeOf, type Day } from '../../time/calendar';
import { isoDay } from '../../time/format';
import { parseDay, parseWallTime } from '../../time/parse';
import type { FreezeEntry, ProjectFile } from '../schema';
import { readOptional } from './values';

function readDay(text: string, origin: Origin): Field<Day> {
  const parsed = parseDay(text);
  if ('day' in parsed) return known(parsed.day, origin);
  const fixes = parsed.suggestions.map((spelling) => setTo(`Use ${spelling}`, origin, spelling));
  return invalid(text, origin, parsed.problem, fixes);
}

/** A date skips that day's runs. With a time of day, it skips that one. */
export function readSkip(text: string, origin: Origin): Field<Skip> {
  const parsed = parseWallTime(text);
  if ('time' in parsed) return known({ from: parsed.time, to: parsed.time + minuteMs }, origin);
  return mapField(readDay(text, origin), (day) => ({ from: wallTimeOf(day), to: wallTimeOf(day) + dayMs }));
}

export const mostApplyHours = 14 * 24;

export function readApplyHours(hours: number, origin: Origin): Field<number> {
  if (Number.isInteger(hours) && hours >= 1 && hours <= mostApplyHours) return known(hours, origin);
  return invalid(hours, origin, `The time to apply a pause in must be 1 to ${mostApplyHours} whole hours.`, [
    setTo('Use 24', origin, 24),
  ]);
}

function readFreeze(entry: FreezeEntry, index: number): Field<Freeze> {
  const origin = inProject('freezes', index);
  const from = readDay(entry.from, within(origin, 'from'));
  if (!isKnown(from)) return from;
  const to = readDay(entry.to, within(origin, 'to'));
  if (!isKnown(to)) return to;
  if (to.value < from.value) {
    const nextYear = yearsLater(to.value, 1);
    const fixes =
      nextYear >= from.value ? [setTo(`Use ${isoDay(nextYear)}`, to.origin, isoDay(nextYear))] : [];
    return invalid(entry.to, to.origin, 'The freeze ends before it begins.', fixes);
  }
  if (entry.yearly && to.value >= yearsLater(from.value, 1) - 1)
    return invalid(entry.to, to.origin, 'A yearly freeze must be shorter than a year.');
  return known(
    {
      origin,
      name: entry.name?.trim() || `Freeze ${index + 1}`,
      from: from.value,
      to: to.value,
      isYearly: entry.yearly === true,
      isEnforced: entry.enforce !== false,
      rings: (entry.rings ?? []).map((ring) => ring.trim()).filter(Boolean),
    },
    origin,
  );
}

export interface Freezes {
  readonly freezes: readonly Field<Freeze>[];
  readonly pausesUntil: Field<Day | null>;
  /** The occurrences that the schedules pause for. One that is written out always counts, and its repeats up to `pausesUntil`. */
  readonly enforced: readonly Stretch[];
}

export function readFreezes(entries: ProjectFile['freezes'], until: string | undefined): Freezes {
  const freezes = (entries ?? []).map(readFreeze);
  const pausesUntil = readOptional(until, inProject('pausesUntil'), readDay);
  const last = isKnown(pausesUntil) ? pausesUntil.value : null;
  const enforced = knownValues(freezes)
    .filter(({ isEnforced }) => isEnforced)
    .flatMap((freeze) => stretchesBetween(freeze, freeze.from, Math.max(freeze.from, last ?? freeze.from)));
  return { freezes, pausesUntil, enforced };
}
