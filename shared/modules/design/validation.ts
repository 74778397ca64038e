import { RE2JS } from 're2js';
import { assertNever } from '../../support/assert-never';
import { messageOf, UserError } from '../../support/user-error';
import { listInWords } from '../../support/words';
import { attributes, block, type Item } from '../../syntax/hcl/nodes';
import { printValue, quote } from '../../syntax/hcl/print';
import { verbatim } from './code';

export interface AllowedRange {
  readonly min: number | null;
  readonly max: number | null;
}

export type Test =
  | { readonly kind: 'oneOf'; readonly values: readonly (string | number)[] }
  | ({ readonly kind: 'range' | 'length' } & AllowedRange)
  | { readonly kind: 'pattern'; readonly pattern: string }
  | { readonly kind: 'guid' | 'cidr' };

/** In a subject, every item of a list, set or map. */
export const eachItem = '*';

/** A validation that the form can show. */
export interface Check {
  /** The way from the variable to what is tested: attribute names and `eachItem`. */
  readonly subject: readonly string[];
  /** How many steps of the subject lead to each value that may be null. Null passes there. */
  readonly nullAt?: readonly number[];
  readonly test: Test;
}

export const guidPattern = '^[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}$';

function boundsCode(value: string, { min, max }: AllowedRange): string {
  if (min === null && max === null) throw new UserError('Give a lowest or a highest value.');
  if (min !== null && max !== null && min > max)
    throw new UserError('The lowest value is above the highest.');
  return [
    ...(min === null ? [] : [`${value} >= ${min}`]),
    ...(max === null ? [] : [`${value} <= ${max}`]),
  ].join(' && ');
}

function patternCode(value: string, pattern: string): string {
  // Inside `can`, a pattern that does not compile would refuse every value and never say why.
  try {
    RE2JS.compile(pattern);
  } catch (error) {
    throw new UserError(
      `Terraform cannot use this pattern: ${messageOf(error).replace(/^error parsing regexp: /, '')}`,
    );
  }
  return `can(regex(${quote(pattern)}, ${value}))`;
}

function testCode(value: string, test: Test): string {
  switch (test.kind) {
    case 'oneOf':
      return `contains(${printValue(test.values)}, ${value})`;
    case 'range':
      return boundsCode(value, test);
    case 'length':
      return boundsCode(`length(${value})`, test);
    case 'pattern':
      return patternCode(value, test.pattern);
    case 'guid':
      return patternCode(value, guidPattern);
    case 'cidr':
      return `can(cidrhost(${value}, 0))`;
    default:
      return assertNever(test);
  }
}

export function conditionOf(variable: string, { subject, nullAt = [], test }: Check): string {
  const from = (value: string, depth: number): string => {
    const step = subject[depth];
    const item = `${'sub'.repeat(subject.slice(0, depth).filter((each) => each === eachItem).length)}item`;
    const code =
      step === undefined
        ? testCode(value, test)
        : step === eachItem
          ? `alltrue([for ${item} in ${value} : ${from(item, depth + 1)}])`
          : from(`${value}.${step}`, depth + 1);
    // Before Terraform 1.12, || would work out its right side for null too.
    return nullAt.includes(depth) ? `${value} == null ? true : ${code}` : code;
  };
  return from(`var.${variable}`, 0);
}

function boundsInWords({ min, max }: AllowedRange): string {
  if (min === null || max === null) return min === null ? `at most ${max}` : `at least ${min}`;
  return min === max ? `exactly ${min}` : `from ${min} to ${max}`;
}

function demandOf(test: Test): string {
  switch (test.kind) {
    case 'oneOf':
      return `be ${listInWords(test.values.map(String), 'or') || 'one of the allowed values'}`;
    case 'range':
      return `be ${boundsInWords(test)}`;
    case 'length':
      return `have a length of ${boundsInWords(test).replace(/^from /, '')}`;
    case 'pattern':
      return `match the pattern ${test.pattern}`;
    case 'guid':
      return 'be a GUID, such as 00000000-0000-0000-0000-000000000000';
    case 'cidr':
      return 'be an address range in CIDR form, such as 10.0.0.0/16';
    default:
      return assertNever(test);
  }
}

/** "The value", "Each item", "Each size". It does not name the variable, which Terraform does, so a rename leaves it true. */
export function subjectInWords(subject: readonly string[]): string {
  const attributeNames = subject.filter((step) => step !== eachItem).join('.');
  if (subject.at(-1) === eachItem) return attributeNames ? `Each item of ${attributeNames}` : 'Each item';
  return `${subject.includes(eachItem) ? 'Each' : 'The'} ${attributeNames || 'value'}`;
}

export const messageFor = ({ subject, test }: Check): string =>
  `${subjectInWords(subject)} must ${demandOf(test)}.`;

export function ownValidationBlock(condition: string, message: string): Item {
  return block('validation', [], attributes({ condition: verbatim(condition), error_message: message }));
}

export function validationBlock(variable: string, check: Check, message = messageFor(check)): Item {
  return ownValidationBlock(conditionOf(variable, check), message);
}
