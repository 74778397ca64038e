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
import { refuse, refusedAt, type Refusal } from '../../../support/user-error';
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
import { whyFixedIn } from './why-fixed';
import { addArgument, inFile, removeWritten, whyDownloaded, type Write } from './writes';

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

/** The part of a dynamic block's item that an argument of its content is, if that only copies from the item. */
function pathInItem(dynamic: Section, name: string): JsonPath | undefined {
  const written = nestedIn(dynamic, 'content')?.arguments.get(name)?.attribute.value;
  const [root, side, ...keys] = keysOf(asTraversal(written));
  return root === iteratorOf(dynamic) && side === 'value' && keys.every((key) => key !== null)
    ? keys
    : undefined;
}

/** The item for which a dynamic block gives this content. */
function itemGiving(dynamic: Section, wanted: JsonObject): Json | undefined {
  let item: Json | undefined;
  for (const [name, json] of Object.entries(wanted)) {
    const path = pathInItem(dynamic, name);
    if (!path) return undefined;
    item = withValueAt(item, path, json);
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

/** Where one more item of a dynamic block is written, and whether that takes the item or a list of it. */
function homeOfNewItem(
  body: BlockBody,
  dynamic: Section,
): { value: Value; path: JsonPath; isItem: boolean } | undefined {
  const forEach = dynamic.arguments.get('for_each');
  if (!forEach) return undefined;
  const absent = absentSource(body, forEach);
  if (absent) return { ...absent, path: [] };
  const list = body.evaluate(forEach);
  return 'items' in list && !isSwitch(forEach, list.site)
    ? { value: list, path: [list.items.length], isItem: true }
    : undefined;
}

const computedBlocks = (dynamic: Section): string =>
  `The ${typeMadeBy(dynamic)} blocks are computed, so one cannot be added. Change the code by hand.`;

function addThrough(body: BlockBody, dynamic: Section, wanted: JsonObject): Write[] {
  const place = placeOfBlock(dynamic);
  const item = itemGiving(dynamic, wanted);
  const home = item === undefined ? undefined : homeOfNewItem(body, dynamic);
  if (!home || item === undefined) return refuse(place, computedBlocks(dynamic));
  return new Assigner(place).assign(home.value, home.path, home.isItem ? item : [item]);
}

const dynamicOf = ({ section }: BlockBody, type: string): Section | undefined =>
  section.nested.findLast((each) => each.block.type === 'dynamic' && typeMadeBy(each) === type);

function whyNoBlockFits({ section }: BlockBody, type: string, existing: number): string | undefined {
  if (section.nested.some((each) => typeMadeBy(each) === type && each.file !== section.file))
    return `An override file has the ${type} blocks. Add it there by hand.`;
  const isFull = section.file.syntax === 'json' && existing > 0;
  return isFull ? `A second ${type} block cannot be added in JSON. Add it by hand.` : undefined;
}

function addBlock(body: BlockBody, type: string, wanted: JsonObject, existing: number): Write[] {
  const dynamic = dynamicOf(body, type);
  if (dynamic) return addThrough(body, dynamic, wanted);
  const obstacle = whyNoBlockFits(body, type, existing);
  if (obstacle) refuse(placeOfBlock(body.section), obstacle);
  const { file, block: owner } = body.section;
  return file.syntax === 'json'
    ? addArgument(file, owner, type, [wanted])
    : inFile(file, addItem(file, owner, printHcl([blockFor(type, wanted)])));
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

export function whyFixedInBody(body: BlockBody, [key, ...rest]: JsonPath): Refusal | null {
  const { section } = body;
  const place = placeOfBlock(section);
  const whyClosed = whyDownloaded(section.file, section.block);
  if (key === undefined) return whyClosed;
  const name = String(key);
  const member = body.value(name) ?? body.nested(name);
  if ('kind' in member) return whyFixedIn(member, rest, place);
  const [index = 0, ...inner] = rest;
  const nested = member[Number(index)];
  if (nested) return whyFixedInBody(nested, inner);
  const dynamic = dynamicOf(body, name);
  if (!dynamic) {
    const obstacle = whyNoBlockFits(body, name, member.length);
    return obstacle ? refusedAt(place, obstacle) : whyClosed;
  }
  const home = (inner.length === 0 || pathInItem(dynamic, String(inner[0]))) && homeOfNewItem(body, dynamic);
  const own = placeOfBlock(dynamic);
  return home ? whyFixedIn(home.value, home.path, own) : refusedAt(own, computedBlocks(dynamic));
}
