import { quote } from '../../syntax/hcl/print';
import { argumentOf, blocksOf, isFalse } from '../../syntax/hcl/query';
import type { TreeEditor, Operation } from '../tree/editor';
import type { Declaration, Placed } from '../tree/module';
import { addTo, codeIn, declared, setIn } from './blocks';
import { checkedCode, printBlocks } from './code';
import { readCheck } from './read-validation';
import { shapeOf, type TypeShape } from './type-code';
import {
  conditionOf,
  eachItem,
  messageFor,
  ownValidationBlock,
  validationBlock,
  type Check,
  type Test,
} from './validation';
import { textOf } from './value-code';

/** A part of a variable that a validation can test. */
export interface ValidationSubject {
  readonly subject: readonly string[];
  readonly nullAt: readonly number[];
  readonly tests: readonly Test['kind'][];
  readonly isNumber: boolean;
}

const textTests = ['oneOf', 'length', 'pattern', 'guid', 'cidr'] as const;
const testsByKind: Readonly<Record<TypeShape['kind'], readonly Test['kind'][]>> = {
  string: textTests,
  any: [...textTests, 'range'],
  number: ['range', 'oneOf'],
  list: ['length'],
  set: ['length'],
  map: ['length'],
  bool: [],
  object: [],
  code: [],
};

function subjectsBelow(
  type: string | undefined,
  subject: readonly string[],
  above: readonly number[],
  mayBeNull: boolean,
): ValidationSubject[] {
  const shape = shapeOf(type);
  const nullAt = mayBeNull ? [...above, subject.length] : above;
  const tests = testsByKind[shape.kind];
  const own = tests.length > 0 ? [{ subject, nullAt, tests, isNumber: shape.kind === 'number' }] : [];
  if ('element' in shape)
    return [...subjectsBelow(shape.element, [...subject, eachItem], nullAt, false), ...own];
  if (shape.kind !== 'object') return own;
  return shape.attributes.flatMap((each) =>
    subjectsBelow(
      each.type,
      [...subject, each.name],
      nullAt,
      each.isOptional && (each.default ?? 'null') === 'null',
    ),
  );
}

export function subjectsOf(variable: Declaration): ValidationSubject[] {
  const mayBeNull =
    codeIn(variable, 'default') === 'null' && !isFalse(argumentOf(variable.block, 'nullable'));
  return subjectsBelow(codeIn(variable, 'type'), [], [], mayBeNull);
}

export const isSameSubject = (a: Pick<Check, 'subject'>, b: Pick<Check, 'subject'>): boolean =>
  a.subject.join('.') === b.subject.join('.');

export function startingTest(kind: Test['kind']): Test {
  if (kind === 'oneOf') return { kind, values: [] };
  if (kind === 'range' || kind === 'length') return { kind, min: 1, max: null };
  return kind === 'pattern' ? { kind, pattern: '^[a-z0-9-]+$' } : { kind };
}

export function validationsOf({ file, block }: Declaration): Placed[] {
  return blocksOf(block, 'validation').map((validation) => ({ file, block: validation }));
}

export function checkOf(variable: Pick<Declaration, 'name'>, validation: Placed): Check | undefined {
  return readCheck(variable.name, codeIn(validation, 'condition') ?? '');
}

export function addValidation(variable: Declaration): Operation {
  const [first] = subjectsOf(variable);
  const kind = first?.tests[0];
  const code =
    first && kind
      ? printBlocks(validationBlock(variable.name, { ...first, test: startingTest(kind) }))
      : printBlocks(ownValidationBlock(`var.${variable.name} != null`, 'The value must not be null.'));
  return addTo(variable, code);
}

/** The message follows the check, until the user has written one of their own. */
export function setCheck(folder: string, name: string, index: number, check: Check): Operation {
  return (editor) => {
    const current = (): Placed | undefined =>
      validationsOf(declared(editor.module(folder).variables, name))[index];
    const before = current();
    if (!before) return;
    const old = checkOf({ name }, before);
    setIn(before, 'condition', checkedCode(conditionOf(name, check)))(editor);
    if (old && textOf(codeIn(before, 'error_message')) === messageFor(old))
      setIn(current() ?? before, 'error_message', quote(messageFor(check)))(editor);
  };
}

/** After a part has become optional, the built validations must let it be null, or leaving it out would be refused. */
function admitNulls(
  editor: TreeEditor,
  folder: string,
  name: string,
  before: readonly ValidationSubject[],
): void {
  const variable = declared(editor.module(folder).variables, name);
  const subjects = subjectsOf(variable);
  for (const [index, validation] of validationsOf(variable).entries()) {
    const check = checkOf(variable, validation);
    if (!check) continue;
    const nullsIn = (list: readonly ValidationSubject[]): readonly number[] =>
      list.find((each) => isSameSubject(each, check))?.nullAt ?? [];
    const added = nullsIn(subjects).filter(
      (depth) => !nullsIn(before).includes(depth) && !check.nullAt?.includes(depth),
    );
    if (added.length > 0)
      setCheck(folder, name, index, { ...check, nullAt: [...(check.nullAt ?? []), ...added] })(editor);
  }
}

const argumentOrder = ['description', 'type', 'default', 'sensitive', 'nullable'] as const;

/** Undefined removes the argument. */
export function setVariableArgument(
  folder: string,
  variable: Declaration,
  name: (typeof argumentOrder)[number],
  code: string | undefined,
): Operation {
  return (editor) => {
    setIn(variable, name, code, argumentOrder.slice(argumentOrder.indexOf(name) + 1))(editor);
    if (name !== 'description') admitNulls(editor, folder, variable.name, subjectsOf(variable));
  };
}
