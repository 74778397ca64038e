import type { Datum } from '../../evaluate/datum';
import { masked } from '../../evaluate/datum-paths';
import { recurEvery } from '../../schedule/azure-values';
import type { Recurrence } from '../../schedule/recurrence';
import { services, type ScheduleKind } from '../../schedule/services';
import { sameIgnoringCase } from '../../support/spelling';
import { UserError } from '../../support/user-error';
import { formatDuration, formatOffset } from '../../time/format';
import type { Zone } from '../../time/zone';
import { findZone, windowsNameOf } from '../../time/zone-names';
import type { PatchingLayout } from '../dialects/layouts';

// A new value in the style of the one that it replaces.

/** Items that stay keep their place and their spelling. */
export function joinedLike(old: string, items: readonly string[], usualSeparator: string): string {
  const kept = old
    .split(',')
    .map((item) => item.trim())
    .filter((item) => items.some((each) => sameIgnoringCase(each, item)));
  const added = items.filter((item) => !kept.some((each) => sameIgnoringCase(each, item)));
  return [...kept, ...added].join(/\s*,\s*/.exec(old)?.[0] ?? usualSeparator);
}

const rulePattern = /^(\d*)(hour|day|week|month)(s?)(?:\s+(.*))?$/is;

export function recurEveryLike(old: Datum, rule: Recurrence): string {
  const usual = recurEvery(rule);
  const [, count = '', unit = '', plural = '', days = ''] = rulePattern.exec(usual) ?? [];
  const [, oldCount, oldUnit, oldPlural = '', oldDays = ''] = rulePattern.exec(masked(old).trim()) ?? [];
  if (oldCount === undefined || oldUnit === undefined) return usual;

  const wasOne = Number(oldCount || 1) === 1;
  const ending = wasOne === (count === '') ? oldPlural : plural;
  const word = sameIgnoringCase(unit, oldUnit) ? oldUnit : /^[a-z]/.test(oldUnit) ? unit.toLowerCase() : unit;
  const head = `${count || (wasOne ? oldCount : '')}${word}${ending}`;
  if (days === '') return head;
  if (rule.kind !== 'monthWeekday') return `${head} ${joinedLike(oldDays, days.split(','), ',')}`;
  const oldWords = oldDays.split(/\s+/);
  const words = days
    .split(' ')
    .map((each) => oldWords.find((written) => sameIgnoringCase(each, written)) ?? each);
  const keptZero = words.length === 2 ? oldWords.filter((each) => sameIgnoringCase(each, 'Offset0')) : [];
  return [head, ...words, ...keptZero].join(' ');
}

/** Old code often has its numbers in quotes. */
export function numberLike(old: Datum, value: number): string | number {
  return typeof old === 'string' && old !== '' ? String(value) : value;
}

export function durationLike(old: Datum, minutes: number, as: PatchingLayout['durationAs']): string | number {
  const [hours, rest] = [Math.floor(minutes / 60), minutes % 60];
  if (as === 'minutes') return numberLike(old, minutes);
  if (as === 'hours') {
    if (rest !== 0) throw new UserError(`This module takes whole hours, not ${formatDuration(minutes)}.`);
    return typeof old === 'number' ? hours : String(hours);
  }
  const text = masked(old).toUpperCase();
  const seconds = text.endsWith('S') ? '0S' : '';
  if (/^PT\d+M/.test(text)) return `PT${minutes}M${seconds}`;
  return `PT${hours > 0 ? `${hours}H` : ''}${rest > 0 || /H0+M/.test(text) ? `${rest}M` : ''}${seconds}`;
}

export function offsetLike(old: string, minutes: number): string {
  return minutes === 0 && !/^[+-]00/.test(old) ? 'Z' : formatOffset(minutes);
}

/** Automation's own API takes Windows names too, so code that has one gets one, if it names the very zone. */
export function zoneLike(old: Datum, zone: Zone, kind: ScheduleKind, takesWindowsNames: boolean): string {
  const name = windowsNameOf(zone);
  const hadOne = masked(old).includes(' ');
  return takesWindowsNames && hadOne && findZone(name) === zone ? name : services[kind].zoneName(zone);
}

export function kbNumberLike(others: readonly Datum[], number: string): string | number {
  if (!/^\d+$/.test(number) || others.length === 0) return number;
  if (others.every((other) => typeof other === 'number')) return Number(number);
  return others.every((other) => /^kb/i.test(masked(other))) ? `KB${number}` : number;
}
