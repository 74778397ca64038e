import { DateTime, FixedOffsetZone } from 'luxon';
import { quoted } from '../../../support/words';
import { fail, NotKnown } from '../failure';
import { flatText, joinedText, stretchOf } from '../text';
import { stringType } from '../type';
import { numberValue, stringValue, unknownValue } from '../value';
import type { UnknownValue, Value } from '../value-model';
import { givesNumber, givesText, type Arguments, type BuiltIns } from './define';

interface Timestamp {
  /** To the second, at the offset that was written. */
  readonly time: DateTime;
  readonly nanoseconds: bigint;
}

const millisecond = 1_000_000n;
const second = 1_000_000_000n;
const strict =
  /^(\d{4})-(\d\d)-(\d\d)T([01]\d|2[0-3]):(\d\d):(\d\d)(?:\.(\d+))?(?:Z|([+-])([01]\d|2[0-3]):([0-5]\d))$/;
/** `timecmp` reads with Go's own parser, which lets more pass. */
const lenient =
  /^(\d{4})-(\d\d)-(\d\d)T([01]?\d|2[0-3]):(\d\d):(\d\d)(?:[.,](\d+))?(?:Z|([+-])([01]\d|2[0-4]):([0-5]\d|60))$/;

function parseTimestamp(text: string, form: RegExp): Timestamp {
  const refuse = (): never => fail('the text is not a time such as 2027-01-16T22:00:00Z.');
  const match = form.exec(text) ?? refuse();
  const [year, month, day, hour, minute, seconds] = match.slice(1).map(Number);
  const [fraction = '', sign, hours = 0, minutes = 0] = match.slice(7);
  const zone = FixedOffsetZone.instance((sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)));
  const time = DateTime.fromObject(
    { year, month, day, hour, minute, second: seconds },
    { zone, locale: 'en-US' },
  );
  return time.isValid ? { time, nanoseconds: BigInt(fraction.slice(0, 9).padEnd(9, '0')) } : refuse();
}

const units = new Map([
  ['ns', 1n],
  ...['us', '\u00b5s', '\u03bcs'].map((name) => [name, 1_000n] as const),
  ['ms', millisecond],
  ['s', second],
  ['m', 60n * second],
  ['h', 3600n * second],
]);

/** In nanoseconds. */
function parseDuration(text: string): bigint {
  const refuse = (): never => fail('the text is not a duration such as 1h30m.');
  const unsigned = text.replace(/^[+-]/, '');
  if (unsigned === '0') return 0n;
  let total = 0n;
  for (const [part, whole = '', fraction = '', name = ''] of unsigned.matchAll(
    /(\d*)(?:\.(\d*))?([^\d.]*)/g,
  )) {
    if (part === '' && unsigned !== '') break;
    const unit = (whole + fraction !== '' && units.get(name)) || refuse();
    total += BigInt(whole) * unit + (BigInt(fraction.slice(0, 18).padEnd(18, '0')) * unit) / 10n ** 18n;
  }
  const signed = text.startsWith('-') ? -total : total;
  return BigInt.asIntN(64, signed) === signed ? signed : refuse();
}

/** Terraform's letters, and Luxon's for the same. */
const fields = new Map(
  Object.entries({
    YY: 'yy',
    YYYY: 'yyyy',
    M: 'M',
    MM: 'MM',
    MMM: 'MMM',
    MMMM: 'MMMM',
    D: 'd',
    DD: 'dd',
    EEE: 'EEE',
    EEEE: 'EEEE',
    h: 'H',
    hh: 'HH',
    H: 'h',
    HH: 'hh',
    AA: 'a',
    m: 'm',
    mm: 'mm',
    s: 's',
    ss: 'ss',
    Z: 'ZZ',
    ZZZ: 'ZZZ',
    ZZZZ: 'ZZZ',
    ZZZZZ: 'ZZ',
  }),
);

function field(time: DateTime, letters: string): string {
  if (letters === 'Z' && time.offset === 0) return 'Z';
  if (letters === 'ZZZ' && time.offset === 0) return 'UTC';
  if (letters === 'aa') return field(time, 'AA').toLowerCase();
  return time.toFormat(fields.get(letters) ?? fail(`${quoted(letters)} is no part of a date.`));
}

/** A time that may be known in part. `time` has stand-ins for the rest. */
interface ParsedTimestamp extends Timestamp {
  readonly gap?: UnknownValue;
  /** Matches the letters of the fields that are not known. */
  readonly hidden?: RegExp;
}

