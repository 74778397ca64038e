import { named, type Module } from '../modules/tree/module';
import type { ModuleTree } from '../modules/tree/tree';
import { argumentOf, codeOf } from '../syntax/hcl/query';

// A module's caller sees only its outputs, and readers name a machine by its resource, however deep that is.

const throughCall = /^(module\.([\w-]+)(?:\[(?:\d+|"[^"]*")\])?)\.(.+)$/;
const insideModule = /^module\..*\.(azurerm|azapi)_\w+\.[\w-]+[.[]/;

function asSeenFrom(
  module: Module | undefined,
  expression: string,
  tree: ModuleTree | undefined,
): string | undefined {
  if (!insideModule.test(expression)) return expression;
  const [, instance, name = '', rest = ''] = throughCall.exec(expression) ?? [];
  const call = module && named(module.calls, name);
  const callee = call && tree?.calleeOf(call);
  const inner = callee && asSeenFrom(callee, rest, tree);
  if (!callee || !inner) return undefined;
  for (const output of callee.outputs) {
    const value = argumentOf(output.block, 'value');
    const code = value ? codeOf(output.file, value) : '';
    const remainder = inner.slice(code.length);
    if (code && inner.startsWith(code) && /^($|[.[])/.test(remainder))
      return `${instance}.${output.name}${remainder}`;
  }
  return undefined;
}

/** The expression as the root module in `folder` can write it. Undefined if no output hands it up. */
export function fromRoot(
  expression: string,
  folder: string,
  tree: ModuleTree | undefined,
): string | undefined {
  return asSeenFrom(tree?.at(folder), expression, tree);
}
