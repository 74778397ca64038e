import { checkInput } from '../../../evaluate/terraform/inputs';
import { attributeOf, blocksOf } from '../../../syntax/hcl/query';
import { keysOf, traversalsBelow } from '../../../syntax/hcl/references';
import { isOverrideFile } from '../../tree/file-names';
import { allRoles, type LintRule } from '../rule';

export const variableDefault: LintRule = {
  code: 'variable-default',
  severity: 'error',
  summary: "A variable's default fits its type and passes its validations.",
  roles: allRoles,
  *check({ module }) {
    if (!module.isComplete || module.files.some(({ path }) => isOverrideFile(path))) return;
    for (const { name, file, block } of module.variables) {
      const fallback = attributeOf(block, 'default');
      if (!fallback) continue;
      // What a validation that reads other values says depends on the caller.
      const judged = blocksOf(block, 'validation').filter((validation) => {
        const read = traversalsBelow(validation).map((each) => keysOf(each).slice(0, 2).join('.'));
        return read.length > 0 && read.every((address) => address === `var.${name}`);
      });
      const items = block.items.filter((item) => item.kind === 'attribute' || judged.includes(item));
      const variables = new Map([[name, { ...block, items }]]);
      const { outcome, messages } = checkInput(name, { variables, locals: new Map(), given: new Map() });
      if (outcome === 'refused')
        yield {
          file,
          range: fallback,
          message: `Terraform refuses the default of ${name}. ${messages.join(' ')}`,
        };
    }
  },
};
