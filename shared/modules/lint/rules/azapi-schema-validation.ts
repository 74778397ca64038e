import { removeItem } from '../../../syntax/hcl/edit';
import { attributeOf, isFalse } from '../../../syntax/hcl/query';
import { azapiResourcesOf } from '../../azapi/resource';
import type { LintRule } from '../rule';

export const azapiSchemaValidation: LintRule = {
  code: 'azapi-schema-validation',
  severity: 'warning',
  summary: "An azapi resource leaves the provider's schema validation on.",
  roles: ['brick', 'wrapper', 'deployment'],
  *check({ module }) {
    for (const { file, block, address } of azapiResourcesOf(module)) {
      const setting = attributeOf(block, 'schema_validation_enabled');
      if (!setting || !isFalse(setting.value)) continue;
      yield {
        file,
        range: setting,
        message: `Schema validation is off for ${address}, so a misspelt or read-only property is not caught in the plan. Remove schema_validation_enabled = false, unless the provider's schema is wrong for this type.`,
        fixes: [
          {
            label: 'Turn schema validation on',
            isSafe: false,
            apply: (editor) => editor.edit(file, removeItem(file, setting)),
          },
        ],
      };
    }
  },
};
