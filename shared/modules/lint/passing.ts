import { groupBy, unique } from '../../support/collections';
import type { Attribute } from '../../syntax/hcl/syntax';
import { namesOf } from '../design/code';
import { remoteNameOf } from '../tree/address';
import { inputsOf, type Module, type ModuleCall } from '../tree/module';
import { isCommonVariable, purposeOf } from '../tree/principles';
import type { ModuleTree } from '../tree/tree';
import { addressesIn, plainVariableOf, scopeOf } from './scope';

/** A remote Brick is named by its address. Without its code, the call's inputs stand in for its variables. */
export function brickPurposeOf(tree: ModuleTree, call: ModuleCall): string {
  const brick = tree.calleeOf(call);
  if (brick && call.address.kind === 'local') return brick.purpose;
  return purposeOf(remoteNameOf(call.address), namesOf(brick?.variables ?? inputsOf(call)));
}

/** A variable on its way into a module call. */
export interface Passing {
  readonly call: ModuleCall;
  readonly input: Attribute;
  readonly variable: string;
}

export interface Passings {
  /** By variable: those that go to a Brick under the Brick's own name. */
  readonly takenOver: ReadonlyMap<string, readonly Passing[]>;
  /** By variable: those that stand for one input of a Brick, and could have its name, but have another. */
  readonly renamed: ReadonlyMap<string, Passing>;
}

export function passingsOf(module: Module): Passings {
  const passings = module.calls.flatMap((call) =>
    inputsOf(call).flatMap((input) => {
      const isOwn = addressesIn(input.value).includes(`var.${input.name}`);
      const variable = isOwn ? input.name : plainVariableOf(input.value);
      return variable && !isCommonVariable(variable) && !isCommonVariable(input.name)
        ? [{ call, input, variable }]
        : [];
    }),
  );
  const byInput = groupBy(passings, ({ input }) => input.name);
  const isContested = (name: string): boolean =>
    scopeOf(module).variables.has(`var.${name}`) ||
    unique(byInput.get(name)?.map(({ variable }) => variable) ?? []).length > 1;
  const renamed = [...groupBy(passings, ({ variable }) => variable)].flatMap(([variable, [first, ...rest]]) =>
    rest.every(({ input }) => input.name === first.input.name) &&
    first.input.name !== variable &&
    !isContested(first.input.name)
      ? [[variable, first] as const]
      : [],
  );
  const kept = passings.filter(({ input, variable }) => input.name === variable);
  return { takenOver: groupBy(kept, ({ variable }) => variable), renamed: new Map(renamed) };
}
