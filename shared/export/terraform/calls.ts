import type { Target } from '../../project/export-formats';
import { scheduleKinds } from '../../schedule/services';
import { rememberingLastOfEach } from '../../support/remember';
import { attributes, block, comment, type BodyNode } from '../../syntax/hcl/nodes';
import { printHcl } from '../../syntax/hcl/print';
import type { Deployment } from '../deployment';
import { nameIn } from './addresses';
import { automationSections } from './automation';
import type { ExportedModule } from './brick';
import { Family, type RootSection } from './family';
import { outputsOf } from './outputs';
import { scopeSections } from './scopes';
import { pairValues } from './secrets';
import { updateManagerSections } from './update-manager';

/** The schedules as data, and the module calls that deploy them. */
export interface Calls {
  readonly data: BodyNode;
  readonly machines: BodyNode;
  readonly calls: BodyNode;
  readonly outputs: BodyNode;
  readonly modules: readonly ExportedModule[];
  readonly usesAzapi: boolean;
}

function tagSection(deployment: Deployment, target: Target): RootSection[] {
  const { azure, schedules } = deployment;
  if (azure.tags.length === 0 || schedules.every(({ kind }) => kind === 'automation')) return [];
  const shared = [
    comment('For every resource that takes tags.'),
    attributes({ [nameIn(target, 'tags')]: pairValues(azure.tags, deployment, target) }),
  ];
  return [{ shared, calls: [], modules: [] }];
}

const asLocals = (body: BodyNode): BodyNode => (body.some(Boolean) ? [block('locals', [], ...body)] : []);

/** The files and the notices both need them. */
export const callsOf = rememberingLastOfEach((deployment: Deployment, target: Target): Calls => {
  const families = scheduleKinds.map((kind) => new Family(kind, deployment, target));
  const sections = [
    ...tagSection(deployment, target),
    ...families.flatMap((family) =>
      family.kind === 'update-manager'
        ? [...updateManagerSections(family), ...scopeSections(family)]
        : automationSections(family),
    ),
  ];
  const modules = sections.flatMap((section) => section.modules);
  return {
    data: asLocals([
      ...sections.flatMap(({ shared = [] }) => shared),
      ...sections.flatMap(({ data = [] }) => data),
    ]),
    machines: asLocals(sections.flatMap(({ machines = [] }) => machines)),
    calls: sections.flatMap(({ calls }) => calls),
    outputs: outputsOf(families, target),
    modules,
    usesAzapi: modules.some(({ name }) => name.startsWith('terraform-azapi-')),
  };
});

/** The schedules and their calls, without the providers, variables and lookups around them. */
export function terraformOf(deployment: Deployment, target: Target): string {
  const { data, machines, calls } = callsOf(deployment, target);
  return printHcl([...data, ...machines, ...calls]);
}
