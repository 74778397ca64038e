import { isHclCode } from '../../modules/tree/file-names';
import { changeLifecycleList } from '../../modules/tree/lifecycle';
import type { Placed } from '../../modules/tree/module';
import { formatPath, type JsonPath } from '../../support/json';
import { folderOf } from '../../support/paths';
import { refusal } from '../../support/user-error';
import { firstFreeName } from '../../support/words';
import { addItem, replaceCode, type TextEdit } from '../../syntax/hcl/edit';
import { ref } from '../../syntax/hcl/nodes';
import { parseHcl } from '../../syntax/hcl/parse';
import { allAttributesOf, blocksOf, descendantsOf, plainText, positionOf } from '../../syntax/hcl/query';
import type { Expression } from '../../syntax/hcl/syntax';
import { isIgnored } from '../read/ignored';
import type { ResourceInstance } from '../resource-instance';
import type { EditedBody, Revision, EditedSchedule } from './revision';

// The changes that are not values, and so are made in the Terraform blocks themselves.

const instanceKey = /\[("(\\.|[^"\\])*"|\d+)\]$/;

/** The `["a"]` or `[0]` that ends an address, or nothing. */
export const instanceKeyOf = (address: string): string => instanceKey.exec(address)?.[0] ?? '';
export const withoutInstanceKey = (address: string): string => address.replace(instanceKey, '');

/** The resource or module block that makes it. ARM and `.tf.json` have none. */
export function blockOf({ tree }: Revision, resource: ResourceInstance): Placed | undefined {
  const place = resource.placeOf([]);
  if (!isHclCode(place.file)) return undefined;
  const file = parseHcl(tree.source.files.get(place.file) ?? '', place.file);
  const holder = blocksOf(file).findLast(({ start }) => positionOf(file, start).line <= place.line);
  const makesIt = holder && withoutInstanceKey(resource.address).endsWith(addressOf({ file, block: holder }));
  return makesIt ? { file, block: holder } : undefined;
}

/** As its own module refers to it, without an instance's key. */
export function addressOf({ block: { type, labels } }: Placed): string {
  return [...(type === 'module' ? [type] : []), ...labels.map(({ value }) => value)].join('.');
}

/** The value of each argument or entry of this name, at any depth in the block. */
export function valuesNamed(placed: Placed, key: string): Expression[] {
  const own = allAttributesOf(placed.block);
  const entries = own
    .flatMap(({ value }) => descendantsOf(value))
    .flatMap((node) => (node.kind === 'object' ? node.entries : []));
  return [...own, ...entries.map((entry) => ({ ...entry, name: plainText(entry.key) }))]
    .filter(({ name }) => name?.toLowerCase() === key.toLowerCase())
    .map(({ value }) => value);
}

/** A label for a block of this type that nothing in the root has yet. */
export function freeLabel(revision: Revision, name: string): string {
  const plain = name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^(?=\d)/, '_');
  const taken = new Set(
    revision.tree.modules.flatMap(({ resources, calls }) =>
      [...resources, ...calls].map((each) => each.name),
    ),
  );
  return firstFreeName(plain, (label) => taken.has(label));
}

export function addBelow({ file, block: above }: Placed, code: string): TextEdit[] {
  return addItem(
    file,
    file,
    code,
    file.items.find(({ start }) => start > above.start),
  );
}

/** A reference is no value, so a mark is assigned, and the reference takes the mark's place. */
export function setReference(body: EditedBody, path: JsonPath, expression: string): void {
  const { revision } = body;
  const mark = 'patchwindow-reference-mark';
  const refused = body.refusal(
    path,
    `${expression} cannot be referred to where this value is written. Give the machine's ID.`,
  );
  body.set(path, mark);
  const [name, text = ''] = [...revision.tree.source.files].find(([, each]) => each.includes(mark)) ?? [];
  if (!name || !isHclCode(name) || folderOf(name) !== revision.original.root.path) throw refused;
  revision.perform((editor) => {
    const file = editor.file(name);
    const literal = allAttributesOf(file)
      .flatMap(({ value }) => descendantsOf(value))
      .find((node) => plainText(node) === mark);
    const start = text.indexOf(mark);
    const inHeredoc = [{ start, end: start + mark.length, text: `\${${ref(expression).code}}` }];
    editor.edit(file, literal ? replaceCode(file, literal, ref(expression).code) : inHeredoc);
  });
}

export function ignoreStartChanges({ revision, current: { resource }, layout }: EditedSchedule): void {
  if (isIgnored(resource, layout.start)) return;
  const placed = blockOf(revision, resource);
  if (placed?.block.type !== 'resource')
    throw refusal(
      resource.placeOf([]),
      'Only a resource in a .tf file can ignore its start alone. Keep the date in a time_offset resource instead.',
    );
  const path = resource.kind === 'arm' ? ['body', ...layout.start] : layout.start;
  const edits = changeLifecycleList(placed, 'ignore_changes', { add: [formatPath(path)] });
  revision.perform((editor) => editor.edit(placed.file, edits));
}
