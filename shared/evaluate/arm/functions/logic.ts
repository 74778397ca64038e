import { Unknown } from '../../datum';
import { fail } from '../expression';
import { isItems, type Content, type TemplateValue } from '../value';
import { known, type FunctionCall, type Functions } from './call';
import { hasText, identityOf } from './collections';
import { eitherWay } from './either-way';

/** One argument can settle the answer, however many others are unknown. */
function settledBy(call: FunctionCall, answer: boolean): boolean | Unknown {
  const flags = call.args.map((arg, index) => {
    const content = arg.content();
    return content instanceof Unknown ? content : call.flag(index);
  });
  return flags.includes(answer) ? answer : (flags.find((flag) => flag instanceof Unknown) ?? !answer);
}

function order(call: FunctionCall): number {
  if (!call.isText(0)) return call.integer(0) - call.integer(1);
  return call.text(0).localeCompare(call.text(1), 'en');
}

function extreme(call: FunctionCall, pick: (a: number, b: number) => number): number {
  const first = call.known(0);
  const numbers = (isItems(first) ? call.list(0) : call.args)
    .map(known)
    .map((each) => (typeof each === 'number' ? each : call.misfit(0, 'numbers')));
  return numbers.reduce((a, b) => pick(a, b), numbers[0] ?? call.misfit(0, 'numbers'));
}

function int(call: FunctionCall): TemplateValue {
  if (typeof call.known(0) === 'number') return call.resultOf(Math.trunc(Number(call.known(0))));
  if (!/^\s*[+-]?\d+\s*$/.test(call.text(0))) call.misfit(0, 'a whole number');
  return {
    ...call.result(Number(call.text(0))),
    write: (editor, json) => call.arg(0).write(editor, JSON.stringify(json)),
    whyFixed: () => call.arg(0).whyFixed(),
  };
}

function bool(call: FunctionCall): Content {
  const content = call.known(0);
  if (typeof content === 'boolean' || typeof content === 'number') return Boolean(content);
  const word = call.text(0).toLowerCase();
  return word === 'true' || (word === 'false' ? false : call.misfit(0, 'true or false'));
}

function equals(call: FunctionCall): boolean {
  const sides = [call.arg(0).content(), call.arg(1).content()];
  if (sides.some(hasText) && sides.some((side) => side === '' || side === null)) return false;
  return identityOf(call, call.arg(0)) === identityOf(call, call.arg(1));
}

const divisor = (call: FunctionCall): number => call.integer(1) || fail(`${call.name}() divides by zero.`);

export const logic: Functions = {
  int,
  bool,
  true: () => true,
  false: () => false,
  null: () => null,
  if: (call) => eitherWay(call) ?? call.arg(call.flag(0) ? 1 : 2),
  not: (call) => !call.flag(0),
  and: (call) => settledBy(call, false),
  or: (call) => settledBy(call, true),
  coalesce: (call) => call.args.find((arg) => arg.content() !== null) ?? null,
  equals,
  less: (call) => order(call) < 0,
  lessOrEquals: (call) => order(call) <= 0,
  greater: (call) => order(call) > 0,
  greaterOrEquals: (call) => order(call) >= 0,
  add: (call) => call.integer(0) + call.integer(1),
  sub: (call) => call.integer(0) - call.integer(1),
  mul: (call) => call.integer(0) * call.integer(1),
  div: (call) => Math.trunc(call.integer(0) / divisor(call)),
  mod: (call) => call.integer(0) % divisor(call),
  min: (call) => extreme(call, Math.min),
  max: (call) => extreme(call, Math.max),
};
