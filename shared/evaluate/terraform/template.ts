import type { Expression } from '../../syntax/hcl/syntax';
import type { Context } from './context';
import { asBool } from './convert';
import { turnsOf } from './loops';
import { asText, joinedText } from './text';
import type { Value } from './value-model';

/** What a template such as `"${var.list}"` stands for: its value passes through unconverted. */
export function soleInterpolation({ parts }: Expression<'template'>): Expression | undefined {
  return parts.length === 1 && parts[0]?.kind === 'interpolation' ? parts[0] : undefined;
}

function joined(values: readonly Value[], { setting }: Context): Value {
  // Even an empty string takes as long to make as several plain steps.
  setting.budget.spend(5);
  setting.budget.spendOn(values);
  return joinedText(values.map((value) => asText(value, 'A value in a template')));
}

function rendered(parts: readonly Expression[], context: Context): Value {
  return joined(
    parts.map((part) => context.evaluate(part)),
    context,
  );
}

export function template(
  node: Expression<'template' | 'templateIf' | 'templateFor'>,
  context: Context,
): Value {
  if (node.kind === 'templateIf') {
    const holds = asBool(context.evaluate(node.condition), 'The condition');
    return rendered(holds ? node.whenTrue : node.whenFalse, context);
  }
  if (node.kind === 'templateFor')
    return joined(
      Array.from(turnsOf(node, context.evaluate(node.collection), context), (turn) =>
        rendered(node.parts, turn),
      ),
      context,
    );
  const sole = soleInterpolation(node);
  return sole ? context.evaluate(sole) : rendered(node.parts, context);
}
