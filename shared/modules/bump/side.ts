import type { Module, ModuleCall, Resource } from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import type { Meaning } from './meaning';
import type { StateMove } from './moves';
import type { Wording } from './wording';

/** One version of a module. */
export interface Side {
  readonly tree: ModuleTree;
  readonly module: Module;
}

/** Both versions, as a caller of the earlier one meets them. */
export interface ModuleUpgrade {
  readonly before: Side & { readonly meaning: Meaning };
  readonly after: Side & { readonly meaning: Meaning };
  readonly wording: Wording;
  readonly moves: readonly StateMove[];
}

/** What has instances in the state. */
export type Managed = Resource | ModuleCall;

export const isResource = (managed: Managed): managed is Resource => 'type' in managed;
export const managedIn = ({ resources, calls }: Module): Managed[] => [...resources, ...calls];
export const keysOfManaged = (managed: Managed): [string, string] => [
  isResource(managed) ? managed.type : 'module',
  managed.name,
];
export const labelOf = (managed: Managed): string => keysOfManaged(managed).join('.');

export function byName<T extends { readonly name: string }>(declarations: readonly T[]): Map<string, T> {
  return new Map(declarations.map((declaration) => [declaration.name, declaration]));
}
