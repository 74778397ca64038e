import { listFirstFew } from '../../../support/words';
import { removeFrom } from '../../design/blocks';
import { namesOf } from '../../design/code';
import { takeOver } from '../../design/wrapper';
import { isOverrideFile } from '../../tree/file-names';
import { inputsOf, isRequired, named, type Module } from '../../tree/module';
import { allRoles, headOf, type LintRule } from '../rule';

/** An override file can add an input or a default. */
const isAsDeclared = ({ isComplete, files }: Module): boolean =>
  isComplete && !files.some(({ path }) => isOverrideFile(path));

export const moduleInputs: LintRule = {
  code: 'module-inputs',
  severity: 'error',
  summary: 'A module call sets every required variable, and none that the module lacks.',
  roles: allRoles,
  *check({ tree, module }) {
    for (const call of isAsDeclared(module) ? module.calls : []) {
      const callee = tree.calleeOf(call);
      if (!callee || !isAsDeclared(callee)) continue;
      const inputs = inputsOf(call);
      const missing = namesOf(callee.variables.filter(isRequired)).filter((name) => !named(inputs, name));
      if (missing.length > 0)
        yield {
          ...headOf(call),
          message: `module.${call.name} does not set ${listFirstFew(missing)}, which ${callee.name} requires.`,
          fixes: [
            {
              label: 'Set from new variables',
              isSafe: false,
              apply: takeOver(module.folder, call.name, missing),
            },
          ],
        };
      for (const input of inputs.filter(({ name }) => !named(callee.variables, name)))
        yield {
          file: call.file,
          range: input,
          message: `module.${call.name} sets ${input.name}, but ${callee.name} has no such variable.`,
          fixes: [{ label: `Remove ${input.name}`, isSafe: false, apply: removeFrom(call.file, input) }],
        };
    }
  },
};
