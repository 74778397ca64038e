import type { JsonKey } from '../support/json';
import type { TextEdit } from './hcl/edit';
import type { Range } from './hcl/syntax';
import type { JsonChange } from './json/edit';

/** A value as it is written in JSON, YAML or CSV. */
export interface DataNode extends Range {
  /** What Terraform reads there, if it is a scalar of either type. */
  readonly spelling: 'string' | 'number' | undefined;
  /** Where its text starts, after any quote. */
  readonly textStart: number;
  /** The list or object that has it, and its place there. */
  readonly home: { readonly holder: DataNode; readonly key: JsonKey } | undefined;
  /** In order of their offsets. A sentence in their place says why the format cannot hold that. */
  readonly editsFor: (change: JsonChange) => readonly TextEdit[] | string;
}

export const lineStartOf = (text: string, offset: number): number =>
  offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;

/** The offset after the line's end. */
export const nextLineOf = (text: string, offset: number): number =>
  text.indexOf('\n', offset) + 1 || text.length;

export const lineEndIn = (text: string): string => (text.includes('\r\n') ? '\r\n' : '\n');

export const lineNumberAt = (text: string, offset: number): number =>
  text.slice(0, offset).split('\n').length;
