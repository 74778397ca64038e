import { unique } from '../../support/collections';
import { argumentOf, blocksOf } from '../../syntax/hcl/query';
import type { Block, Expression } from '../../syntax/hcl/syntax';
import { asBool, asString } from './convert';
import { caught, Failure } from './failure';
import { ModuleScope, variablesIn, type InputScope } from './module-scope';
import { boolValue, gapIn, stringValue } from './value';
import type { Value } from './value-model';
import { PlainFailure } from './variable';

export type { InputScope };

export interface InputVerdict {
  readonly outcome: 'accepted' | 'refused' | 'unknown';
  readonly messages: readonly string[];
}

const accepted: InputVerdict = { outcome: 'accepted', messages: [] };
const refused = (message: string): InputVerdict => ({ outcome: 'refused', messages: [message] });
const undecided = (reason: string): InputVerdict => ({ outcome: 'unknown', messages: [reason] });
const hidden = 'The details are hidden, because they would show a sensitive value.';

function resultOf(
  expression: Expression,
  scope: ModuleScope,
  read: (value: Value) => Value,
): Value | Failure {
  const { value, failure, doubt } = scope.evaluate(expression);
  if (failure) return new Failure(failure.message);
  const result = caught(() => read(value));
  // A step in doubt may fail in Terraform, which can undo a yes but not a no.
  return doubt && !(result instanceof Failure) && result.kind === 'bool' && result.value ? doubt : result;
}

function checkValidation(name: string, validation: Block, scope: ModuleScope): InputVerdict {
  const [condition, message] = ['condition', 'error_message'].map((key) => argumentOf(validation, key));
  if (!condition || !message) return refused('A validation needs a condition and an error_message.');
  if (!variablesIn(condition).includes(name))
    return refused(`The condition of a validation must use var.${name}.`);
  if ([condition, message].some((part) => scope.leadsBackTo(name, part)))
    return refused(
      `A validation reads a local or a variable that itself needs var.${name}, which is a cycle.`,
    );
  const shown = (source: Expression, text: string): string => (scope.readsSecret(source) ? hidden : text);

  const holds = resultOf(condition, scope, (value) => boolValue(asBool(value, 'Its result')));
  if (holds instanceof Failure)
    return refused(`The condition of a validation fails. ${shown(condition, holds.message)}`);
  // Terraform works out the message even when the condition holds.
  const { failure } = scope.evaluate(message);
  if (failure) return refused(`The error_message of a validation fails. ${shown(message, failure.message)}`);
  if (holds.kind === 'unknown') return undecided(holds.reason);
  if (holds.kind === 'bool' && holds.value) return accepted;

  const text = resultOf(message, scope, (value) => stringValue(asString(value, 'The message').trim()));
  const own = text instanceof Failure || text.kind !== 'string' ? '' : text.value;
  if (own && !scope.readsSecret(message)) return refused(own);
  return refused(`${name} does not pass a validation.${own && ` ${hidden}`}`);
}

/**
 * What Terraform would say of this variable: required but not given, nullable, type, then every validation.
 * A missing value takes the default, which is checked too.
 */
export function checkInput(name: string, inputs: InputScope): InputVerdict {
  const scope = new ModuleScope(inputs);
  const value = caught(() => scope.variable(name));
  if (value instanceof Failure) {
    const isSafe = !scope.isSecret(name) || value instanceof PlainFailure;
    return refused(isSafe ? value.message : `The value of ${name} does not fit its type. ${hidden}`);
  }
  const gap = gapIn(value);
  const verdicts = [
    gap && !gap.bounds ? undecided(gap.reason) : accepted,
    ...blocksOf(inputs.variables.get(name), 'validation').map((each) => checkValidation(name, each, scope)),
  ];
  for (const outcome of ['refused', 'unknown'] as const) {
    const messages = verdicts.flatMap((verdict) => (verdict.outcome === outcome ? verdict.messages : []));
    if (messages.length > 0) return { outcome, messages: unique(messages) };
  }
  return accepted;
}
