import { quoted } from '../../../support/words';
import { Unknown } from '../../datum';
import { fail } from '../expression';
import { Members, type TemplateValue } from '../value';
import { known, type FunctionCall, type Functions } from './call';

function copyIndex(call: FunctionCall): number | Unknown {
  const name = call.args[0] && call.isText(0) ? call.text(0).toLowerCase() : undefined;
  const { loops, resourceLoop } = call.scope;
  const loop = name === undefined ? resourceLoop : loops.findLast((each) => each.name.toLowerCase() === name);
  if (!loop) fail('copyIndex() is used outside its loop.');
  const offset = name === undefined ? 0 : 1;
  return loop.index instanceof Unknown
    ? loop.index
    : loop.index + (call.args[offset] ? call.integer(offset) : 0);
}

function applyLambda(call: FunctionCall, index: number, ...values: readonly TemplateValue[]): TemplateValue {
  // Each call keeps a scope of its own, which weighs as much as many plain steps.
  call.scope.budget.spend(10);
  const lambda = call.written[index];
  const args = lambda?.kind === 'call' && lambda.name.toLowerCase() === 'lambda' ? lambda.args : [];
  const body = args.at(-1) ?? call.misfit(index, 'a lambda');
  const lambdaVariables = new Map(call.scope.lambdaVariables);
  args.slice(0, -1).forEach((name, position) => {
    const value = values[position];
    if (name.kind === 'literal' && typeof name.value === 'string' && value)
      lambdaVariables.set(name.value.toLowerCase(), value);
  });
  return call.evaluate(body, { ...call.scope, lambdaVariables });
}

function toObject(call: FunctionCall): Members {
  return new Members(
    call.list(0).map((item) => {
      const key = known(applyLambda(call, 1, item));
      if (typeof key !== 'string') call.misfit(1, 'a lambda that gives strings');
      return [key, call.args[2] ? applyLambda(call, 2, item) : item];
    }),
  );
}

function reduce(call: FunctionCall): TemplateValue {
  return call.list(0).reduce((sum, item, index) => {
    const next = applyLambda(call, 2, sum, item, call.result(index));
    // Worked out at once, or a long list would become as deep a chain.
    next.content();
    return next;
  }, call.arg(1));
}

const missing = (call: FunctionCall, what: string): never =>
  fail(`There is no ${what} ${quoted(call.text(0))}.`);

/** The functions that look up a name, and the lambdas, which give values names. */
export const names: Functions = {
  copyIndex,
  toObject,
  reduce,
  parameters: (call) => call.scope.parameter(call.text(0)) ?? missing(call, 'parameter'),
  variables: (call) => call.scope.variable(call.text(0)) ?? missing(call, 'variable'),
  lambdaVariables: (call) =>
    call.scope.lambdaVariables?.get(call.text(0).toLowerCase()) ?? missing(call, 'lambda variable'),
  map: (call) => call.list(0).map((item, index) => applyLambda(call, 1, item, call.result(index))),
  filter: (call) =>
    call.list(0).filter((item, index) => known(applyLambda(call, 1, item, call.result(index))) === true),
};
