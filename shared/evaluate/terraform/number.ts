import { fail, NotKnown } from './failure';
import { numberType } from './type';
import { numberValue, unknownValue } from './value';
import type { Bounds, Value } from './value-model';

// Terraform counts with 512 bits. A result that a double may not share with it is unknown, within bounds.
export const tooPrecise = 'A number here has more digits than Patchwindow counts with.';

export type Arithmetic = '+' | '-' | '*' | '/' | '%';

function widened({ low, high }: Bounds): Bounds {
  const margin = (edge: number): number => Math.abs(edge) * 2 ** -50 + Number.MIN_VALUE;
  return { low: low - margin(low), high: high + margin(high) };
}

/** A number that lies among these, give or take their rounding. */
function roughly(...near: number[]): Value {
  const bounds = widened({ low: Math.min(...near), high: Math.max(...near) });
  return unknownValue(tooPrecise, numberType, near.every(Number.isFinite) ? bounds : undefined);
}

/** The digits from the first to the last that is not zero. */
function significant(spelling: string): string {
  return /[1-9](?:\d*[1-9])?/.exec(spelling.replace(/e.*|\./gi, ''))?.[0] ?? '';
}

/** Undefined when Terraform would not read the text as a number. */
export function parseNumber(text: string): Value | undefined {
  if (/^[+-]?(?:[Ii]nf|(?:\d+(?:\.\d*)?|\.\d+)[pP][+-]?\d+)$/.test(text)) return roughly(Infinity);
  if (!/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?$/.test(text)) return undefined;
  const value = Number(text);
  const isHeld = Number.isFinite(value) && significant(text) === significant(String(value));
  return isHeld ? numberValue(value) : roughly(value);
}

/** The shortest digits of a number's size, and how many of them stand before the point. */
export function digitsOf(value: number): { digits: string; point: number } {
  const [mantissa = '', exponent] = Math.abs(value).toExponential().split('e');
  return { digits: mantissa.replace('.', ''), point: Number(exponent) + 1 };
}

export function isNegative(value: number): boolean {
  return value < 0 || Object.is(value, -0);
}

/** As Terraform prints it: never with an exponent. */
export function numberText(value: number): string {
  const { digits, point } = digitsOf(value);
  const whole = point > 0 ? digits.slice(0, point).padEnd(point, '0') : '0';
  const fraction = point > 0 ? digits.slice(point) : '0'.repeat(-point) + digits;
  return `${isNegative(value) ? '-' : ''}${whole}${fraction && '.'}${fraction}`;
}

export function boundsOf(value: Value): Bounds {
  if (value.kind === 'number') return { low: value.value, high: value.value };
  if (value.kind !== 'unknown') return fail('A number is needed here, not null.');
  if (!value.bounds) throw new NotKnown(value);
  return value.bounds;
}

/** Negative, zero or positive. */
export function compareNumbers(a: Value, b: Value): number {
  const [left, right] = [boundsOf(a), boundsOf(b)];
  if (left.high < right.low) return -1;
  if (left.low > right.high) return 1;
  if (a.kind === 'number' && b.kind === 'number') return 0;
  throw new NotKnown(tooPrecise);
}

export function rounded(value: Value, round: (value: number) => number): Value {
  const { low, high } = boundsOf(value);
  // Adding zero drops the sign of a negative zero.
  return round(low) === round(high) ? numberValue(round(low) + 0) : roughly(round(low), round(high));
}

export function negated(value: Value): Value {
  const { low, high } = boundsOf(value);
  return value.kind === 'number' ? numberValue(-value.value) : roughly(-low, -high);
}

const unit = 1024n;

/** In 1024ths, if the number is exact both in binary and in its shortest decimal spelling. */
export function exactUnits(value: number): bigint | undefined {
  const scaled = value * Number(unit);
  const isExact = Number.isSafeInteger(value) || (Number.isInteger(scaled) && Math.abs(value) < 1e5);
  return isExact ? BigInt(scaled) : undefined;
}

interface Operation {
  readonly apply: (a: number, b: number) => number;
  readonly isExact: (a: bigint, b: bigint, result: bigint) => boolean;
}

const operations: Readonly<Record<Arithmetic, Operation>> = {
  '+': { apply: (a, b) => a + b, isExact: (a, b, result) => a + b === result },
  '-': { apply: (a, b) => a - b, isExact: (a, b, result) => a - b === result },
  '*': { apply: (a, b) => a * b, isExact: (a, b, result) => a * b === result * unit },
  '/': { apply: (a, b) => a / b, isExact: (a, b, result) => a * unit === result * b },
  '%': { apply: (a, b) => (a % b) + 0, isExact: () => true },
};

function exactResult({ apply, isExact }: Operation, a: number, b: number): Value | undefined {
  const [left, right, result] = [a, b, apply(a, b)].map(exactUnits);
  if (left === undefined || right === undefined || result === undefined) return undefined;
  return isExact(left, right, result) ? numberValue(apply(a, b)) : undefined;
}

export function calculate(operator: Arithmetic, a: Value, b: Value): Value {
  const [left, right] = [widened(boundsOf(a)), widened(boundsOf(b))];
  const operation = operations[operator];
  if (a.kind === 'number' && b.kind === 'number') {
    if (operator === '%' && b.value === 0) return a;
    if (operator === '/' && a.value === 0 && b.value === 0) fail('Zero cannot be divided by zero.');
    const exact = exactResult(operation, a.value, b.value);
    if (exact) return exact;
  }
  if (operator === '%')
    return calculate('-', a, calculate('*', b, rounded(calculate('/', a, b), Math.trunc)));
  if (operator === '/' && right.low <= 0 && right.high >= 0)
    return unknownValue('A number here is divided by zero, or by nearly zero.', numberType);
  return roughly(
    ...[left.low, left.high].flatMap((x) => [right.low, right.high].map((y) => operation.apply(x, y))),
  );
}
