import type { Document } from '../../../evaluate/terraform/value-model';
import { isJsonCode } from '../../../modules/tree/file-names';
import { refuse } from '../../../support/user-error';
import { marginOf } from '../../../syntax/hcl/blanks';
import type { TextEdit } from '../../../syntax/hcl/edit';
import { quote } from '../../../syntax/hcl/print';
import type { Expression } from '../../../syntax/hcl/syntax';
import { applyEdits } from '../../../syntax/json/edit';
import { placeIn } from '../../read/terraform/documents';
import { escapeTemplate, inFile, type Write } from './writes';

// Between the value of a stretch of text and its spelling in a string, a heredoc or a file.

type Text = Expression<'text'>;

const byHand = 'This text cannot be edited in place. Change it by hand.';

function isInQuotes({ tokens }: Document, { start }: Text): boolean {
  const open: string[] = [];
  for (const { kind, start: at } of tokens) {
    if (at >= start) break;
    if (kind === 'openQuote' || kind === 'openHeredoc') open.push(kind);
    if (kind === 'closeQuote' || kind === 'closeHeredoc') open.pop();
  }
  return open.at(-1) === 'openQuote';
}

/**
 * Outside quotes, the value is the spelling with indents and doubled signs left out. They come before
 * what they belong to, so the two are matched from the end.
 */
export function offsetInFile(file: Document, node: Text, offset: number): number | undefined {
  if (file.syntax === 'text') return offset;
  let at = node.end;
  for (let index = node.value.length - 1; index >= offset; index--) {
    at = file.text.lastIndexOf(node.value.charAt(index), at - 1);
    if (at < node.start) return undefined;
  }
  return at;
}

/** The indent that `<<-` takes from each line, as the text's last line that is not blank shows it. */
function removedIndent(file: Document, node: Text): string {
  const lineStart = node.value.trimEnd().lastIndexOf('\n') + 1;
  const at = lineStart > 0 ? offsetInFile(file, node, lineStart) : undefined;
  return at === undefined ? '' : marginOf(file.text.slice(file.text.lastIndexOf('\n', at - 1) + 1, at));
}

function spelled(file: Document, node: Text, edit: TextEdit): TextEdit {
  const [start, end] = [offsetInFile(file, node, edit.start), offsetInFile(file, node, edit.end)];
  if (start === undefined || end === undefined) return refuse(placeIn(file, node), byHand);
  if (file.syntax === 'text') return { start, end, text: edit.text };
  return { start, end, text: escapeTemplate(edit.text).replaceAll('\n', `\n${removedIndent(file, node)}`) };
}

/** Offsets are into the text's value. */
export function editText(file: Document, node: Text, edits: readonly TextEdit[]): Write[] {
  // Terraform joins letters and their accents, after which the offsets no longer fit.
  if (node.value !== node.value.normalize('NFC')) refuse(placeIn(file, node), byHand);
  if (file.syntax !== 'json' && !isInQuotes(file, node))
    return inFile(
      file,
      edits.map((edit) => spelled(file, node, edit)),
    );
  const value = applyEdits(node.value, edits);
  const code =
    file.syntax === 'json'
      ? JSON.stringify(isJsonCode(file.path) ? escapeTemplate(value) : value)
      : quote(value);
  return [{ file, start: node.start, end: node.end, text: code.slice(1, -1) }];
}
