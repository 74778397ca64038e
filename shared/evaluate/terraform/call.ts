import { counted } from '../../support/words';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import type { Context } from './context';
import { fail, Failure, known, NotKnown, whollyKnown } from './failure';
import { builtIns, lackingResultType } from './functions/all';
import { Arguments, type BuiltIn } from './functions/define';
import { boolValue, gapIn, unknownValue, valueInWords } from './value';
import type { Value } from './value-model';

function can(args: readonly Expression[], context: Context): Value {
  const [only] = args;
  if (!only || args.length > 1) fail('can takes 1 argument.');
  const { value, failure, doubt } = context.attempt(only);
  if (!failure) whollyKnown(doubt ?? value);
  return boolValue(!failure);
}

function firstThatWorks(args: readonly Expression[], context: Context): Value {
  let last = 'It needs at least 1.';
  for (const arg of args) {
    const { value, failure, doubt } = context.attempt(arg);
    if (!failure) return doubt ? unknownValue(doubt) : value;
    last = failure.message;
  }
  return fail(`No argument of try works. ${last}`);
}

function expanded(values: readonly Value[]): readonly Value[] {
  return values.flatMap((value, index) => {
    if (index < values.length - 1) return [value];
    const last = known(value);
    return 'items' in last ? last.items : fail(`Only a list can be expanded, not ${valueInWords(last)}.`);
  });
}

function run(name: string, { least, most, result, body }: BuiltIn, args: Arguments): Value {
  const { length } = args.values;
  if (length < least) fail(`${name} needs ${counted(least, 'argument')}, not ${length}.`);
  if (length > most) fail(`${name} takes no more than ${counted(most, 'argument')}.`);
  try {
    return body(args);
  } catch (error) {
    if (error instanceof NotKnown)
      return { ...unknownValue(error.why, result), isNeverNull: result.kind !== 'any' };
    throw error instanceof Failure ? new Failure(`${name}: ${error.message}`) : error;
  }
}

const gathering = new Set(['merge', 'concat', 'flatten', 'distinct', 'compact', 'setunion']);

/** What differs from one instance to the next is the best home for a new member; after it, what comes last. */
function gathered(
  result: Value,
  { args }: Expression<'call'>,
  values: readonly Value[],
  context: Context,
): Value {
  const varying = values.filter((_, index) => {
    const [root] = keysOf(asTraversal(args[index]));
    return root === 'each' || (typeof root === 'string' && context.bound(root));
  });
  return { ...result, trail: { kind: 'gathered', from: [...varying, ...values.toReversed()] } };
}

/** These do not go through the collection that they are given first, and are often called for each of its items. */
const picking = new Set(['lookup', 'element', 'length']);

export function call(node: Expression<'call'>, context: Context): Value {
  const name = node.name.replace(/^core::/, '');
  if (name === 'can' || name === 'try') {
    if (node.expandsLast) throw new NotKnown(`Patchwindow cannot expand a list into ${name}.`);
    return name === 'can' ? can(node.args, context) : firstThatWorks(node.args, context);
  }
  const inner = name === 'nonsensitive' ? context.revealing() : context;
  const outcomes = node.args.map((arg) => inner.attempt(arg));
  const written = outcomes.map((outcome) => context.adopt(outcome));
  for (const { failure } of outcomes) if (failure) return unknownValue(failure.message);
  const values = node.expandsLast ? expanded(written) : written;
  const { scope, budget } = context.setting;
  const builtIn = builtIns.get(name);
  budget.spendOn(
    picking.has(name) ? values.filter((value, index) => index > 0 || !('gap' in value)) : values,
  );
  const result = builtIn
    ? run(name, builtIn, new Arguments(values, budget))
    : scope.call?.(name, values, node);
  if (!result) {
    const secret = values.map(gapIn).find((gap) => gap?.isSecret);
    return unknownValue(secret ?? `Patchwindow cannot work out ${name}().`, lackingResultType(name));
  }
  budget.spendOn([result]);
  return gathering.has(name) ? gathered(result, node, values, context) : result;
}
