import { inputsOf } from '../../tree/module';
import { hasPrefix, isCommonVariable, toSnakeCase } from '../../tree/principles';
import { renameFixes } from '../fixes';
import { passingsOf } from '../passing';
import { headOf, moduleRoles, type LintRule } from '../rule';
import { plainVariableOf } from '../scope';
import { commonNameFor } from './common-variables';

/** With the purpose `blob_store`, `store_tier` becomes `blob_store_tier`. */
function withPrefix(name: string, purpose: string): string {
  const words = purpose.split('_');
  const shared = words.findIndex((_, first) => hasPrefix(name, words.slice(first).join('_')));
  return [...(shared < 0 ? words : words.slice(0, shared)), name].join('_');
}

export const variablePrefix: LintRule = {
  code: 'variable-prefix',
  severity: 'warning',
  summary: "A module's own variables begin with its purpose, which is the last part of its name.",
  roles: moduleRoles,
  *check({ tree, module, role }) {
    const { takenOver, renamed } = passingsOf(module);
    // The call that takes a variable may be in the part that was not read.
    if (role === 'wrapper' && !module.isComplete) return;
    const bricks = role === 'wrapper' ? module.calls.flatMap((call) => tree.calleeOf(call) ?? []) : [];
    const ofBricks = new Set(bricks.flatMap(({ variables }) => variables.map(({ name }) => name)));
    // The variables of a second call of a Brick begin with that call's label.
    const labelled = new Set(
      module.calls.flatMap((call) =>
        inputsOf(call)
          .flatMap(({ value }) => plainVariableOf(value) ?? [])
          .filter((name) => name.startsWith(`${toSnakeCase(call.name)}_`)),
      ),
    );
    for (const variable of module.variables) {
      const { name } = variable;
      if (isCommonVariable(name) || hasPrefix(toSnakeCase(name), module.purpose)) continue;
      if (takenOver.has(name) || ofBricks.has(name) || labelled.has(name)) continue;
      // Other rules ask for other names for these.
      if (commonNameFor(module, name) || (role === 'wrapper' && renamed.has(name))) continue;
      yield {
        ...headOf(variable),
        message: `Start the name of ${name} with ${module.purpose}_, so that it cannot clash with another module's variable when a Wrapper calls both.`,
        fixes: renameFixes(module, name, withPrefix(toSnakeCase(name), module.purpose)),
      };
    }
  },
};
