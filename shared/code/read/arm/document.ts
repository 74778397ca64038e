import type { Node } from 'jsonc-parser';
import { writeByParts } from '../../../evaluate/arm/assign';
import { Members, type Content, type NamedValue, type TemplateValue } from '../../../evaluate/arm/value';
import type { TreeEditor } from '../../../modules/tree/editor';
import type { JsonPath } from '../../../support/json';
import type { Place } from '../../../support/place';
import { once } from '../../../support/remember';
import { refuse, refusedAt, UserError, type Refusal } from '../../../support/user-error';
import { editsFor, nodeAt, type JsonChange } from '../../../syntax/json/edit';
import type { JsonSource } from '../../../syntax/json/source';
import { parseTemplateText, stringOf } from '../../../syntax/json/template-text';
import type { ReadProblem } from '../../resource-instance';

/** JSON text, and how to find and change a spot in it. */
export interface JsonDocument {
  readonly source: JsonSource;
  readonly placeAt: (offset: number) => Place;
  readonly change: (editor: TreeEditor, node: Node, path: JsonPath, change: JsonChange) => void;
  /** Without it, every node can be changed. */
  readonly whyFixed?: (node: Node) => Refusal | null;
  /** The value of a node whose text does not tell it all. */
  readonly special?: (node: Node, plain: TemplateValue) => TemplateValue;
  /** Only a file of its own can be read again half-way through an edit, and so take several changes. */
  readonly reread?: (editor: TreeEditor) => JsonDocument;
}

function contentAt(document: JsonDocument, node: Node, path: JsonPath): Content {
  const { text } = document.source;
  const children = node.children ?? [];
  if (node.type === 'array') return children.map((item, index) => valueAt(document, item, [...path, index]));
  if (node.type === 'string') return stringOf(text, node);
  if (node.type === 'number') return Number(node.value);
  if (node.type !== 'object') return node.type === 'null' ? null : node.value === true;
  return new Members(
    children.flatMap(({ children: [name, value] = [] }): NamedValue[] => {
      if (!name || !value) return [];
      const key = stringOf(text, name);
      return [[key, valueAt(document, value, [...path, key])]];
    }),
  );
}

function valueAt(document: JsonDocument, node: Node, path: JsonPath): TemplateValue {
  const value: TemplateValue = {
    content: once(() => contentAt(document, node, path)),
    place: () => document.placeAt(node.offset),
    write(editor, json) {
      if (!document.reread || !writeByParts(editor, value, json))
        document.change(editor, node, path, { kind: 'write', json });
    },
    put: (editor, key, json) => document.change(editor, node, path, { kind: 'put', key, json }),
    whyFixed: () => document.whyFixed?.(node) ?? null,
    copy(editor, from, key) {
      if (!document.reread) return undefined;
      document.change(editor, node, path, { kind: 'copy', from, key });
      const edited = document.reread(editor);
      const copy = nodeAt(edited.source.root, [...path, key]);
      return copy && valueAt(edited, copy, [...path, key]);
    },
  };
  return document.special?.(node, value) ?? value;
}

export type Opened = { readonly value: TemplateValue } | { readonly problem: ReadProblem };

/** The values as they are written, with no expression worked out. */
export function openDocument(document: JsonDocument): Opened {
  const { root, problem } = document.source;
  if (root && !problem) return { value: valueAt(document, root, []) };
  const message = problem?.isLimit
    ? `This was not read. ${problem.cause}`
    : `This is not valid JSON, so it was not read: ${problem?.cause ?? 'it is empty'}.`;
  return { problem: { message, place: document.placeAt(problem?.offset ?? 0) } };
}

export function fileDocument(file: string, text: string): JsonDocument {
  const source = parseTemplateText(text);
  const reread = (editor: TreeEditor): JsonDocument => fileDocument(file, editor.textOf(file) ?? '');
  const placeAt = (offset: number): Place => {
    const { line, column } = source.positionAt(offset);
    return {
      file,
      line,
      column: line === 1 && offset > 0 && text.startsWith('\ufeff') ? column - 1 : column,
    };
  };
  return {
    source,
    placeAt,
    reread,
    change(editor, node, path, change) {
      const now = editor.textOf(file) === text ? source : reread(editor).source;
      const target = nodeAt(now.root, path);
      const isTaken = change.kind === 'put' && change.json !== undefined && nodeAt(target, [change.key]);
      if (!target || now.problem || isTaken)
        refuse(placeAt(node.offset), 'The file has changed since it was read.');
      editor.editText(file, editsFor(now.text, target, change), (edited) => {
        if (!parseTemplateText(edited).problem) return edited;
        throw new UserError(`That would break ${file}. Change it by hand.`);
      });
    },
  };
}

export function readOnly(document: JsonDocument, reason: string): JsonDocument {
  return {
    ...document,
    change: (_editor, node) => refuse(document.placeAt(node.offset), reason),
    whyFixed: (node) => refusedAt(document.placeAt(node.offset), reason),
  };
}
