import { inc } from 'semver';
import { groupBy } from '../../support/collections';
import { remoteNameOf } from '../tree/address';
import type { Module, ModuleCall } from '../tree/module';
import { exampleFolder, hasProviderOrBackend, type ModuleTree } from '../tree/tree';
import type { Level } from './level';
import { newestFirst, releaseOf } from './tags';

/** The tag after the highest release, in its style. Null when nothing needs releasing. */
export function nextTag(tags: readonly string[], level: Level, firstTag = '1.0.0'): string | null {
  if (level === 'none') return null;
  const releases = newestFirst(tags).flatMap((tag) => releaseOf(tag) ?? []);
  const latest = releases.find(({ version }) => version.prerelease.length === 0);
  if (latest) return `${latest.prefix}${inc(latest.version.version, level)}`;
  return releases[0] ? `${releases[0].prefix}1.0.0` : firstTag;
}

function whyOf({ name, address }: ModuleCall, callee: Module): string {
  if (address.kind === 'local') return `module.${name} calls ${callee.name}.`;
  const pin = address.kind === 'git' ? address.ref : address.kind === 'registry' ? address.version : null;
  return pin
    ? `module.${name} pins ${callee.name} at ${pin}.`
    : `module.${name} uses ${callee.name} without a pinned version.`;
}

/** The modules that use it, directly or not, nearest first. Deployments and examples have no version to move. */
export function wrappersToFollow(tree: ModuleTree, module: Module): { folder: string; why: string }[] {
  const remoteUses = groupBy(
    tree.modules.flatMap((caller) =>
      caller.calls.flatMap((call) => (call.address.kind === 'local' ? [] : { caller, call })),
    ),
    ({ call }) => remoteNameOf(call.address),
  );
  const isVersioned = (caller: Module): boolean =>
    !exampleFolder.test(caller.folder) &&
    (tree.roleOf(caller) !== 'deployment' || !hasProviderOrBackend(caller));
  const reached = new Map([[module, '']]);
  for (const callee of reached.keys())
    for (const { caller, call } of [...tree.usesOf(callee), ...(remoteUses.get(callee.name) ?? [])])
      if (!reached.has(caller) && isVersioned(caller)) reached.set(caller, whyOf(call, callee));
  return [...reached].slice(1).map(([{ folder }, why]) => ({ folder, why }));
}
