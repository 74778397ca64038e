import { holdsAny, readType } from '../../evaluate/terraform/type';
import { sameJson } from '../../support/json';
import { quote } from '../../syntax/hcl/print';
import { argumentOf, blocksOf, isFalse } from '../../syntax/hcl/query';
import type { TreeEditor, Operation } from '../tree/editor';
import type { Declaration, Placed } from '../tree/module';
import { addTo, codeIn, declared, removeFrom, setIn } from './blocks';
import { checkedCode, isSameCode, printBlocks } from './code';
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
  readonly kind: TypeShape['kind'];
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
  const own = tests.length > 0 ? [{ subject, nullAt, tests, kind: shape.kind }] : [];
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

export const attributeNamesOf = ({ subject }: Pick<Check, 'subject'>): string[] =>
  subject.filter((step) => step !== eachItem);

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

const isCollection = ({ kind }: ValidationSubject): boolean =>
  kind === 'list' || kind === 'set' || kind === 'map';

/** Undefined where the test means nothing for such a value. */
function testFor({ kind, tests }: ValidationSubject, test: Test): Test | undefined {
  if (!tests.includes(test.kind)) return undefined;
  if (test.kind !== 'oneOf' || kind === 'any') return test;
  if (kind === 'string') return { ...test, values: test.values.map(String) };
  const values = test.values.map(Number);
  return values.every(Number.isFinite) ? { ...test, values } : undefined;
}

/** A built validation follows its value into a list or out of one. It goes if the new type has no such value. */
function followType(editor: TreeEditor, folder: string, before: Declaration): void {
  const current = (): Declaration => declared(editor.module(folder).variables, before.name);
  const [old, subjects] = [subjectsOf(before), subjectsOf(current())];
  const type = readType(argumentOf(current().block, 'type'));
  for (const [index, validation] of [...validationsOf(before).entries()].toReversed()) {
    const check = checkOf(before, validation);
    const was =
      check && old.find((each) => isSameSubject(each, check) && each.tests.includes(check.test.kind));
    if (!check || !was || subjects.some((each) => isSameSubject(each, was) && each.kind === was.kind))
      continue;
    const heirs = subjects.filter(
      (each) =>
        sameJson(attributeNamesOf(each), attributeNamesOf(was)) && isCollection(each) === isCollection(was),
    );
    const heir = heirs.find((each) => isSameSubject(each, was)) ?? heirs[0];
    // Under `any`, callers can go on passing what they did.
    if (!type || (holdsAny(type) && (!heir || heir.kind === 'any'))) continue;
    const test = heir && testFor(heir, check.test);
    const placed = validationsOf(current())[index];
    if (heir && test) setCheck(folder, before.name, index, { ...heir, test })(editor);
    else if (placed) removeFrom(placed.file, placed.block)(editor);
  }
}

/** A single default becomes a list of one with its type. Any other that no longer fits is the user's to decide. */
function wrapDefault(editor: TreeEditor, folder: string, before: Declaration): void {
  const variable = declared(editor.module(folder).variables, before.name);
  const [shape, fallback] = [shapeOf(codeIn(variable, 'type')), codeIn(variable, 'default') ?? 'null'];
  const isWrapped =
    (shape.kind === 'list' || shape.kind === 'set') &&
    isSameCode(shape.element, codeIn(before, 'type') ?? '');
  if (isWrapped && fallback !== 'null') setIn(variable, 'default', checkedCode(`[${fallback}]`))(editor);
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
    if (name === 'type') {
      followType(editor, folder, variable);
      wrapDefault(editor, folder, variable);
    }
    if (name !== 'description') admitNulls(editor, folder, variable.name, subjectsOf(variable));
  };
}
