import { readType } from '../../evaluate/terraform/type';
import { argumentOf, blocksOf, isFalse, isTrue, unwrapped } from '../../syntax/hcl/query';
import type { Expression } from '../../syntax/hcl/syntax';
import { isRequired, type Declaration, type Module } from '../tree/module';
import { major, minor, patch, type Reason } from './level';
import { byName } from './side';
import { compareTypes } from './types';
import type { Wording } from './wording';

const conditionsOf = ({ block }: Declaration): Expression[] =>
  blocksOf(block, 'validation').flatMap((validation) => argumentOf(validation, 'condition') ?? []);

/** `contains([…], x)` with more choices, or the old condition with an alternative beside it. */
function allowsMore(before: Expression, after: Expression, wording: Wording): boolean {
  const [was, now] = [unwrapped(before), unwrapped(after)];
  if (now.kind === 'binary' && now.operator === '||')
    return [now.left, now.right].some((part) => wording.of(part) === wording.of(was));
  if (was.kind !== 'call' || now.kind !== 'call' || was.name !== 'contains' || now.name !== 'contains')
    return false;
  const [[had, subject], [has, sameSubject]] = [was.args, now.args];
  if (had?.kind !== 'tuple' || has?.kind !== 'tuple' || wording.of(subject) !== wording.of(sameSubject))
    return false;
  const choices = new Set(has.items.map((item) => wording.of(item)));
  return had.items.every((item) => choices.has(wording.of(item)));
}

function* compareValidations(was: Declaration, now: Declaration, wording: Wording): Iterable<Reason> {
  const onlyIn = (one: Declaration, other: Declaration): Expression[] => {
    const others = new Set(conditionsOf(other).map((condition) => wording.of(condition)));
    return conditionsOf(one).filter((condition) => !others.has(wording.of(condition)));
  };
  const [gone, added] = [onlyIn(was, now), onlyIn(now, was)];
  if (added.some((condition) => !gone.some((old) => allowsMore(old, condition, wording))))
    yield major(
      `var.${now.name} has a ${gone.length > 0 ? 'changed' : 'new'} validation, which may refuse values that callers pass.`,
    );
  else if (gone.length > 0) yield minor(`The validation of var.${now.name} accepts more values.`);
}

export function hasOtherDefault(was: Declaration, now: Declaration, wording: Wording): boolean {
  if (isRequired(was) || isRequired(now)) return false;
  return wording.of(argumentOf(was.block, 'default')) !== wording.of(argumentOf(now.block, 'default'));
}

function* compareVariable(
  was: Declaration,
  now: Declaration,
  module: Module,
  wording: Wording,
): Iterable<Reason> {
  const subject = `var.${now.name}`;
  const both = (name: string): [Expression | undefined, Expression | undefined] => [
    argumentOf(was.block, name),
    argumentOf(now.block, name),
  ];
  if (isRequired(now) !== isRequired(was))
    yield isRequired(now) ? major(`${subject} is now required.`) : minor(`${subject} is now optional.`);
  if (hasOtherDefault(was, now, wording)) yield minor(`The default of ${subject} changes.`);

  const [oldType, newType] = both('type').map((type) => readType(type));
  if (oldType && newType) yield* compareTypes(oldType, newType, subject, wording);
  else if (new Set(both('type').map((type) => wording.of(type))).size > 1)
    yield major(
      `The type of ${subject} changes, and cannot be read, so values that worked before may be refused.`,
    );
  yield* compareValidations(was, now, wording);

  const [refusedNull, refusesNull] = both('nullable').map(isFalse);
  if (refusesNull && !refusedNull)
    yield isRequired(now)
      ? major(`${subject} no longer accepts null.`)
      : minor(`A null for ${subject} now means its default.`);
  if (refusedNull && !refusesNull) yield minor(`${subject} now accepts null as a value.`);

  const [wasSensitive, isSensitive] = both('sensitive').map(isTrue);
  if (isSensitive && !wasSensitive)
    yield module.outputs.every(({ block }) => isTrue(argumentOf(block, 'sensitive')))
      ? patch(`${subject} is now sensitive.`)
      : major(
          `${subject} is now sensitive, which may spread to outputs that callers show or use in for_each.`,
        );
  const [wasEphemeral, isEphemeral] = both('ephemeral').map(isTrue);
  if (wasEphemeral && !isEphemeral) yield major(`${subject} no longer accepts ephemeral values.`);
  if (new Set(both('description').map((text) => wording.of(text))).size > 1)
    yield patch(`The description of ${subject} changes.`);
}

export function* compareVariables(before: Module, after: Module, wording: Wording): Iterable<Reason> {
  const [old, current] = [byName(before.variables), byName(after.variables)];
  const added = after.variables.filter(({ name }) => !old.has(name));
  for (const was of before.variables) {
    const now = current.get(was.name);
    if (now) yield* compareVariable(was, now, after, wording);
    else yield major(`var.${was.name} is removed, so calls that set it fail.`);
  }
  for (const variable of added)
    yield isRequired(variable)
      ? major(`var.${variable.name} is new and required.`)
      : minor(`var.${variable.name} is new and optional.`);
}
