import { findNodeAtOffset, type Node } from 'jsonc-parser';
import { jsonTreeOf } from '../../../evaluate/terraform/json-syntax';
import type { Document, Seat, ExpressionSite } from '../../../evaluate/terraform/value-model';
import type { Operation } from '../../../modules/tree/editor';
import { isJsonCode } from '../../../modules/tree/file-names';
import { groupBy } from '../../../support/collections';
import type { Json, JsonKey } from '../../../support/json';
import { refuse, refusedAt, type Refusal } from '../../../support/user-error';
import {
  addItem,
  addMember,
  removeItem,
  removeMembers,
  replaceCode,
  replaceText,
  setArgument,
  setEntry,
  type TextEdit,
} from '../../../syntax/hcl/edit';
import { liftedCode } from '../../../syntax/hcl/layout';
import { printKey, printValue, quote } from '../../../syntax/hcl/print';
import { codeOf, plainText } from '../../../syntax/hcl/query';
import type { Attribute, Block, Expression, HclFile, Range } from '../../../syntax/hcl/syntax';
import { applyEdits, editsFor, type JsonChange } from '../../../syntax/json/edit';
import { isDownloaded } from '../../read/files';
import { placeIn } from '../../read/terraform/documents';
import { withoutEmptyGroups } from './empty-groups';

// Changes to what is written, in either of Terraform's syntaxes.

export interface Write extends TextEdit {
  readonly file: Document;
}

export const inFile = (file: Document, edits: readonly TextEdit[]): Write[] =>
  edits.map((edit) => ({ ...edit, file }));

