import type { Place } from '../../support/place';
import { quoted } from '../../support/words';
import { Unknown } from '../datum';
import { Departure, Timeline } from '../timeline';
import { fail, TemplateFailure, parseExpression, type TemplateExpression } from './expression';
import { azure, isLeftToAzure, leftToAzure } from './functions/azure';
import { Blocked, FunctionCall, known } from './functions/call';
import { collections } from './functions/collections';
import { CurrentTime, dates } from './functions/dates';
import { joining } from './functions/joining';
import { logic } from './functions/logic';
import { names } from './functions/names';
import { followOwnFunction } from './functions/own';
import { strings } from './functions/strings';
import type { TemplateScope } from './scope';
import { computedFrom, lacksValue, revealed, secretMember, shownDatum } from './secrets';
import { withGaps, type TextPart } from './text';
import {
  child,
  deferred,
  fixed,
  isItems,
  Members,
  unknownAt,
  type Content,
  type TemplateValue,
} from './value';

const functions = new Map(
  [azure, collections, dates, joining, logic, names, strings]
    .flatMap((group) => Object.entries(group))
    .map(([name, run]) => [name.toLowerCase(), run]),
);

const isValue = (result: TemplateValue | Content): result is TemplateValue =>
  typeof result === 'object' && result !== null && 'content' in result;

/** Such an unknown holds only of the value itself, and not of what is computed from it. */
const tellsOfTime = (content: Content): content is Unknown =>
  content instanceof CurrentTime || content instanceof Timeline || content instanceof Departure;

const keepsWhatItIsGiven = /^(parameters|variables|if|utcNow)$/i;

/** What Azure would refuse, and what needs an unknown value, is unknown. */
function guarded(
  place: Place,
  work: () => TemplateValue,
  blocked?: (unknown: Unknown) => Unknown | undefined,
): TemplateValue {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof TemplateFailure || error instanceof Blocked)) throw error;
    const unknown = error instanceof Blocked ? error.unknown : unknownAt(place, error.message);
    // What was known of an argument's text says nothing of the result's.
    const result =
      unknown.parts || tellsOfTime(unknown)
        ? new Unknown(unknown.reason, unknown.place, unknown.cause)
        : unknown;
    return fixed(
      blocked?.(unknown) ?? result,
      place,
      `This value is computed, and unknown. ${unknown.reason}`,
    );
  }
}

/** What is made of a secret is a secret, even by a function that cannot be worked out. */
function unsupported({ name, args }: FunctionCall): never {
  const secret = args.map((arg) => arg.content()).find((content) => content instanceof Unknown);
  if (secret?.cause.kind === 'secret') throw new Blocked(secret);
  return fail(`The function ${name}() is not supported.`);
}

function run(call: FunctionCall): TemplateValue {
  const builtIn = functions.get(call.name.toLowerCase());
  if (!builtIn) {
    if (isLeftToAzure(call.name)) return call.result(leftToAzure(call));
    return followOwnFunction(call) ?? call.scope.callOwn(call.name, call.args) ?? unsupported(call);
  }
  const result = builtIn(call);
  const value = isValue(result) ? result : call.result(result);
  const content = value.content();
  if (tellsOfTime(content) && !keepsWhatItIsGiven.test(call.name))
    return call.result(new Unknown(content.reason, content.place, content.cause, content.parts));
  if (typeof content === 'string') call.scope.budget.spend(content.length >> 6);
  else if (!isValue(result) && isItems(content)) call.scope.budget.spend(content.length);
  return value;
}

function access(holder: TemplateValue, key: TemplateValue): TemplateValue {
  const [whole, name] = [holder.content(), key.content()];
  if (lacksValue(whole) && (typeof name === 'string' || typeof name === 'number'))
    return fixed(secretMember(whole, name), holder.place(), whole.reason);
  const content = known(holder);
  known(key);
  if (typeof name === 'number' && isItems(content))
    return content[name] ?? fail(`The array has no item ${name}.`);
  if (typeof name !== 'string' || !(content instanceof Members))
    fail('Only an object has properties, and only an array has items.');
  return child(holder, name) ?? fail(`The object has no property ${quoted(name)}.`);
}

type Literal = TemplateExpression & { kind: 'literal' };

const fixedLiteral = ({ value }: Literal, place: Place): TemplateValue =>
  fixed(value, place, 'This value is part of an expression. Change it by hand.');

/** Works out the parts of the expression `code`. */
export function evaluatorOf(
  code: TextPart,
  place: Place,
  literal = (part: Literal): TemplateValue => fixedLiteral(part, place),
): FunctionCall['evaluate'] {
  function step(expression: TemplateExpression, scope: TemplateScope): TemplateValue {
    if (expression.kind === 'literal') return literal(expression);
    if (expression.kind === 'given') return expression.valueIn(scope);
    if (expression.kind === 'call')
      return run(new FunctionCall(expression.name, expression.args, scope, place, evaluate));
    return access(evaluate(expression.holder, scope), evaluate(expression.key, scope));
  }

  function evaluate(expression: TemplateExpression, scope: TemplateScope): TemplateValue {
    return deferred(() =>
      scope.budget.deeper(() => {
        const blocked = (unknown: Unknown): Unknown | undefined =>
          unknown.cause.kind === 'secret'
            ? computedFrom(unknown, unknown.cause, withGaps(code), () =>
                shownDatum(evaluate(expression, { ...scope, reveals: true }), place),
              )
            : undefined;
        const found = guarded(place, () => step(expression, scope), blocked);
        const value = scope.reveals ? revealed(found) : found;
        // Worked out here, so that a value that leads back to itself meets the limit on depth.
        value.content();
        return value;
      }),
    );
  }

  return evaluate;
}

/** Works out `code`, which is the text of `written`. */
export function evaluateExpression(
  written: TemplateValue,
  code: TextPart,
  outermost: TemplateScope,
): TemplateValue {
  const place = written.place();

  function literal(part: Literal): TemplateValue {
    const { start, end } = part;
    const result = fixedLiteral(part, place);
    return {
      ...result,
      write(editor, json) {
        if (typeof code !== 'string' || !(typeof json === 'string' || Number.isInteger(json)))
          return result.write(editor, json);
        const spelt = typeof json === 'string' ? `'${json.replaceAll("'", "''")}'` : JSON.stringify(json);
        written.write(editor, code.slice(0, start) + spelt + code.slice(end));
      },
      whyFixed: (key) => (typeof code === 'string' && key === undefined ? written : result).whyFixed(),
    };
  }

  outermost.budget.spend(withGaps(code).length >> 3);
  return guarded(place, () => evaluatorOf(code, place, literal)(parseExpression(code), outermost));
}
