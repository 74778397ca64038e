import type { ExpressionSite, Value } from '../../../evaluate/terraform/value-model';
import {
  isJsonObject,
  isList,
  withValueAt,
  type Json,
  type JsonObject,
  type JsonPath,
} from '../../../support/json';
import type { Place } from '../../../support/place';
import { refuse } from '../../../support/user-error';
import { addItem } from '../../../syntax/hcl/edit';
import { attributes, block, type Item } from '../../../syntax/hcl/nodes';
import { printHcl } from '../../../syntax/hcl/print';
import { unwrapped } from '../../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../../syntax/hcl/references';
import { type BlockBody, iteratorOf } from '../../read/terraform/body';
import { placeIn } from '../../read/terraform/documents';
import { nestedIn, typeMadeBy, type Argument, type Section } from '../../read/terraform/section';
import { Assigner } from './assign';
import { placeOfValue } from './trace';
import { addArgument, inFile, removeWritten, type Write } from './writes';

const placeOfBlock = ({ file, block: written }: Section): Place => placeIn(file, written);

export function placeInBody(body: BlockBody, [name, ...rest]: JsonPath): Place {
  const own = placeOfBlock(body.section);
  if (name === undefined) return own;
  const member = body.value(String(name)) ?? body.nested(String(name));
  if ('kind' in member) return placeOfValue(member, rest, own);
  const [index = 0, ...inner] = rest;
  const nested = member[Number(index)];
  return nested ? placeInBody(nested, inner) : own;
}

/** Without a provider's schema, a list of objects is taken for blocks. */
function blocksIn(json: Json | undefined): readonly JsonObject[] | undefined {
  return isList(json) && json.length > 0 && json.every(isJsonObject) ? json : undefined;
}

function blockFor(type: string, content: JsonObject): Item {
  const entries = Object.entries(content);
  const nested = entries.flatMap(([name, part]) =>
    (blocksIn(part) ?? []).map((each) => blockFor(name, each)),
  );
  return block(
    type,
    [],
    attributes(Object.fromEntries(entries.filter(([, part]) => !blocksIn(part)))),
    ...nested,
  );
}

/** The item for which a dynamic block gives this content, if the content only copies from its item. */
function itemGiving(dynamic: Section, wanted: JsonObject): Json | undefined {
  let item: Json | undefined;
  for (const [name, json] of Object.entries(wanted)) {
    const written = nestedIn(dynamic, 'content')?.arguments.get(name)?.attribute.value;
    const [root, side, ...keys] = keysOf(asTraversal(written));
    if (root !== iteratorOf(dynamic) || side !== 'value' || !keys.every((key) => key !== null))
      return undefined;
    item = withValueAt(item, keys, json);
  }
  return item;
}

/** Of `x == null ? [] : [x]` and its like, the `x` that is null, and whether it is the item or the list. */
function absentSource(body: BlockBody, forEach: Argument): { value: Value; isItem: boolean } | undefined {
  const choice = unwrapped(forEach.attribute.value);
  return (choice.kind === 'conditional' ? [choice.whenTrue, choice.whenFalse] : [])
    .flatMap((branch) =>
      (branch.kind === 'tuple' ? branch.items : [branch]).map((node) => ({
        value: body.evaluate({ ...forEach, attribute: { ...forEach.attribute, value: node } }),
        isItem: node !== branch,
      })),
    )
    .find(({ value }) => value.kind === 'null');
}

/** A list that is written in the `for_each` itself may only be there to switch the block on or off. */
function isSwitch({ file, attribute }: Argument, list: ExpressionSite | undefined): boolean {
  const choice = unwrapped(attribute.value);
  return (
    choice.kind === 'conditional' &&
    list?.file === file &&
    [choice.whenTrue, choice.whenFalse].includes(list.node)
  );
}

