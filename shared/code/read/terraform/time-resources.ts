import type { DateTime } from 'luxon';
import { asInteger } from '../../../evaluate/terraform/convert';
import { known } from '../../../evaluate/terraform/failure';
import { shiftedTime, someTime } from '../../../evaluate/terraform/functions/times';
import { asText, flatText } from '../../../evaluate/terraform/text';
import { numberType, stringType } from '../../../evaluate/terraform/type';
import { gapIn, numberValue, unknownValue } from '../../../evaluate/terraform/value';
import type { ExpressionSite, Value } from '../../../evaluate/terraform/value-model';
import type { BlockBody } from './body';
import { addressOf, firstLabelOf } from './configuration';
import { siteAt } from './documents';
import { orUnknown } from './evaluation';
import { ignoredChangesOf } from './lifecycle';
import { causeOf, gapAt } from './unknowns';

/** In the order in which the provider adds them. */
const units = ['days', 'hours', 'minutes', 'months', 'seconds', 'years'] as const;
const fields = ['year', 'month', 'day', 'hour', 'minute', 'second'];

/** The argument with the base, the attribute with the result, and how the offsets' names start. */
const forms = new Map([
  ['time_static', { base: 'rfc3339', result: 'rfc3339', prefix: '' }],
  ['time_offset', { base: 'base_rfc3339', result: 'rfc3339', prefix: 'offset_' }],
  ['time_rotating', { base: 'rfc3339', result: 'rotation_rfc3339', prefix: 'rotation_' }],
]);

/** Go lets a day that the month lacks run over into the next. */
function plus(time: DateTime, unit: (typeof units)[number], count: number): DateTime {
  return time
    .set({ day: 1 })
    .plus({ [unit]: count })
    .plus({ days: time.day - 1 });
}

function written(body: BlockBody, name: string): Value | undefined {
  const value = body.value(name);
  return value?.kind === 'null' ? undefined : value;
}

/** The time is kept in the state, unless the clock itself makes Terraform replace the resource on every run. */
function baseOf(body: BlockBody, name: string, site: ExpressionSite): Value {
  const ignored = ignoredChangesOf(body.section);
  const readsClock = (argument: string): boolean => {
    const value = written(body, argument);
    const gap = value && gapIn(value);
    const cause = gap && causeOf(gap);
    return cause?.kind === 'clock' && !cause.isStored;
  };
  const drifts = (argument: string): boolean =>
    readsClock(argument) && !ignored.includes('all') && !ignored.includes(argument);
  const given = written(body, name);
  if (given && (!readsClock(name) || drifts(name))) return asText(given, name);
  const isStored = !drifts('triggers');
  const reason = `${addressOf(body.section.block)} holds the time of ${isStored ? 'its creation, which only the state knows' : 'each run'}.`;
  return someTime(gapAt(reason, site, { kind: 'clock', isStored }, stringType));
}

/** The attributes of the time provider's resources. Undefined for any other. */
export function timeAttribute(body: BlockBody, name: string): Value | undefined {
  const form = forms.get(firstLabelOf(body.section));
  if (!form || ![form.base, form.result, 'id', 'unix', ...fields].includes(name)) return undefined;
  const site = siteAt(body.section.file, body.section.block);
  return orUnknown(site, () => {
    const base = baseOf(body, form.base, site);
    if (name === form.base || name === 'id') return base;
    const offsets = units.flatMap((unit) => {
      const count = written(body, form.prefix + unit);
      return count ? [{ unit, count: asInteger(count, form.prefix + unit) }] : [];
    });
    const shift = (time: DateTime): DateTime =>
      offsets.reduce((moved, { unit, count }) => plus(moved, unit, count), time);
    const result = written(body, form.result) ?? shiftedTime(base, shift);
    if (name === form.result) return result;
    if (result.kind === 'unknown') return unknownValue(result, numberType);
    const text = flatText(known(result));
    return numberValue(
      name === 'unix' ? Math.floor(Date.parse(text) / 1000) : Number(text.split(/\D/)[fields.indexOf(name)]),
    );
  });
}
