import { setEntry } from '../../../syntax/hcl/edit';
import { entryOf } from '../../../syntax/hcl/query';
import { removeProviderRequirement, setTerraformFloor } from '../../design/versions';
import type { Operation } from '../../tree/editor';
import { providerRequirementsOf, terraformRequirementOf } from '../../tree/requirements';
import type { CodeFix, LintRule } from '../rule';

/** Without a ceiling, `init -upgrade` could take a release that the author kept out. */
const removal = (constraint: string | undefined, apply: Operation): CodeFix[] => [
  { label: 'Remove it', isSafe: /^\s*>=?[^,]*$/.test(constraint ?? ''), apply },
];

export const wrapperNoVersions: LintRule = {
  code: 'wrapper-no-versions',
  severity: 'warning',
  summary: 'A Wrapper sets no versions. It inherits them from its Bricks.',
  roles: ['wrapper'],
  *check({ module }) {
    // A resource in the part that was not read would make it a Brick.
    if (!module.isComplete) return;
    const own = terraformRequirementOf(module);
    if (own)
      yield {
        file: own.file,
        range: own.attribute,
        message: 'A Wrapper inherits its Terraform version from its Bricks. Remove required_version.',
        fixes: removal(own.constraint, setTerraformFloor(module.folder, undefined)),
      };
    for (const { file, name, constraint, attribute } of providerRequirementsOf(module)) {
      const { value } = attribute;
      const version = value.kind === 'object' ? entryOf(value, 'version') : attribute;
      if (!version) continue;
      const apply: Operation =
        value.kind === 'object' && value.entries.length > 1
          ? (editor) => editor.edit(file, setEntry(file, value, 'version', undefined))
          : removeProviderRequirement(module.folder, name);
      yield {
        file,
        range: version,
        message: `A Wrapper inherits the version of ${name} from its Bricks. Remove it here.`,
        fixes: removal(constraint, apply),
      };
    }
  },
};