/** Text that a template leaves as it is. */
export const escapeTemplate = (text: string): string =>
  text.replace(/[$%]\{/g, (found) => found.charAt(0) + found);

const codeInJson = 'This is code inside a JSON string. Change it by hand.';

/** The JSON node that a range starts with. Code inside a JSON string has none. */
function findJsonNode(file: Document, start: number): Node | undefined {
  const tree = jsonTreeOf(file.text);
  const node = 'type' in tree ? findNodeAtOffset(tree, start) : undefined;
  return node?.offset === start ? node : undefined;
}

function jsonNodeAt(file: Document, start: number): Node {
  return findJsonNode(file, start) ?? refuse(placeIn(file, { start }), codeInJson);
}

export function whyDownloaded(file: Document, range: Range): Refusal | null {
  const reason = 'This is in a downloaded module, which is not edited. Change the module at its source.';
  return isDownloaded(file.path) ? refusedAt(placeIn(file, range), reason) : null;
}

/** Why an expression can be neither replaced nor added to. */
export function whyNodeIsFixed({ file, node }: ExpressionSite): Refusal | null {
  const isCode = file.syntax === 'json' && !findJsonNode(file, node.start);
  return isCode ? refusedAt(placeIn(file, node), codeInJson) : whyDownloaded(file, node);
}

function inJson(file: Document, node: Node, change: JsonChange): Write[] {
  const isPlain = change.kind === 'copy' || change.json === undefined || !isJsonCode(file.path);
  if (!isPlain && /[$%]\{/.test(JSON.stringify(change.json)))
    refuse(
      placeIn(file, { start: node.offset }),
      'Terraform would read this text as a template. Write it by hand.',
    );
  return inFile(file, editsFor(file.text, node, change));
}

export function replaceNode({ file, node }: ExpressionSite, json: Json): Write[] {
  if (file.syntax === 'json') return inJson(file, jsonNodeAt(file, node.start), { kind: 'write', json });
  return inFile(
    file,
    typeof json === 'string' ? replaceText(file, node, json) : replaceCode(file, node, printValue(json)),
  );
}

export function addTo(
  file: Document,
  collection: Expression<'tuple' | 'object'>,
  key: JsonKey,
  json: Json,
): Write[] {
  if (file.syntax === 'json')
    return inJson(file, jsonNodeAt(file, collection.start), { kind: 'put', key, json });
  return inFile(
    file,
    collection.kind === 'tuple'
      ? addMember(file, collection, printValue(json))
      : setEntry(file, collection, String(key), printValue(json)),
  );
}

function keyOf({ collection, member }: Seat): string | number {
  if (collection.kind === 'tuple') return collection.items.findIndex((item) => item === member);
  return plainText(collection.entries.find((entry) => entry === member)?.key) ?? '';
}

/** The expression in a seat. */
export function occupantOf({ collection, member }: Seat): Expression | undefined {
  if (collection.kind === 'tuple') return collection.items.find((item) => item === member);
  return collection.entries.find((entry) => entry === member)?.value;
}

export function vacate(seat: Seat): Write[] {
  const { file, collection, member } = seat;
  const key = keyOf(seat);
  if (file.syntax === 'json')
    return inJson(file, jsonNodeAt(file, collection.start), { kind: 'put', key, json: undefined });
  return inFile(
    file,
    collection.kind === 'tuple'
      ? removeMembers(file, collection, [member])
      : setEntry(file, collection, String(key), undefined),
  );
}

/** The code of a range with some edits in it, as it would stand at the margin. */
function copyOf(file: Document, range: Range, edits: readonly TextEdit[]): string {
  const edited = { ...file, text: applyEdits(file.text, edits) };
  const copy = { start: range.start, end: range.end + edited.text.length - file.text.length };
  return file.syntax === 'hcl' ? liftedCode(edited, copy) : codeOf(edited, copy);
}

/** Adds a member like the one in the seat, under `key` if it is an entry, and with `edits` made in the copy. */
export function copySeat(seat: Seat, key: string, edits: readonly TextEdit[]): Write[] {
  const { file, collection, member } = seat;
  const original = occupantOf(seat) ?? member;
  const code = copyOf(file, original, edits);
  if (file.syntax !== 'json')
    return inFile(
      file,
      addMember(file, collection, collection.kind === 'tuple' ? code : `${printKey(key)} = ${code}`),
    );
  const copies = inJson(file, jsonNodeAt(file, collection.start), { kind: 'copy', key, from: keyOf(seat) });
  return copies.map((write) => ({ ...write, text: write.text.replace(codeOf(file, original), () => code) }));
}

function bodyNodeOf(file: Document, container: Block | HclFile): Node {
  return jsonNodeAt(file, container.kind === 'block' ? container.open : file.text.search(/\{/));
}

export function addArgument(file: Document, container: Block | HclFile, key: string, json: Json): Write[] {
  if (file.syntax === 'json') return inJson(file, bodyNodeOf(file, container), { kind: 'put', key, json });
  if (printKey(key) !== key)
    refuse(placeIn(file, container), `${printKey(key)} cannot be the name of an argument.`);
  return inFile(file, setArgument(file, container, key, printValue(json)));
}

/** In JSON, the object that holds an argument or a block, and the key or index that it has there. */
function jsonHomeOf(file: Document, item: Attribute | Block): { holder: Node; key: string | number } {
  const node = jsonNodeAt(file, item.start);
  const { parent = node } = node;
  if (parent.type === 'array') return { holder: parent, key: parent.children?.indexOf(node) ?? 0 };
  return { holder: parent.parent ?? parent, key: String(node.value) };
}

export function removeWritten(file: Document, item: Attribute | Block, withComments = false): Write[] {
  if (file.syntax !== 'json') return inFile(file, removeItem(file, item, withComments));
  const { holder, key } = jsonHomeOf(file, item);
  return inJson(file, holder, { kind: 'put', key, json: undefined });
}

export function copyBlock(file: Document, block: Block, label: string): Write[] {
  if (file.syntax === 'json') {
    const { holder, key } = jsonHomeOf(file, block);
    if (typeof key === 'number')
      refuse(placeIn(file, block), 'A block in a JSON list cannot be copied. Copy it by hand.');
    return inJson(file, holder, { kind: 'copy', key: label, from: key });
  }
  const code = copyOf(
    file,
    block,
    block.labels.slice(-1).map(({ start, end }) => ({ start, end, text: quote(label) })),
  );
  return inFile(
    file,
    addItem(
      file,
      file,
      code,
      file.items.find(({ start }) => start > block.start),
    ),
  );
}

/** Two parts of a value may be written in one spot, which then cannot get two texts. */
function withoutRepeats(writes: readonly Write[]): Write[] {
  return writes
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .filter((write, index, all) => {
      const before = all[index - 1];
      if (!before || before.end <= write.start || (before.text === '' && write.text === '')) return true;
      if (before.start === write.start && before.end === write.end && before.text === write.text)
        return false;
      return refuse(
        placeIn(write.file, write),
        'Two parts of the value are written here, and they would differ.',
      );
    });
}

/** The writes are worked out when the operation runs, so that is where a refusal comes from. */
export function operation(plan: () => readonly Write[]): Operation {
  return (editor) => {
    for (const [path, writes] of groupBy(plan(), ({ file }) => file.path)) {
      const [{ file }] = writes;
      const place = placeIn(file, writes[0]);
      const downloaded = whyDownloaded(file, writes[0]);
      if (downloaded) refuse(place, downloaded.reason);
      if (editor.textOf(path) !== file.text)
        refuse(place, 'The file has changed since it was read. Try again.');
      if (file.syntax === 'hcl') editor.edit(file, withoutRepeats(writes));
      else editor.editText(path, withoutRepeats(writes), isJsonCode(path) ? withoutEmptyGroups : String);
    }
  };
}
