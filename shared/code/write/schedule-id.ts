import { fileNames } from '../../modules/tree/principles';
import { isExternal } from '../../modules/tree/tree';
import { folderOf, joinPath } from '../../support/paths';
import { refusal } from '../../support/user-error';
import { firstFreeName } from '../../support/words';
import { addItem } from '../../syntax/hcl/edit';
import { attributes, block, code } from '../../syntax/hcl/nodes';
import { printHcl } from '../../syntax/hcl/print';
import { outermost, type ResourceInstance } from '../resource-instance';
import { routeToId } from '../unseen-links';
import { addressOf, blockOf, instanceKeyOf } from './blocks';
import type { EditedSchedule, Revision } from './revision';

// How a root refers to the ID of a schedule that one of its modules makes.

/** Gives the module that holds `inner` an output for the `attribute` of its instances, and says how to read that. */
function addOutput(revision: Revision, inner: ResourceInstance, attribute: string): string {
  const placed = blockOf(revision, inner);
  const module = placed && !isExternal(placed.file.path) && revision.tree.at(folderOf(placed.file.path));
  if (!placed || !module)
    throw refusal(
      inner.placeOf([]),
      'An assignment needs the ID of this schedule, and its module has no output for it. Add one there.',
    );
  const [address, key] = [addressOf(placed), instanceKeyOf(inner.address)];
  const isKeyed = key.startsWith('["');
  const value = isKeyed
    ? `{ for key, each in ${address} : key => each.${attribute} }`
    : `${address}${key && '[*]'}.${attribute}`;
  const name = firstFreeName(
    `maintenance_configuration_id${key || attribute.endsWith('s') ? 's' : ''}`,
    (each) => module.outputs.some((output) => output.name === each),
  );
  const output = block(
    'output',
    [name],
    attributes({ description: 'For assigning machines to the patch schedule.', value: code(value) }),
  );
  revision.perform((editor) => {
    const usual = editor.file(joinPath(module.folder, fileNames.outputs));
    const file = module.outputs.at(-1)?.file ?? usual;
    editor.edit(file, addItem(file, file, printHcl([output])));
  });
  return name;
}

/** An expression for the root. It uses an output that is there, or adds one to each module on the way. */
export function idExpressionOf({ revision, current: { resource, root, dialect } }: EditedSchedule): string {
  if (dialect === 'verified-module' && !resource.parent) return `${resource.address}.resource_id`;
  if (!resource.parent) return `${resource.address}.id`;
  const { address } = outermost(resource);
  const route = routeToId(
    resource.address,
    root.machines?.().evaluate?.(`{ for name, value in ${address} : name => value }`) ?? null,
  );
  if (route !== undefined) return address + route.replace(/^\["([\w-]+)"\]/, '.$1');
  let [attribute, keys] = [dialect === 'verified-module' ? 'resource_id' : 'id', ''];
  for (let inner = resource; inner.parent; inner = inner.parent) {
    attribute = addOutput(revision, inner, attribute);
    keys = instanceKeyOf(inner.address) + keys;
  }
  return `${address}.${attribute}${keys}`;
}
