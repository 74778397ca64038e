import { renameLocal } from '../../design/rename';
import { isSnakeCase, toSnakeCase } from '../../tree/principles';
import { moduleRoles, type LintRule } from '../rule';
import { scopeOf } from '../scope';

export const localSnakeCase: LintRule = {
  code: 'local-snake-case',
  severity: 'warning',
  summary: 'Local names are snake_case.',
  roles: moduleRoles,
  *check({ module }) {
    for (const { file, name, attribute } of module.locals) {
      // A leading underscore is a common mark for a step that only other locals use.
      if (isSnakeCase(name.replace(/^_+/, ''))) continue;
      const to = toSnakeCase(name);
      const canRename = module.isComplete && isSnakeCase(to) && !scopeOf(module).locals.has(`local.${to}`);
      yield {
        file,
        range: { start: attribute.start, end: attribute.start + name.length },
        message: `Write the local ${name} in snake_case.`,
        fixes: canRename
          ? [{ label: `Rename to ${to}`, isSafe: true, apply: renameLocal(module.folder, name, to) }]
          : [],
      };
    }
  },
};
