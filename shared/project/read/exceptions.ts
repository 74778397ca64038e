import { setTo } from '../../diagnostics/finding';
import { inProject, within, type Origin } from '../../diagnostics/origin';
import type { Skip } from '../../schedule/exceptions';
import { invalid, isKnown, known, knownValues, mapField, type Field } from '../../schedule/field';
import {
  boundsOf,
  frozenTime,
  lengthOfFreeze,
  spellFrozenTime,
  stretchesBetween,
  yearsLater,
} from '../../schedule/freeze';
import type { Freeze, Stretch } from '../../schedule/freeze';
import { dayMs, dayOf, minuteMs, wallTimeOf, type Day } from '../../time/calendar';
import { parseDay, parseDayOrTime, parseWallTime, type ClockTime, type Unreadable } from '../../time/parse';
import type { FreezeEntry, ProjectFile } from '../schema';
import { readOptional } from './values';

function unreadable(text: string, origin: Origin, { problem, suggestions }: Unreadable): Field<never> {
  const fixes = suggestions.map((spelling) => setTo(`Use ${spelling}`, origin, spelling));
  return invalid(text, origin, problem, fixes);
}

function readDay(text: string, origin: Origin): Field<Day> {
  const parsed = parseDay(text);
  return 'day' in parsed ? known(parsed.day, origin) : unreadable(text, origin, parsed);
}

function readDayOrTime(text: string, origin: Origin): Field<Day | ClockTime> {
  const parsed = parseDayOrTime(text);
  if ('problem' in parsed) return unreadable(text, origin, parsed);
  return known('day' in parsed ? parsed.day : parsed, origin);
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
  const from = readDayOrTime(entry.from, within(origin, 'from'));
  if (!isKnown(from)) return from;
  const to = readDayOrTime(entry.to, within(origin, 'to'));
  if (!isKnown(to)) return to;
  const frozen = frozenTime(from.value, to.value);
  const nextYear = yearsLater(frozen, 1);
  if (lengthOfFreeze(frozen) <= 0) {
    // A range over New Year is often typed with one year. Times in the wrong order on one day are another slip.
    const meant = { ...frozen, to: nextYear.to, ends: nextYear.ends };
    const isYearMissed = dayOf(boundsOf(frozen)[1].time) < frozen.from || !frozen.ends;
    const spelling = spellFrozenTime(meant).to;
    const fixes =
      isYearMissed && lengthOfFreeze(meant) > 0 ? [setTo(`Use ${spelling}`, to.origin, spelling)] : [];
    return invalid(entry.to, to.origin, 'The freeze ends before it begins.', fixes);
  }
  if (entry.yearly && frozen.to >= nextYear.from - 1)
    return invalid(entry.to, to.origin, 'A yearly freeze must be shorter than a year.');
  return known(
    {
      origin,
      name: entry.name?.trim() || `Freeze ${index + 1}`,
      ...frozen,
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