const partlyKnown = /^[\uffff\d-]+T(?:(\d\d:\d\d:\d\d)|[\uffff\d:]+)(Z|[+-]\d\d:\d\d)$/;

function read(text: Value): ParsedTimestamp {
  if (text.kind !== 'unknown') return parseTimestamp(flatText(text), strict);
  const [, clock, zone] = partlyKnown.exec(flatText(text)) ?? [];
  const hidden = clock ? /^[YMDE]/ : zone ? /^[^Z]/ : /^/;
  return { ...parseTimestamp(`2000-01-01T${clock ?? '00:00:00'}${zone ?? 'Z'}`, strict), gap: text, hidden };
}

/** A date and a time of day are each one token, so that each is one unknown. */
const layoutTokens = /''|'(?:[^']|'')*'?|YYYY-MM-DD(?!D)|hh:mm(?::ss)?(?![ms])|([a-zA-Z])\1*|[^a-zA-Z']+/g;

function literalText(token: string): string {
  if (token === "''") return "'";
  if (!token.startsWith("'")) return token;
  if (token.length === 1 || !token.endsWith("'")) fail('a quote in the format is not closed.');
  return token.slice(1, -1).replaceAll("''", "'");
}

function formatDate(layout: Value, { time, gap, hidden }: ParsedTimestamp): Value {
  const parts = Array.from(flatText(layout).matchAll(layoutTokens), ({ 0: token, index }): Value => {
    if (!/^[a-zA-Z]/.test(token)) {
      const written = (text: string): string =>
        token.startsWith("'") || /[a-zA-Z']/.test(text) ? `'${text.replaceAll("'", "''")}'` : text;
      return stretchOf(layout, index, index + token.length, literalText(token), written);
    }
    const text = token.replace(/[a-zA-Z]+/g, (letters) => field(time, letters));
    if (!gap || !hidden?.test(token)) return stringValue(text);
    const hasFixedWidth = /^(?:YY|MM(?!M)|DD|hh|HH|mm|ss)/.test(token);
    const shape = hasFixedWidth ? text.replace(/\d/g, '0') : undefined;
    return { ...unknownValue(gap, stringType), isPresent: true, shape };
  });
  return joinedText(parts);
}

const rfc3339 = stringValue("YYYY-MM-DD'T'hh:mm:ssZ");

/** Moves a time. Where only its date is unknown, its time of day stays known. */
export function shiftedTime(text: Value, shift: (time: DateTime, nanoseconds: bigint) => DateTime): Value {
  const reading = read(text);
  const time = shift(reading.time, reading.nanoseconds);
  if (!time.isValid || time.year < 0) throw new NotKnown('Patchwindow cannot work out times so far off.');
  return formatDate(rfc3339, { ...reading, time });
}

/** Some time in UTC, as `timestamp()` gives it. */
export function someTime(gap: UnknownValue): Value {
  return formatDate(rfc3339, { ...read(gap), hidden: /^[^Z]/ });
}

const clockIn = (value: Value): UnknownValue['compareWith'] =>
  value.kind === 'unknown' ? value.compareWith : undefined;

function timeAdd(args: Arguments): Value {
  const moved = shiftedTime(args.text(0), (time, nanoseconds) => {
    const shift = nanoseconds + parseDuration(args.string(1));
    return time.plus({ seconds: Number(shift / second) - Number(shift % second < 0n) });
  });
  const compare = clockIn(args.raw(0));
  if (!compare || moved.kind !== 'unknown') return moved;
  const shift = Number(parseDuration(args.string(1)) / millisecond);
  return { ...moved, compareWith: (instant) => compare(instant - shift) };
}

function instantOf(text: string): bigint {
  const { time, nanoseconds } = parseTimestamp(text, lenient);
  return BigInt(time.toSeconds()) * second + nanoseconds;
}

function timeCompare(args: Arguments): number {
  const orderOf = (clock: number, other: number): number | undefined =>
    clockIn(args.raw(clock))?.(Number(instantOf(args.string(other)) / millisecond));
  const order = orderOf(0, 1) ?? -(orderOf(1, 0) ?? 0);
  return order || Math.sign(Number(instantOf(args.string(0)) - instantOf(args.string(1))));
}

export const timeFunctions: BuiltIns = {
  formatdate: givesText(2, (args) => {
    args.budget.spend(args.string(0).length);
    return formatDate(args.text(0), read(args.text(1)));
  }),
  timeadd: givesText(2, timeAdd),
  timecmp: givesNumber(2, (args) => numberValue(timeCompare(args))),
};
