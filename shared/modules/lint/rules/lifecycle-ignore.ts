import { listInWords } from '../../../support/words';
import {
  argumentOf,
  attributeOf,
  blocksOf,
  codeOf,
  entryOf,
  plainText,
  unwrapped,
} from '../../../syntax/hcl/query';
import { traversalsBelow, type TraversalStep } from '../../../syntax/hcl/references';
import type { Block, Expression } from '../../../syntax/hcl/syntax';
import { ignoredPathOf, ignoresAll, itemsOfList, lifecycleOf } from '../../tree/lifecycle';
import type { Module, Resource } from '../../tree/module';
import { allRoles, type LintRule } from '../rule';
import { addressesIn, addressOf, scopeOf } from '../scope';

type Path = readonly TraversalStep['key'][];

/** What the part of a value at a path refers to. Nothing, where that part is not written out. */
function usedInValue(module: Module, expression: Expression | undefined, path: Path): string[] {
  const [key, ...rest] = path;
  if (!expression) return [];
  if (key === undefined) return addressesIn(expression);
  const node = unwrapped(scopeOf(module).resolved(expression));
  if (node.kind === 'tuple') return usedInValue(module, node.items[Number(key)], rest);
  const holders = node.kind === 'call' && /^(merge|jsonencode)$/.test(node.name) ? node.args : [node];
  return holders.flatMap((holder) => usedInValue(module, entryOf(holder, String(key))?.value, rest));
}

function usedInBlock(module: Module, block: Block, path: Path): string[] {
  const [key, ...rest] = path;
  if (key === undefined) return traversalsBelow(block).map(addressOf);
  const written = blocksOf(block, String(key));
  const dynamic = blocksOf(block, 'dynamic').filter(({ labels }) => labels[0]?.value === key);
  const [index, ...afterIndex] = rest;
  const inner = typeof index === 'number' ? afterIndex : rest;
  const contents = inner.length === 0 ? dynamic : dynamic.flatMap((each) => blocksOf(each, 'content'));
  return [
    ...usedInValue(module, argumentOf(block, String(key)), rest),
    ...[...(typeof index === 'number' ? written.slice(index, index + 1) : written), ...contents].flatMap(
      (each) => usedInBlock(module, each, inner),
    ),
  ];
}

function variablesBehind(module: Module, { block }: Resource, addresses: readonly string[]): string[] {
  const forEach = argumentOf(block, 'for_each');
  const viaEach = forEach && addresses.includes('each.value') ? addressesIn(forEach) : [];
  return [...scopeOf(module).behind([...addresses, ...viaEach])].filter((address) =>
    address.startsWith('var.'),
  );
}

/** Variables whose changes take effect all the same, because they replace the resource. */
function replacingVariables(module: Module, resource: Resource, lifecycle: Block): string[] {
  const triggers = argumentOf(lifecycle, 'replace_triggered_by');
  const byOthers = (triggers ? addressesIn(triggers) : [])
    .flatMap((address) => scopeOf(module).resources.get(address) ?? [])
    .flatMap((trigger) => variablesBehind(module, trigger, traversalsBelow(trigger.block).map(addressOf)));
  const own = argumentOf(resource.block, 'triggers_replace');
  return [...byOthers, ...(own ? variablesBehind(module, resource, addressesIn(own)) : [])];
}

/** Azure answers a maintenance assignment without its region, and with its machine's ID in lower case. */
function isNotReadBack({ type, block }: Resource, path: Path): boolean {
  const isAssignment =
    type.startsWith('azurerm_maintenance_assignment_') ||
    /^Microsoft\.Maintenance\/configurationAssignments@/i.test(plainText(argumentOf(block, 'type')) ?? '');
  return isAssignment && ['location', 'body.properties.resourceId'].includes(path.join('.'));
}

export const lifecycleIgnore: LintRule = {
  code: 'lifecycle-ignore',
  severity: 'warning',
  summary: 'ignore_changes is not set to all, and lists nothing that a variable controls.',
  roles: allRoles,
  *check({ module }) {
    for (const resource of module.resources) {
      const { file, block, address } = resource;
      const lifecycle = lifecycleOf(resource);
      const ignored = attributeOf(lifecycle, 'ignore_changes');
      if (!lifecycle || !ignored) continue;
      if (ignoresAll(resource)) {
        const message = `With ignore_changes = all, no change to ${address} is ever applied. List only the properties that change outside Terraform.`;
        yield { file, range: ignored, message };
        continue;
      }
      const covered = new Set(replacingVariables(module, resource, lifecycle));
      for (const item of module.isComplete ? itemsOfList(ignored.value) : []) {
        const path = ignoredPathOf(item);
        if (isNotReadBack(resource, path)) continue;
        const used = path.length > 0 ? usedInBlock(module, block, path) : [];
        const lost = variablesBehind(module, resource, used).filter((variable) => !covered.has(variable));
        if (lost.length === 0) continue;
        const variables = listInWords(lost.length > 3 ? [...lost.slice(0, 2), 'others'] : lost);
        const message = `${plainText(item) ?? codeOf(file, item)} is in ignore_changes, but is set from ${variables}. Once ${address} exists, a new value has no effect.`;
        yield { file, range: item, message };
      }
    }
  },
};
