import { unique } from '../../../support/collections';
import { checkLength } from '../../../syntax/budget';
import { asBool, asInteger, asNumber, asString } from '../convert';
import { caught, fail, known, NotKnown } from '../failure';
import { reversible } from '../marks';
import { digitsOf, exactUnits, isNegative, numberText, tooPrecise } from '../number';
import { joinedText, stretchOf } from '../text';
import { stringType } from '../type';
import { gapIn, listValue, numberValue, stringValue, unknownValue } from '../value';
import type { Value } from '../value-model';
import { givesText, givesTexts, type Arguments, type BuiltIns } from './define';
import { graphemesOf, spendOnGraphemes } from './graphemes';
import { encodeJson, jsonString } from './json';

interface Verb {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | undefined;
  readonly letter: string;
}

/** A percent sign that starts nothing valid matches too, with no letter. */
const verbs = /%%|%(?:([0#+ -]*)([1-9]\d*)?(?:\.(\d*))?(?:\[([1-9]\d*)\])?([a-zA-Z]))?/g;
const radixes: Readonly<Record<string, { radix: number; prefix: string }>> = {
  b: { radix: 2, prefix: '0b' },
  o: { radix: 8, prefix: '0' },
  d: { radix: 10, prefix: '' },
  x: { radix: 16, prefix: '0x' },
};

function paddedText(text: string, { flags, width }: Verb): string {
  const room = width && Math.max(0, width - graphemesOf(text).length);
  const padding = (flags.includes('0') ? '0' : ' ').repeat(room);
  return flags.includes('-') ? text + padding : padding + text;
}

function paddedNumber(isBelowZero: boolean, prefix: string, digits: string, { flags, width }: Verb): string {
  const lead = (isBelowZero ? '-' : (['+', ' '].find((sign) => flags.includes(sign)) ?? '')) + prefix;
  if (flags.includes('-')) return (lead + digits).padEnd(width);
  return flags.includes('0')
    ? lead + digits.padStart(width - lead.length, '0')
    : (lead + digits).padStart(width);
}

function integer(value: number, verb: Verb, { radix, prefix }: { radix: number; prefix: string }): string {
  const { flags, precision, letter } = verb;
  if (value === 0 && precision === 0) return '';
  const text = paddedNumber(
    value < 0,
    flags.includes('#') ? prefix : '',
    Math.abs(value)
      .toString(radix)
      .padStart(precision ?? 0, '0'),
    precision === undefined ? verb : { ...verb, flags: flags.replaceAll('0', '') },
  );
  return letter === 'X' ? text.toUpperCase() : text;
}

/** The first `count` digits, rounded half to even, as a whole number. */
function leadingDigits(value: number, count: number): bigint {
  const { digits } = digitsOf(value);
  if (count < 0) return 0n;
  const [kept, rest] = [BigInt(digits.slice(0, count).padEnd(count, '0')), digits.slice(count)];
  // Terraform rounds its binary number, which lies a hair above or below a decimal half.
  if ((rest === '5' || count > 100) && exactUnits(value) === undefined) throw new NotKnown(tooPrecise);
  return kept + BigInt(rest === '5' ? kept % 2n === 1n : rest > '5');
}

function withPoint(digits: string, whole: number): string {
  return digits.length > whole ? `${digits.slice(0, whole)}.${digits.slice(whole)}` : digits;
}

function scientific(digits: string, exponent: number): string {
  return `${withPoint(digits, 1)}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(2, '0')}`;
}

/** `%g` with as many digits as the number has. */
function shortest(value: number): string {
  const { digits, point } = digitsOf(value);
  return point < -3 || point > 6 ? scientific(digits, point - 1) : numberText(Math.abs(value));
}

function fraction(value: number, { letter, precision }: Verb): string {
  const { point } = digitsOf(value);
  const places = precision ?? 6;
  if (letter === 'f') {
    const digits = String(leadingDigits(value, point + places)).padStart(places + 1, '0');
    return withPoint(digits, digits.length - places);
  }
  if (letter === 'e' || letter === 'E') {
    const digits = String(leadingDigits(value, places + 1)).padStart(places + 1, '0');
    return scientific(digits.slice(0, places + 1), point + digits.length - places - 2);
  }
  if (precision !== undefined) throw new NotKnown('Patchwindow cannot work out %g with a precision.');
  return shortest(value);
}

function formatted(given: Value, verb: Verb): string {
  const { letter, flags, precision } = verb;
  const value = known(given);
  const subject = `the value for %${letter}`;
  const base = radixes[letter === 'X' ? 'x' : letter];
  if (base) return integer(asInteger(value, subject), verb, base);
  if ('eEfgG'.includes(letter)) {
    const number = asNumber(value, subject);
    // For these verbs alone, zeros win over the flag for the left side.
    const padding = flags.includes('0') ? { ...verb, flags: flags.replaceAll('-', '') } : verb;
    const text = paddedNumber(isNegative(number), '', fraction(number, verb), padding);
    return 'EG'.includes(letter) ? text.toUpperCase() : text;
  }
  if (letter === 't') return String(asBool(value, subject));
  if (letter === 's' || letter === 'q') {
    const whole = asString(value, subject);
    const text = precision ? graphemesOf(whole).slice(0, precision).join('') : whole;
    return paddedText(letter === 'q' ? jsonString(text) : text, verb);
  }
  if (letter !== 'v') fail(`there is no %${letter}.`);
  if (flags.includes('#')) return paddedText(encodeJson(value), verb);
  if (value.kind === 'number')
    return paddedText((isNegative(value.value) ? '-' : '') + shortest(value.value), verb);
  return paddedText(value.kind === 'string' ? value.value : encodeJson(value), verb);
}

function filled(value: Value, verb: Verb): Value {
  const { letter, flags, width, precision } = verb;
  const isPlain = 'sv'.includes(letter) && !flags && !width && precision === undefined;
  if (isPlain && value.type.kind === 'string' && value.kind !== 'null') return value;
  const gap = gapIn(value);
  if (gap) return unknownValue(gap, stringType);
  return reversible(stringValue(formatted(value, verb)), value, (wanted) => {
    const given = value.kind === 'number' || letter === 'd' ? Number(wanted) : wanted;
    if (typeof given !== 'string' && !(typeof given === 'number' && Number.isFinite(given))) return undefined;
    const tried = typeof given === 'string' ? stringValue(given) : numberValue(given);
    const result = caught(() => stringValue(formatted(tried, verb)));
    return 'value' in result && result.value === wanted ? given : undefined;
  });
}

function format(args: Arguments, values: readonly Value[]): Value {
  const pattern = args.string(0);
  const parts: Value[] = [];
  let [size, copied, position, highest] = [0, 0, 0, 0];
  const copy = (end: number): Value =>
    stretchOf(args.text(0), copied, end, pattern.slice(copied, end).replaceAll('%%', '%'), (text) =>
      text.replaceAll('%', '%%'),
    );
  for (const match of pattern.matchAll(verbs)) {
    const [whole, flags = '', width = 0, precision, chosen, letter] = match;
    if (whole === '%%') continue;
    if (!letter) fail('a % starts no verb. For a percent sign, write two.');
    position = chosen ? Number(chosen) : position + 1;
    highest = Math.max(highest, position);
    const value = values[position - 1] ?? fail(`there is no value for ${whole}.`);
    checkLength(size + Number(width) + Number(precision ?? 0));
    args.budget.spendOn([value]);
    if (value.kind === 'string' && (width || precision)) spendOnGraphemes(value.value, args.budget);
    const part = filled(value, {
      flags,
      width: Number(width),
      precision: precision === undefined ? undefined : Number(precision),
      letter,
    });
    parts.push(copy(match.index), part);
    size += part.size - 1;
    copied = match.index + whole.length;
  }
  if (highest < values.length) fail('there are more values than verbs.');
  return joinedText([...parts, copy(pattern.length)]);
}

function formatList(args: Arguments): Value {
  const pattern = args.string(0);
  const values = args.values.slice(1).map(known);
  const [count = 1, other] = unique(
    values.flatMap((value) => ('items' in value ? [value.items.length] : [])),
  );
  if (other !== undefined) fail('all lists must have the same length.');
  const texts = Array.from({ length: count }, (_, index) => {
    const row = values.map((value) => ('items' in value && value.items[index]) || value);
    const text = format(args, row);
    args.budget.spend((text.size + pattern.length + row.length) / 10);
    return text;
  });
  return listValue(stringType, texts);
}

export const formatFunctions: BuiltIns = {
  format: givesText([1, Infinity], (args) => format(args, args.values.slice(1))),
  formatlist: givesTexts([1, Infinity], formatList),
};
