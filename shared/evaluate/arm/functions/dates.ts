import { DateTime, Duration } from 'luxon';
import { nowFormat } from '../../../syntax/arm/own-functions';
import { Unknown } from '../../datum';
import { fail } from '../expression';
import { joinText, partsOf, type TextPart } from '../text';
import { Blocked, type FunctionCall, type Functions } from './call';

/** A time of which the date, or the time of day too, may be unknown. `time` then holds a stand-in for them. */
interface Moment {
  readonly time: DateTime;
  readonly unknown?: Unknown;
  readonly hasTimeOfDay: boolean;
}

/** Text that is an unknown date and no more, and so means that day's midnight. */
class UnknownDate extends Unknown {}

/** The time of the deployment itself, to the second. */
export class CurrentTime extends Unknown {}

const standIn = '2001-01-01';
const standardFormats: Readonly<Record<string, string>> = {
  d: 'MM/dd/yyyy',
  o: 'yyyy-MM-ddTHH:mm:ss.fffffffzzz',
  O: 'yyyy-MM-ddTHH:mm:ss.fffffffzzz',
  s: 'yyyy-MM-ddTHH:mm:ss',
  u: 'yyyy-MM-dd HH:mm:ssZ',
};
/** .NET's fields in Luxon's spelling. */
const dateFields: Readonly<Record<string, string>> = {
  yyyy: 'yyyy',
  yy: 'yy',
  M: 'M',
  MM: 'MM',
  MMM: 'LLL',
  MMMM: 'LLLL',
  d: 'd',
  dd: 'dd',
  ddd: 'ccc',
  dddd: 'cccc',
};
const timeFields: Readonly<Record<string, string>> = {
  H: 'H',
  HH: 'HH',
  h: 'h',
  hh: 'hh',
  m: 'm',
  mm: 'mm',
  s: 's',
  ss: 'ss',
  tt: 'a',
  fff: 'SSS',
  fffffff: "SSS'0000'",
};

function formatted(moment: Moment, format: string): TextPart {
  const pattern =
    standardFormats[format] ??
    (format.length > 1 ? format : fail(`The date format "${format}" is not supported.`));
  const time = format === 'u' ? moment.time.toUTC() : moment.time;
  const Kind = moment.hasTimeOfDay || !/[Hhmsft]/.test(pattern) ? UnknownDate : Unknown;
  const unknown =
    moment.unknown && new Kind(moment.unknown.reason, moment.unknown.place, moment.unknown.cause);
  const parts = Array.from(
    pattern.matchAll(/([yMdHhmstfFzKg])\1*|'([^']*)'|"([^"]*)"|\\?([^])/g),
    (match): TextPart => {
      const [token, letter, ...literals] = match;
      if (!letter) return literals.find((literal) => literal !== undefined) ?? '';
      if (token === 'zzz' || token === 'K') return time.toFormat('ZZ');
      const field =
        dateFields[token] ?? timeFields[token] ?? fail(`"${token}" in a date format is not supported.`);
      return unknown && (dateFields[token] || !moment.hasTimeOfDay)
        ? unknown
        : time.toFormat(field, { locale: 'en-US' });
    },
  );
  // The unknown fields and the punctuation between them are one unknown.
  const first = parts.findIndex((part) => part instanceof Unknown);
  const last = parts.findLastIndex((part) => part instanceof Unknown);
  return joinText(parts.filter((_, index) => index <= first || index > last));
}

function parseTime(text: string): DateTime | undefined {
  const options = { zone: 'utc', setZone: true };
  // Luxon would complete a bare time with today's date.
  const time = /^\d{4}-?\d\d-?\d\d/.test(text)
    ? DateTime.fromISO(text.replace(' ', 'T'), options)
    : DateTime.fromFormat(text, 'M/d/yyyy', options);
  return time.isValid ? time : undefined;
}

function momentOf(call: FunctionCall): Moment {
  const base = call.part(0);
  if (typeof base === 'string')
    return { time: parseTime(base) ?? call.misfit(0, 'an ISO 8601 date'), hasTimeOfDay: true };
  const [date, rest = '', ...more] = base.parts ?? [base];
  if (!(date instanceof Unknown) || typeof rest !== 'string' || more.length > 0) throw new Blocked(base);
  const time = /^[T ]\d/.test(rest) || base instanceof UnknownDate ? parseTime(standIn + rest) : undefined;
  // Without the clock behind it, an unknown time may have any offset, and nothing can be said of the result.
  if (!time && (date.cause.kind !== 'clock' || !/^Z?$/.test(rest))) throw new Blocked(base);
  return { time: time ?? DateTime.utc(2001), unknown: date, hasTimeOfDay: time !== undefined };
}

const plainFormat = 'yyyy-MM-ddTHH:mm:ssZ';

function dateTimeAdd(call: FunctionCall): TextPart {
  const moment = momentOf(call);
  const duration = Duration.fromISO(call.text(1));
  if (!duration.isValid) call.misfit(1, 'an ISO 8601 duration');
  // Azure counts twelve months or a year as 365 days and any other month as 30, as Luxon's conversion does.
  const { years, months } = duration;
  const length = duration.set({ years: years + Math.trunc(months / 12), months: months % 12 });
  const time = moment.time.plus(length.toMillis());
  if (!time.isValid) call.misfit(1, 'a shorter duration');
  return formatted({ ...moment, time }, call.args[2] ? call.text(2) : plainFormat);
}

function utcNow(call: FunctionCall): TextPart {
  const reason = 'utcNow() is the time of each deployment.';
  const unknown = new Unknown(reason, call.place, { kind: 'clock', isStored: false });
  const format = call.args[0] ? call.text(0) : 'yyyyMMddTHHmmssZ';
  const text = formatted({ time: DateTime.utc(2001), unknown, hasTimeOfDay: false }, format);
  return format === nowFormat ? new CurrentTime(reason, call.place, unknown.cause, partsOf(text)) : text;
}

export const dates: Functions = {
  dateTimeAdd,
  utcNow,
  dateTimeFromEpoch: (call) =>
    formatted(
      { time: DateTime.fromSeconds(call.integer(0), { zone: 'utc' }), hasTimeOfDay: true },
      plainFormat,
    ),
  dateTimeToEpoch: (call) => (parseTime(call.text(0)) ?? call.misfit(0, 'an ISO 8601 date')).toUnixInteger(),
};
