import { rememberingEach } from '../../support/remember';
import { UserError } from '../../support/user-error';
import { formatHcl, isFormatted } from './format';
import { lineEndOf } from './layout';
import { parsedOnce } from './parsed-once';
import { positionOf } from './query';
import type { HclFile, Range } from './syntax';

/** The optional fields let edits that know nothing of each other be applied together. */
export interface TextEdit extends Range {
  readonly text: string;
  /** It only makes room, so it is made once however many edits ask for it. */
  readonly once?: true;
  /** Goes before it, if it is not the first to be added at its place. */
  readonly separator?: string;
  /** It removes whole lines, and with them a blank line that no longer separates anything. */
  readonly wholeLines?: true;
}

export const insertAt = (offset: number, text: string): TextEdit => ({ start: offset, end: offset, text });
export const deletion = (start: number, end: number): TextEdit => ({ start, end, text: '' });

function inOrder(edits: readonly TextEdit[]): TextEdit[] {
  const made = new Set<string>();
  const filled = new Set<number>();
  return edits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .flatMap((edit) => {
      if (edit.once) {
        const key = `${edit.start} ${edit.end} ${edit.text}`;
        if (made.has(key)) return [];
        made.add(key);
      }
      if (edit.separator === undefined) return [edit];
      const text = filled.has(edit.start) ? edit.separator + edit.text : edit.text;
      filled.add(edit.start);
      return [{ ...edit, text }];
    });
}

/** The edited text, cut wherever whole lines went. */
function editedPieces(file: HclFile, edits: readonly TextEdit[], from: number): string[] {
  const lineEnd = lineEndOf(file);
  const pieces: string[] = [];
  let piece = '';
  let done = from;
  for (const edit of inOrder(edits)) {
    if (Math.max(edit.start, from) < done && edit.text !== '')
      throw new Error(`Edits overlap in ${file.path}`);
    piece += file.text.slice(done, Math.max(done, edit.start)) + edit.text.replace(/\r?\n/g, lineEnd);
    if (edit.wholeLines && edit.start >= done) {
      pieces.push(piece);
      piece = '';
    }
    done = Math.max(done, edit.end);
  }
  return [...pieces, piece + file.text.slice(done)];
}

/** One blank line goes where two would meet, or where one would be left at the edge of its brackets. */
function joinPieces(pieces: readonly string[]): string {
  const lines: string[] = [];
  for (const [index, piece] of pieces.entries()) {
    if (piece === '' && index < pieces.length - 1) continue;
    const added = piece.split(/(?<=\n)/);
    const above = lines.at(-1)?.trim() ?? '{';
    const below = added[0]?.trim() ?? '';
    if (index > 0 && above === '' && /^([}\]]|$)/.test(below)) lines.pop();
    else if (index > 0 && below === '' && /[{[]$/.test(above)) added.shift();
    for (const line of added) lines.push(line);
  }
  return lines.join('');
}

/** The text, cut at the blank lines between its top-level items. Each part is laid out by itself. */
function sectionsOf({ text, items, problems }: HclFile): string[] {
  const cuts = (problems.length > 0 ? [] : items).flatMap(({ end }) => {
    const [blank] = /^\r?\n\r?\n/.exec(text.slice(end, end + 4)) ?? [];
    return blank ? end + blank.length : [];
  });
  return [0, ...cuts].map((start, index) => text.slice(start, cuts[index]));
}

const isLaidOut = rememberingEach((file: HclFile) => sectionsOf(file).every(isFormatted));

/** Only the parts that differ are laid out again, since the tokens of a large file take much time and memory. */
function laidOutLike(original: HclFile, edited: HclFile): HclFile {
  if (!isLaidOut(original)) return edited;
  const untouched = new Set(sectionsOf(original));
  const sections = sectionsOf(edited).map((section) =>
    untouched.has(section) ? section : formatHcl(section),
  );
  return parsedOnce(sections.join(''), edited.path);
}

/**
 * The file after the edits, with its own line ends. One that was formatted is formatted again; in any
 * other, nothing else moves. Deletions may overlap. Edits that would break the syntax are refused.
 */
export function applyTextEdits(file: HclFile, edits: readonly TextEdit[]): HclFile {
  if (edits.length === 0) return file;
  const mark = file.text.startsWith('\ufeff') ? '\ufeff' : '';
  const text = mark + joinPieces(editedPieces(file, edits, mark.length));
  const edited = laidOutLike(file, parsedOnce(text, file.path));
  const problem =
    edited.problems.find(({ message }) => !file.problems.some((old) => old.message === message)) ??
    edited.problems[0];
  if (problem && edited.problems.length > file.problems.length)
    throw new UserError(
      `That would break ${file.path} at line ${positionOf(edited, problem.start).line}. ${problem.message}`,
    );
  return edited;
}
