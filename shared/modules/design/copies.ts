import { argumentOf } from '../../syntax/hcl/query';
import { dottedNameOf } from '../../syntax/hcl/references';
import type { Block } from '../../syntax/hcl/syntax';
import type { Module, ModuleCall } from '../tree/module';
import { hasPrefix, isCommonVariable, toSnakeCase } from '../tree/principles';

// A Wrapper has a copy of each variable that it passes to a Brick.

/** For a second call of a Brick: under the label `spoke`, `vnet_name` becomes `spoke_name`. */
export function labelledName(label: string, { purpose }: Module, name: string): string {
  const prefix = toSnakeCase(label);
  return prefix !== purpose && hasPrefix(name, purpose)
    ? prefix + name.slice(purpose.length)
    : `${prefix}_${name}`;
}

/** The name of the copy that a call passes for the Brick's variable, if it passes one. */
export function copyPassedBy(call: Block, brick: Module, name: string): string | undefined {
  const passed = dottedNameOf(argumentOf(call, name));
  return [name, labelledName(call.labels[0]?.value ?? '', brick, name)].find(
    (each) => passed === `var.${each}`,
  );
}

/** It keeps the Brick's name, unless another call has that. Then both would make the same thing. */
export function copyNameFor(wrapper: Module, call: ModuleCall, brick: Module, name: string): string {
  const first = wrapper.calls.find(({ address }) => address.text === call.address.text);
  const isTaken =
    first?.name !== call.name ||
    wrapper.calls.some(
      (other) => other.name !== call.name && copyPassedBy(other.block, brick, name) === name,
    );
  return (
    copyPassedBy(call.block, brick, name) ??
    (isTaken && !isCommonVariable(name) ? labelledName(call.name, brick, name) : name)
  );
}
