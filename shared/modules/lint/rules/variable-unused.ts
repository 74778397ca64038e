import { startWithComments } from '../../../syntax/hcl/layout';
import { blocksOf } from '../../../syntax/hcl/query';
import { namesUnder, traversalsBelow } from '../../../syntax/hcl/references';
import { removeVariable } from '../../design/variables';
import type { Declaration } from '../../tree/module';
import { allRoles, headOf, type LintRule } from '../rule';

/** TFLint has the same rule, so its comment counts here too. */
const isExcused = ({ file, block }: Declaration): boolean =>
  /tflint-ignore:.*terraform_unused_declarations/.test(
    file.text.slice(startWithComments(file, block), block.start),
  );

export const variableUnused: LintRule = {
  code: 'variable-unused',
  severity: 'warning',
  summary: 'Every variable is used.',
  roles: allRoles,
  *check({ module }) {
    if (!module.isComplete) return;
    const used = new Set(
      module.files
        .flatMap((file) => blocksOf(file))
        .flatMap((block) =>
          namesUnder('var', traversalsBelow(block)).filter(
            (name) => block.type !== 'variable' || block.labels[0]?.value !== name,
          ),
        ),
    );
    for (const variable of module.variables.filter(({ name }) => !used.has(name)))
      if (!isExcused(variable))
        yield {
          ...headOf(variable),
          message: `Nothing uses the variable ${variable.name}, so setting it has no effect. Use it, or remove it.`,
          fixes: [
            {
              label: 'Remove the variable',
              isSafe: false,
              apply: removeVariable(module.folder, variable.name),
            },
          ],
        };
  },
};
