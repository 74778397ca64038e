import { parseHcl } from '../../../syntax/hcl/parse';
import { syntaxCode } from '../codes';
import { allRoles, type LintRule } from '../rule';

export const syntax: LintRule = {
  code: syntaxCode,
  severity: 'error',
  summary: 'Every Terraform file can be read and parsed.',
  roles: allRoles,
  *check({ tree, module }) {
    if (module.isComplete) return;
    for (const file of module.files)
      for (const problem of file.problems) yield { file, range: problem, message: problem.message };
    for (const { path, reason } of tree.unreadableIn(module))
      yield { file: parseHcl('', path), range: { start: 0, end: 0 }, message: reason };
  },
};
