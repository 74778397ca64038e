import { providerRequirementsOf } from '../../modules/tree/requirements';
import { isExternal } from '../../modules/tree/tree';
import { folderOf, joinPath } from '../../support/paths';
import { refusal } from '../../support/user-error';
import { addItem } from '../../syntax/hcl/edit';
import { attributes, block, ref, type BodyNode } from '../../syntax/hcl/nodes';
import { printHcl } from '../../syntax/hcl/print';
import { outermost } from '../resource-instance';
import { addBelow, blockOf, freeLabel } from './blocks';
import type { EditedSchedule } from './revision';

/** Terragrunt lays a unit's own files over its module, so this one can refer to all of that. */
const unitFile = 'assignments.tf';

/** A root that makes its schedule with azapi may have no azurerm provider. */
export function takesAzapi({ revision, current: { resource, root } }: EditedSchedule): boolean {
  if (resource.kind !== 'arm') return false;
  const module = revision.tree.at(root.path);
  return (
    !resource.parent ||
    (module !== undefined && providerRequirementsOf(module).some(({ name }) => name === 'azapi'))
  );
}

/** Adds a resource to the schedule's root, below the block that makes the schedule, and with the same provider. */
export function addResource(
  { revision, current: { resource, root } }: EditedSchedule,
  type: string,
  name: string,
  body: BodyNode,
): void {
  const placed = blockOf(revision, outermost(resource));
  if (!placed || (!root.isUnit && isExternal(placed.file.path)))
    throw refusal(
      outermost(resource).placeOf([]),
      'This needs a resource of its own, and one can only be added beside a block in a .tf file. Write it in the code.',
    );
  const alias = resource.provider?.alias;
  const isSameProvider = alias !== undefined && type.startsWith(`${alias.split('.')[0]}_`);
  const code = printHcl([
    block(
      'resource',
      [type, freeLabel(revision, name)],
      isSameProvider && attributes({ provider: ref(alias) }),
      ...body,
    ),
  ]);
  revision.perform((editor) => {
    if (folderOf(placed.file.path) === root.path) return editor.edit(placed.file, addBelow(placed, code));
    const file = editor.file(joinPath(root.path, unitFile));
    editor.edit(file, addItem(file, file, code));
  });
}
