import { convert } from '../convert';
import { fail, NotKnown } from '../failure';
import { boundsOf, calculate, compareNumbers, negated, rounded, tooPrecise } from '../number';
import { numberType } from '../type';
import { listValue, numberValue } from '../value';
import type { Value } from '../value-model';
import { givesNumber, givesValue, type Arguments, type BuiltIn, type BuiltIns } from './define';

const zero = numberValue(0);
/** Terraform's own limit. */
const longestRange = 1024;
const allDigits = '0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ';

function allNumbers(args: Arguments): Value[] {
  return args.from(0, (index) => args.converted(index, numberType));
}

function extreme(sign: number): BuiltIn {
  return givesNumber([1, Infinity], (args) =>
    allNumbers(args).reduce((best, next) => (compareNumbers(next, best) === sign ? next : best)),
  );
}

function parseInteger(args: Arguments): Value {
  const [text, base] = [args.value(0), args.integer(1)];
  if (text.kind !== 'string') return args.wrong(0, 'a string');
  if (base < 2 || base > allDigits.length) fail(`the base must be from 2 to ${allDigits.length}.`);
  const written = text.value.replace(/^[+-]/, '');
  const digits = Array.from(
    base <= 36 ? written.replace(/[A-Z]/g, (c) => c.toLowerCase()) : written,
    (digit) => allDigits.indexOf(digit),
  );
  if (digits.length === 0 || digits.some((digit) => digit < 0 || digit >= base))
    fail(`the text is not a whole number in base ${base}.`);
  const size = digits.reduce((sum, digit) => sum * base + digit, 0);
  if (!Number.isSafeInteger(size)) throw new NotKnown(tooPrecise);
  return numberValue(text.value.startsWith('-') ? 0 - size : size);
}

function power(args: Arguments): Value {
  const [base, exponent] = [args.number(0), args.number(1)];
  const result = base ** exponent;
  if (Number.isNaN(result)) fail('the result is not a number.');
  // Go and JavaScript may differ in the last digit of anything else.
  if (![base, exponent, result].every(Number.isSafeInteger) || exponent < 0) throw new NotKnown(tooPrecise);
  return numberValue(result);
}

function range(args: Arguments): Value {
  const numbers = allNumbers(args);
  const [start = zero, end = zero, given] = numbers.length === 1 ? [zero, ...numbers] : numbers;
  const direction = compareNumbers(end, start);
  const step = given ?? numberValue(direction < 0 ? -1 : 1);
  const sign = compareNumbers(step, zero) || 1;
  if (direction === -sign) fail('the step leads away from the end.');
  const items: Value[] = [];
  for (let next = start; compareNumbers(end, next) === sign; next = calculate('+', next, step)) {
    if (items.push(next) > longestRange) fail(`Terraform makes no more than ${longestRange} numbers.`);
  }
  args.budget.spend(items.length);
  return listValue(numberType, items);
}

export const numberFunctions: BuiltIns = {
  abs: givesNumber(1, (args) => {
    const value = args.converted(0, numberType);
    if (value.kind === 'number') return numberValue(Math.abs(value.value));
    return compareNumbers(value, zero) < 0 ? negated(value) : value;
  }),
  ceil: givesNumber(1, (args) => rounded(args.converted(0, numberType), Math.ceil)),
  floor: givesNumber(1, (args) => rounded(args.converted(0, numberType), Math.floor)),
  max: extreme(1),
  min: extreme(-1),
  parseint: givesNumber(2, parseInteger),
  pow: givesNumber(2, power),
  range: givesValue([1, 3], range),
  signum: givesNumber(1, (args) => numberValue(Math.sign(args.integer(0)) + 0)),
  sum: givesNumber(1, (args) => {
    const numbers = args.sequence(0).items.map((item) => convert(item, numberType, ['each item']));
    if (numbers.length === 0) fail('the list is empty.');
    numbers.forEach(boundsOf);
    return numbers.reduce((sum, next) => calculate('+', sum, next));
  }),
};
