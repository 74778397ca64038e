import { compare } from 'semver';
import { groupBy } from '../../support/collections';
import { argumentOf, codeOf, plainText, unwrapped } from '../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Expression, HclFile } from '../../syntax/hcl/syntax';
import { named, type Module, type ModuleCall } from '../tree/module';
import { floorOf, providerRequirementsOf, terraformRequirementOf } from '../tree/requirements';
import type { ModuleTree } from '../tree/tree';

export interface Floor {
  /** "Terraform", or a provider's name. */
  readonly of: string;
  readonly version: string;
  readonly setBy: Module;
}

/** The highest floor for Terraform and for each provider, in the module and all that it calls. */
export function inheritedFloors(tree: ModuleTree, module: Module): Floor[] {
  const floors = [module, ...tree.below(module)].flatMap((setBy) =>
    [
      { name: 'Terraform', constraint: terraformRequirementOf(setBy)?.constraint },
      ...providerRequirementsOf(setBy),
    ].flatMap(({ name, constraint }) => {
      const version = floorOf(constraint);
      return version ? [{ of: name, version, setBy }] : [];
    }),
  );
  return Array.from(groupBy(floors, ({ of }) => of).values(), (group) =>
    group.reduce((a, b) => (compare(b.version, a.version) > 0 ? b : a)),
  );
}

/** Tags in the order in which they are merged. One with no key stands for tags that cannot be known from here. */
export interface Tag {
  readonly key: string | null;
  readonly value: string;
}

export interface TaggedResource {
  readonly address: string;
  readonly tags: readonly Tag[];
}

/** A module, and the call through which it is reached. */
interface Instance {
  readonly module: Module;
  readonly via: { readonly caller: Instance; readonly call: ModuleCall } | null;
}

/** How many module calls are followed. */
const mostInstances = 200;
const mostSteps = 500;

function tagsOf(start: Instance, startFile: HclFile, expression: Expression): Tag[] {
  let steps = 0;
  const resolve = (instance: Instance, file: HclFile, written: Expression): Tag[] => {
    const node = unwrapped(written);
    const unknown = [{ key: null, value: codeOf(file, node).replace(/\s+/g, ' ') }];
    if (++steps > mostSteps) return unknown;
    if (node.kind === 'literal' && node.value === null) return [];
    if (node.kind === 'call' && node.name === 'merge' && !node.expandsLast)
      return node.args.flatMap((arg) => resolve(instance, file, arg));
    if (node.kind === 'object')
      return node.entries.map((entry) => {
        const key = plainText(entry.key) ?? null;
        return {
          key,
          value: key === null ? codeOf(file, entry) : (plainText(entry.value) ?? codeOf(file, entry.value)),
        };
      });
    const [root, name, ...rest] = keysOf(asTraversal(node));
    const { module, via } = instance;
    const local = root === 'local' && rest.length === 0 ? named(module.locals, String(name)) : undefined;
    if (local) return resolve(instance, local.file, local.attribute.value);
    const variable = root === 'var' && rest.length === 0 ? named(module.variables, String(name)) : undefined;
    if (!variable || !via) return unknown;
    const given = argumentOf(via.call.block, variable.name);
    if (given) return resolve(via.caller, via.call.file, given);
    const fallback = argumentOf(variable.block, 'default');
    return fallback ? resolve(instance, variable.file, fallback) : unknown;
  };
  const merged = resolve(start, startFile, expression);
  return merged.filter(
    ({ key }, index) => key === null || merged.findLastIndex((later) => later.key === key) === index,
  );
}

/** The tags that each resource in and below a module ends up with. */
export function taggedResources(
  tree: ModuleTree,
  module: Module,
): { resources: TaggedResource[]; isWhole: boolean } {
  const found: TaggedResource[] = [];
  const pending: { instance: Instance; prefix: string }[] = [{ instance: { module, via: null }, prefix: '' }];
  for (const { instance, prefix } of pending) {
    for (const { address, file, block } of instance.module.resources) {
      const tags = argumentOf(block, 'tags');
      if (tags) found.push({ address: prefix + address, tags: tagsOf(instance, file, tags) });
    }
    for (const call of instance.module.calls) {
      const callee = tree.calleeOf(call);
      // The limit also ends a module that calls itself.
      if (callee && pending.length < mostInstances)
        pending.push({
          instance: { module: callee, via: { caller: instance, call } },
          prefix: `${prefix}module.${call.name}.`,
        });
    }
  }
  return { resources: found, isWhole: pending.length < mostInstances };
}
