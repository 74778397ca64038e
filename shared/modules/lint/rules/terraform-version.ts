import { lt } from 'semver';
import { rememberingEach } from '../../../support/remember';
import { allAttributesOf, argumentOf } from '../../../syntax/hcl/query';
import { asTraversal } from '../../../syntax/hcl/references';
import { setTerraformFloor } from '../../design/versions';
import { allowsAny } from '../../tree/constraint';
import type { Operation } from '../../tree/editor';
import { terraformFloorNeededBy } from '../../tree/features';
import type { Module } from '../../tree/module';
import { fileNames } from '../../tree/principles';
import { floorOf, terraformRequirementOf } from '../../tree/requirements';
import { isInVersionsFile, moveSettingsFix } from '../fixes';
import { startOf, type LintRule } from '../rule';

// Remembered, because a root module is asked once for every Brick below it.
const isOldStyle = rememberingEach(
  ({ variables, files }: Module) =>
    variables.some(({ block }) => argumentOf(block, 'type')?.kind === 'template') ||
    files.flatMap(allAttributesOf).some(({ value }) => value.kind === 'template' && asTraversal(value)),
);

/** False if it is written for, or held to, a Terraform before this one. */
function canRunOn(module: Module, version: string): boolean {
  return !isOldStyle(module) && allowsAny(terraformRequirementOf(module)?.constraint, `>=${version}`);
}

export const terraformVersion: LintRule = {
  code: 'terraform-version',
  severity: 'warning',
  summary: "A Brick's terraform.tf sets a minimum Terraform version.",
  roles: ['brick'],
  *check({ tree, module }) {
    const requirement = terraformRequirementOf(module);
    const { version, feature } = terraformFloorNeededBy(module);
    const floor = floorOf(requirement?.constraint);
    const place = requirement
      ? { file: requirement.file, range: requirement.attribute }
      : module.isComplete && startOf(module);
    if (!place) return;
    if (!floor || lt(floor, version)) {
      const [settings] = module.settings;
      // Moved first, so that the module does not end up with two terraform blocks.
      const move =
        settings && !requirement && !isInVersionsFile(settings)
          ? moveSettingsFix(module, settings)
          : undefined;
      // Callers outside the tree may still be on the Terraform 0.x that the module has promised them.
      const isSafe =
        !(floor && lt(floor, '1.0.0')) &&
        move?.isSafe !== false &&
        [module, ...tree.above(module)].every((each) => canRunOn(each, version));
      const apply: Operation = (editor) => {
        move?.apply(editor);
        setTerraformFloor(module.folder, version)(editor);
      };
      const why = feature ? `, which ${feature} needs` : '';
      yield {
        ...place,
        message: floor
          ? `Raise the minimum Terraform version from ${floor} to ${version}${why}.`
          : `Set a minimum Terraform version in ${fileNames.versions}: ${version}${why}.`,
        fixes: [{ label: `Require Terraform ${version}`, isSafe, apply }],
      };
    } else if (requirement && !isInVersionsFile(requirement)) {
      yield {
        ...place,
        message: `required_version belongs in ${fileNames.versions}.`,
        fixes: [moveSettingsFix(module, requirement)],
      };
    }
  },
};
