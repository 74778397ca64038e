import { argumentOf, plainText } from '../../../syntax/hcl/query';
import { allRoles, headOf, type LintRule } from '../rule';

export const variableDescription: LintRule = {
  code: 'variable-description',
  severity: 'warning',
  summary: 'Every variable has a description.',
  roles: allRoles,
  *check({ module }) {
    for (const variable of module.variables) {
      const description = argumentOf(variable.block, 'description');
      // In a file with a syntax error, the description may be the part that was not read.
      if (description ? plainText(description)?.trim() !== '' : variable.file.problems.length > 0) continue;
      yield {
        ...headOf(variable),
        message: `Give ${variable.name} a description. The README's table of inputs is made from it.`,
      };
    }
  },
};
