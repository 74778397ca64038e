import { groupBy } from '../../../support/collections';
import { argumentOf, codeOf, unwrapped } from '../../../syntax/hcl/query';
import {
  asTraversal,
  keysOf,
  traversalsBelow,
  traversalsIn,
  type Traversal,
} from '../../../syntax/hcl/references';
import type { Expression } from '../../../syntax/hcl/syntax';
import { isRepeated, type Declaration, type Module, type Resource } from '../../tree/module';
import { headOf, moduleRoles, type LintRule, type LintReport } from '../rule';
import { addressOf, scopeOf } from '../scope';
import { isSensitive, secretsOf } from '../secret-tracing';

interface ResourceUse {
  readonly resource: Resource;
  /** Undefined for the whole of it. */
  readonly property: string | undefined;
}

/** What these make or hold is one value, which is the point of outputting it. */
const helperType = /^(random|time|null|tls|local|azurecaf)_|^terraform_data$/;
const passesOn = new Set([
  'try',
  'one',
  'element',
  'concat',
  'coalesce',
  'coalescelist',
  'join',
  'values',
  'tolist',
  'toset',
]);

function partOf(module: Module, traversal: Traversal): ResourceUse[] {
  const resource = scopeOf(module).resources.get(addressOf(traversal));
  if (!resource || resource.block.type === 'data' || helperType.test(resource.type)) return [];
  const property = keysOf(traversal)
    .slice(isRepeated(resource) ? 3 : 2)
    .find((key) => typeof key === 'string');
  return [{ resource, property }];
}

/** The resources and properties that a value simply is. One that is computed from them has none. */
function partsOf(module: Module, expression: Expression): ResourceUse[] {
  const node = unwrapped(expression);
  const traversal = asTraversal(node);
  if (traversal) return partOf(module, traversal);
  if (node.kind === 'conditional')
    return [node.whenTrue, node.whenFalse].flatMap((each) => partsOf(module, each));
  if (node.kind === 'call' && passesOn.has(node.name))
    return node.args.flatMap((arg) => partsOf(module, arg));
  const picked = (source: Expression, property: unknown): ResourceUse[] =>
    partsOf(module, source).map((part) => ({
      ...part,
      property: part.property ?? (typeof property === 'string' ? property : undefined),
    }));
  if (node.kind === 'member' && node.target.kind === 'call') return picked(node.target, node.name);
  if (node.kind !== 'for') return [];
  const [root, property] = keysOf(asTraversal(node.value));
  return root === node.valueName ? picked(node.collection, property) : [];
}

/** A resource with one instance for each of another's, which it finds by the same key. */
function partnersOf(module: Module, resource: Resource): string[] {
  if (!isRepeated(resource)) return [];
  return traversalsBelow(resource.block)
    .filter(({ steps: [, , key] }) => key && /^(each\.key|count\.index)$/.test(codeOf(resource.file, key)))
    .flatMap((traversal) => partOf(module, traversal).map((part) => part.resource.address));
}

function* separatedPairs(
  module: Module,
  wholes: readonly (ResourceUse & { output: Declaration })[],
): Generator<LintReport> {
  const byAddress = groupBy(wholes, ({ resource }) => resource.address);
  const mentions = groupBy(
    module.outputs.flatMap(({ name, block }) =>
      Array.from(scopeOf(module).behind(traversalsBelow(block).map(addressOf)), (address) => ({
        address,
        name,
      })),
    ),
    ({ address }) => address,
  );
  for (const [address, [{ resource, output }]] of byAddress) {
    const own = new Set(mentions.get(address)?.map(({ name }) => name));
    const isTogether = (partner: string): boolean =>
      mentions.get(partner)?.some(({ name }) => own.has(name)) ?? false;
    const partner = partnersOf(module, resource).find((each) => byAddress.has(each) && !isTogether(each));
    if (partner)
      yield {
        ...headOf(output),
        message: `Each ${address} belongs with one ${partner}. Output them together, as one map.`,
      };
  }
}

export const outputWholeObject: LintRule = {
  code: 'output-whole-object',
  severity: 'warning',
  summary: 'Outputs are whole resources. Single properties appear only beside a sensitive object.',
  roles: moduleRoles,
  *check({ tree, module }) {
    if (!module.isComplete) return;
    const scope = scopeOf(module);
    const outputs = module.outputs.flatMap((output) => {
      const value = argumentOf(output.block, 'value');
      return value
        ? [{ output, value: scope.resolved(value), parts: partsOf(module, scope.resolved(value)) }]
        : [];
    });
    const hidden = new Set(
      outputs
        .filter(
          ({ output, parts }) =>
            parts.every(({ property }) => !property) &&
            (isSensitive(output) || secretsOf(tree, module, output).length > 0),
        )
        .flatMap(({ value }) => traversalsIn(value).flatMap((traversal) => partOf(module, traversal)))
        .filter(({ property }) => !property)
        .map(({ resource }) => resource),
    );
    const wholes = outputs.flatMap(({ output, parts }) =>
      parts.filter(({ property }) => !property).map((part) => ({ ...part, output })),
    );
    const wholeOutputs = new Map(wholes.map(({ resource, output }) => [resource, output.name]));
    for (const { output, parts } of outputs) {
      const [first] = parts;
      if (!first || parts.some(({ resource, property }) => !property || hidden.has(resource))) continue;
      const whole = wholeOutputs.get(first.resource);
      const advice = whole
        ? `Remove it, because callers can read it from the output ${whole}.`
        : 'Output the whole resource, so that callers can read any property.';
      yield {
        ...headOf(output),
        message: `The output ${output.name} is one property of ${first.resource.address}. ${advice}`,
      };
    }
    yield* separatedPairs(module, wholes);
  },
};