function addThrough(body: BlockBody, dynamic: Section, wanted: JsonObject): Write[] {
  const place = placeOfBlock(dynamic);
  const forEach = dynamic.arguments.get('for_each');
  const item = itemGiving(dynamic, wanted);
  if (forEach && item !== undefined) {
    const assigner = new Assigner(place);
    const absent = absentSource(body, forEach);
    if (absent) return assigner.assign(absent.value, [], absent.isItem ? item : [item]);
    const list = body.evaluate(forEach);
    if ('items' in list && !isSwitch(forEach, list.site))
      return assigner.assign(list, [list.items.length], item);
  }
  return refuse(
    place,
    `The ${typeMadeBy(dynamic)} blocks are computed, so one cannot be added. Change the code by hand.`,
  );
}

function addBlock(body: BlockBody, type: string, wanted: JsonObject, existing: number): Write[] {
  const { section } = body;
  const siblings = section.nested.filter((each) => typeMadeBy(each) === type);
  const dynamic = siblings.findLast((each) => each.block.type === 'dynamic');
  if (dynamic) return addThrough(body, dynamic, wanted);
  const { file, block: owner } = section;
  if (siblings.some((each) => each.file !== file))
    refuse(placeOfBlock(section), `An override file has the ${type} blocks. Add it there by hand.`);
  if (file.syntax !== 'json') return inFile(file, addItem(file, owner, printHcl([blockFor(type, wanted)])));
  if (existing > 0)
    refuse(placeOfBlock(section), `A second ${type} block cannot be added in JSON. Add it by hand.`);
  return addArgument(file, owner, type, [wanted]);
}

function removeBlock({ section, source }: BlockBody): Write[] {
  if (!source) return removeWritten(section.file, section.block);
  const place = placeOfBlock(section);
  const { forEach, collection, key, item } = source;
  if (!isSwitch(forEach, collection.site)) return new Assigner(place).removeMember(collection, key, item);
  return new Assigner(place).unset(item, forEach.file, forEach.attribute, () =>
    refuse(place, 'A condition decides on this block, so it cannot be removed. Change the code by hand.'),
  );
}

function assignBlocks(
  body: BlockBody,
  type: string,
  blocks: readonly BlockBody[],
  path: JsonPath,
  wanted: Json | undefined,
): Write[] {
  const [index, ...rest] = path;
  if (index === undefined) {
    const contents = blocksIn(wanted) ?? [];
    const length = Math.max(blocks.length, contents.length);
    return Array.from({ length }, (_, at) => assignBlocks(body, type, blocks, [at], contents[at])).flat();
  }
  const nested = blocks[Number(index)];
  if (nested)
    return rest.length === 0 && wanted === undefined
      ? removeBlock(nested)
      : assignInBody(nested, rest, wanted);
  if (wanted === undefined) return [];
  const content = withValueAt(undefined, rest, wanted);
  return isJsonObject(content)
    ? addBlock(body, type, content, blocks.length)
    : refuse(placeOfBlock(body.section), `${type} is a block, not a value.`);
}

export function assignInBody(body: BlockBody, [key, ...rest]: JsonPath, wanted: Json | undefined): Write[] {
  const { section } = body;
  const place = placeOfBlock(section);
  if (key === undefined) {
    if (!isJsonObject(wanted)) return refuse(place, 'This is a block, not a value.');
    return [...new Set([...body.names, ...Object.keys(wanted)])].flatMap((name) =>
      assignInBody(body, [name], wanted[name]),
    );
  }
  const name = String(key);
  const argument = section.arguments.get(name);
  const member = body.value(name) ?? body.nested(name);
  if ('kind' in member) {
    const assigner = new Assigner(place);
    if (!argument || rest.length > 0 || wanted !== undefined) return assigner.assign(member, rest, wanted);
    return assigner.unset(member, argument.file, argument.attribute, () =>
      removeWritten(argument.file, argument.attribute),
    );
  }
  const json = wanted === undefined ? undefined : withValueAt(undefined, rest, wanted);
  const isBlocks = body.names.includes(name) || (section.block.type !== 'module' && blocksIn(json));
  if (isBlocks) return assignBlocks(body, name, member, rest, wanted);
  return json === undefined ? [] : addArgument(section.file, section.block, name, json);
}
