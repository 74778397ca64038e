import { formatTraits } from '../../project/export-formats';
import { ownPlaces } from '../../project/read/project';
import { valueOf } from '../../schedule/field';
import type { CheckRule } from '../rule';

export const groupNeedsTerraform: CheckRule = {
  code: 'group-needs-terraform',
  severity: 'error',
  summary: "A schedule has a resource group of its own, and the export's format deploys to one group.",
  *checkProject({ project: { file, azure }, target }) {
    if (!formatTraits[target.format].hasOneGroup) return;
    const shared = valueOf(azure.resourceGroup)?.toLowerCase();
    for (const [, { resourceGroup }] of ownPlaces(file)) {
      const own = valueOf(resourceGroup);
      if (!own || own.toLowerCase() === shared) continue;
      yield {
        origin: resourceGroup.origin,
        message: `An ARM template is deployed to one resource group, so this schedule cannot go to ${own}. Export Terraform, or give it a project of its own.`,
      };
    }
  },
};
