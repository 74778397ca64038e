import { allowsAny } from '../../modules/tree/constraint';
import { isRepeated, type Placed } from '../../modules/tree/module';
import { terraformRequirementOf } from '../../modules/tree/requirements';
import { groupBy } from '../../support/collections';
import { folderOf } from '../../support/paths';
import { addItem, removeItem, replaceCode, type TextEdit } from '../../syntax/hcl/edit';
import { attributeOf, codeOf } from '../../syntax/hcl/query';
import { traversalsBelow } from '../../syntax/hcl/references';
import type { Range } from '../../syntax/hcl/syntax';
import type { Instant } from '../../time/calendar';
import { isoInUtc } from '../../time/format';
import { outermost } from '../resource-instance';
import { addressOf, blockOf } from './blocks';
import type { Revision } from './revision';

// The blocks of an extra run get a count or a filter that is empty once the run is over.

const condition = /timecmp\(plantimestamp\(\), "[^"]+"\) < 0/.source;
const gatedCount = new RegExp(`^${condition} \\? (.+) : 0$`, 's');
const gatedLoop = new RegExp(`^\\{ for key, value in (.+) : key => value if ${condition} \\}$`, 's');

/** The root's block that makes the copy, and then those that make its links. Empty if any is not in a .tf file. */
function blocksOfCopy(revision: Revision): Placed[] {
  const { resource, attached, root } = revision.original;
  const parts = [resource, ...attached.map((each) => each.resource)];
  const blocks = parts.map((part) =>
    part === resource || root.resources.includes(part) ? blockOf(revision, outermost(part)) : undefined,
  );
  const placed = blocks.filter((each) => each !== undefined);
  return placed.length < blocks.length
    ? []
    : Array.from(groupBy(placed, addressOf).values(), ([first]) => first);
}

/** Where a block names this address. */
function mentionsOf({ file, block }: Placed, address: string): Range[] {
  return traversalsBelow(block).flatMap(({ start, steps }) =>
    steps.map(({ end }) => ({ start, end })).filter((range) => codeOf(file, range) === address),
  );
}

function editAll(
  revision: Revision,
  blocks: readonly Placed[],
  editsOf: (placed: Placed) => TextEdit[],
): void {
  revision.perform((editor) => {
    for (const same of groupBy(blocks, ({ file }) => file.path).values())
      editor.edit(same[0].file, same.flatMap(editsOf));
  });
}

function gated({ file, block }: Placed, isAhead: string): TextEdit[] {
  const [count, loop] = ['count', 'for_each'].map((name) => attributeOf(block, name)?.value);
  if (loop)
    return replaceCode(
      file,
      loop,
      `{ for key, value in ${codeOf(file, loop)} : key => value if ${isAhead} }`,
    );
  if (count) return replaceCode(file, count, `${isAhead} ? ${codeOf(file, count)} : 0`);
  return addItem(file, block, `count = ${isAhead} ? 1 : 0`, block.items[0]);
}

function ungated({ file, block }: Placed): TextEdit[] {
  const attribute = attributeOf(block, 'for_each') ?? attributeOf(block, 'count');
  const code = attribute ? codeOf(file, attribute.value) : '';
  const [, plain] = gatedLoop.exec(code) ?? gatedCount.exec(code) ?? [];
  if (!attribute || plain === undefined) return [];
  return plain === '1' ? removeItem(file, attribute) : replaceCode(file, attribute.value, plain);
}

/** It does nothing where the copy is one instance of several, or Terraform could not take a count there. */
export function gateInTerraform(revision: Revision, end: Instant): void {
  const { tree, original, schedules } = revision;
  const blocks = blocksOfCopy(revision);
  const [own] = blocks;
  const root = tree.at(original.root.path);
  if (!own || !root || isRepeated(own) || !allowsAny(terraformRequirementOf(root)?.constraint, '>=1.5.0'))
    return;
  const address = addressOf(own);
  const isShared = schedules.some(
    ({ key, resource }) => key !== original.key && outermost(resource).address === address,
  );
  const callee = own.block.type === 'module' && tree.at(folderOf(original.resource.placeOf([]).file));
  if (isShared || (callee && callee.providers.length > 0)) return;
  const isAhead = `timecmp(plantimestamp(), "${isoInUtc(end)}") < 0`;
  editAll(revision, blocks, (placed) => [
    ...gated(placed, isAhead),
    ...mentionsOf(placed, address).flatMap((range) => replaceCode(placed.file, range, `${address}[0]`)),
  ]);
}

export function ungateInTerraform(revision: Revision): void {
  const blocks = blocksOfCopy(revision);
  const [own] = blocks;
  const count = own && attributeOf(own.block, 'count');
  if (!own || !count || gatedCount.exec(codeOf(own.file, count.value))?.[1] !== '1') return;
  const address = addressOf(own);
  editAll(revision, blocks, (placed) => [
    ...ungated(placed),
    ...mentionsOf(placed, address)
      .filter(({ end }) => placed.file.text.startsWith('[0]', end))
      .flatMap(({ start, end }) => replaceCode(placed.file, { start, end: end + '[0]'.length }, address)),
  ]);
}
