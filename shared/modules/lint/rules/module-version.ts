import { quoted } from '../../../support/words';
import { attributeOf } from '../../../syntax/hcl/query';
import type { ModuleCall } from '../../tree/module';
import { allRoles, type LintRule } from '../rule';

const version = String.raw`v?\d+\.\d+\.\d+(-[\w.-]+)?(\+[\w.-]+)?$`;
/** A repository of several modules puts the module's name first. */
const versionTag = new RegExp(`(^|[/_@-])${version}`);
const exactVersion = new RegExp(`^(=\\s*)?${version}`);

function faultOf({ name, address, block, file }: ModuleCall): string | undefined {
  if (address.kind === 'git') {
    if (address.ref === null) return `module.${name} follows a branch. Pin it to a tag, as in ?ref=1.2.3.`;
    return versionTag.test(address.ref)
      ? undefined
      : `Pin module.${name} to a semantic version tag, such as 1.2.3, in place of ${quoted(address.ref)}.`;
  }
  if (address.kind !== 'registry') return undefined;
  if (address.version !== null)
    return exactVersion.test(address.version.trim())
      ? undefined
      : `Pin module.${name} to one version, such as 1.2.3, in place of ${quoted(address.version)}.`;
  const isMissing = !attributeOf(block, 'version') && file.problems.length === 0;
  return isMissing
    ? `module.${name} takes whichever release is newest. Pin it, as in version = "1.2.3".`
    : undefined;
}

export const moduleVersion: LintRule = {
  code: 'module-version',
  severity: 'warning',
  summary: 'A remote Brick is pinned to a semantic version tag.',
  roles: allRoles,
  *check({ module }) {
    for (const call of module.calls) {
      const message = faultOf(call);
      const range = attributeOf(call.block, 'version') ?? attributeOf(call.block, 'source');
      if (message && range) yield { file: call.file, range, message };
    }
  },
};
