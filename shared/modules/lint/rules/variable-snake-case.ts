import { isSnakeCase, toSnakeCase } from '../../tree/principles';
import { renameFixes } from '../fixes';
import { passingsOf } from '../passing';
import { headOf, moduleRoles, type LintRule } from '../rule';

export const variableSnakeCase: LintRule = {
  code: 'variable-snake-case',
  severity: 'warning',
  summary: 'Variable names are snake_case.',
  roles: moduleRoles,
  *check({ module, role }) {
    const { takenOver } = passingsOf(module);
    for (const variable of module.variables) {
      const { name } = variable;
      // A Wrapper must spell a Brick's variable as the Brick does.
      if (isSnakeCase(name) || (role === 'wrapper' && takenOver.has(name))) continue;
      yield {
        ...headOf(variable),
        message: `Write the variable ${name} in snake_case.`,
        fixes: renameFixes(module, name, toSnakeCase(name)),
      };
    }
  },
};
