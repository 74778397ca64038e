import type { Node } from 'jsonc-parser';
import { fromGiven, type Given } from '../../../evaluate/arm/given';
import {
  fillGaps,
  gap,
  singleChanges,
  unknownsOf,
  withGaps,
  type TextPart,
} from '../../../evaluate/arm/text';
import { unknownAt, type TemplateValue } from '../../../evaluate/arm/value';
import { Unknown } from '../../../evaluate/datum';
import { unknownIn } from '../../../evaluate/datum-paths';
import type { TreeEditor, Operation } from '../../../modules/tree/editor';
import { lastIndexUpTo } from '../../../support/collections';
import type { Place } from '../../../support/place';
import { refuse, refusedAt, unlessAnyIsFree, type Refusal } from '../../../support/user-error';
import { hasWords } from '../../../support/words';
import type { TextEdit } from '../../../syntax/hcl/edit';
import type { Range } from '../../../syntax/hcl/syntax';
import { editsFor } from '../../../syntax/json/edit';
import { endOf } from '../../../syntax/json/source';
import { parseTemplateText, stringOf } from '../../../syntax/json/template-text';
import { stringsAndComments } from '../../../syntax/json/tokens';
import { openDocument, type Opened } from './document';

/** A stretch of the text of a template that Terraform puts together. */
export type Piece =
  /** Written out, in a heredoc or a file. Offsets are into `text`, and the caller escapes what is put in. */
  | {
      readonly kind: 'text';
      readonly text: string;
      readonly placeAt: (offset: number) => Place;
      readonly edit: (edits: readonly TextEdit[]) => Operation;
      readonly whyFixed: (range: Range) => Refusal | null;
    }
  /** `${…}`, inside a string or not: a string, number or boolean, or an Unknown, whose `parts` are used. */
  | ({ readonly kind: 'hole' } & Given)
  /** `${jsonencode(…)}`, with the value before it is encoded. A template made by `jsonencode` is one such piece. */
  | ({ readonly kind: 'json' } & Given);

interface Span {
  readonly piece: Piece;
  readonly start: number;
  readonly end: number;
  readonly text: string;
  readonly unknowns: readonly Unknown[];
}

function partOf(piece: Piece): TextPart {
  if (piece.kind === 'text') return piece.text;
  const { value } = piece;
  if (piece.kind === 'hole' && value instanceof Unknown) return value;
  if (piece.kind === 'hole' && typeof value !== 'object') return String(value);
  const { reason, place, cause } =
    unknownIn(value) ?? unknownAt(piece.placeOf([]), 'Terraform puts something here that is not plain text.');
  return new Unknown(reason, place, cause);
}

function spansOf(pieces: readonly Piece[]): Span[] {
  let end = 0;
  return pieces.map((piece) => {
    const part = partOf(piece);
    const text = withGaps(part);
    return { piece, text, start: end, end: (end += text.length), unknowns: unknownsOf(part) };
  });
}

function holeValue(
  old: Given['value'],
  text: string,
  isQuoted: boolean,
): string | number | boolean | undefined {
  const isTyped =
    typeof old === 'number' || typeof old === 'boolean' || (old instanceof Unknown && !isQuoted);
  // Terraform does not escape what it puts in, so only text that needs no escape is sure to mean the same.
  if (!isTyped) return /["\\]/.test(text) ? undefined : text;
  if (text === 'true' || text === 'false') return text === 'true';
  return String(Number(text)) === text ? Number(text) : undefined;
}

const putTogether = 'Terraform puts this together from several values. Change it by hand.';

class Embedded {
  private readonly spans: readonly Span[];
  private readonly text: string;
  readonly source;

  constructor(
    pieces: readonly Piece[],
    private readonly place: Place,
  ) {
    this.spans = spansOf(pieces);
    this.text = this.spans.map(({ text }) => text).join('');
    // Outside a string, a digit holds the place of what is unknown.
    const gaps = new RegExp(`${stringsAndComments.source}|${gap}`, 'g');
    this.source = parseTemplateText(this.text.replace(gaps, (token) => (token === gap ? '1' : token)));
  }

  private indexAt(offset: number): number {
    return lastIndexUpTo(this.spans, ({ start }) => start, offset);
  }

  private within(start: number, end: number): Span[] {
    return this.spans.slice(this.indexAt(start), this.indexAt(end - 1) + 1);
  }

  readonly placeAt = (offset: number): Place => {
    const span = this.spans[this.indexAt(offset)];
    if (!span) return this.place;
    return span.piece.kind === 'text' ? span.piece.placeAt(offset - span.start) : span.piece.placeOf([]);
  };

  readonly special = (node: Node, plain: TemplateValue): TemplateValue => {
    if (node.children) return plain;
    const spans = this.within(node.offset, endOf(node));
    const holes = spans.flatMap(({ piece }) => (piece.kind === 'text' ? [] : [piece]));
    const [hole] = holes;
    if (!hole) return plain;
    if (hole.kind === 'json' && spans.length === 1) return fromGiven(hole);
    const gapsIn = (start: number, end: number): number => this.text.slice(start, end).split(gap).length - 1;
    const skipped = gapsIn(spans[0]?.start ?? 0, node.offset);
    const unknowns = spans
      .flatMap((span) => span.unknowns)
      .slice(skipped, skipped + gapsIn(node.offset, endOf(node)));
    const place = holes.length === 1 ? () => hole.placeOf([]) : plain.place;
    if (unknowns.length === 0) return { ...plain, place };
    const text =
      node.type === 'string' ? stringOf(this.text, node) : this.text.slice(node.offset, endOf(node));
    const content = fillGaps(text, unknowns);
    return { ...plain, place, content: () => content };
  };

  private replaceScalar(editor: TreeEditor, node: Node, edit: TextEdit): boolean {
    const parts = this.within(edit.start, edit.end).map((span) => {
      const [start, end] = [Math.max(edit.start, span.start), Math.min(edit.end, span.end)];
      return { span, start: start - span.start, end: end - span.start, text: this.text.slice(start, end) };
    });
    const changes = singleChanges(parts, edit.text);
    const change = changes.find(({ part }) => part.span.piece.kind !== 'text') ?? changes[0];
    if (!change) return false;
    const { span, start, end } = change.part;
    if (span.piece.kind === 'text') span.piece.edit([{ start, end, text: change.text }])(editor);
    else {
      const text = span.text.slice(0, start) + change.text + span.text.slice(end);
      const value = text.includes(gap)
        ? undefined
        : holeValue(span.piece.value, text, node.type === 'string');
      if (value === undefined) return false;
      span.piece.assign([], value)(editor);
    }
    return true;
  }

  /** Edits are made only if they all fall in one stretch of written text. */
  private editText(editor: TreeEditor, edits: readonly TextEdit[]): boolean {
    const span = this.spans.find(
      ({ piece, start, end }) =>
        piece.kind === 'text' && edits.every((edit) => start <= edit.start && edit.end <= end),
    );
    if (span?.piece.kind !== 'text') return false;
    span.piece.edit(
      edits.map(({ start, end, text }) => ({ start: start - span.start, end: end - span.start, text })),
    )(editor);
    return true;
  }

  private whyFixed(node: Node): Refusal | null {
    const spans = this.within(node.offset, endOf(node));
    const answers = spans.flatMap(({ piece, start, text }) => {
      if (piece.kind !== 'text') return node.children ? [] : [piece.whyFixed([])];
      const range = {
        start: Math.max(0, node.offset - start),
        end: Math.min(text.length, endOf(node) - start),
      };
      // The quotes around a value that Terraform puts in, and a zero that pads it, give no other value.
      const counts =
        node.children ||
        spans.length === 1 ||
        hasWords(text.slice(range.start, range.end).replace(/(?<!\d)0$/, ''));
      return counts ? [piece.whyFixed(range)] : [];
    });
    return unlessAnyIsFree(answers, () => refusedAt(this.placeAt(node.offset), putTogether));
  }

  open(): Opened {
    const { source, placeAt, special } = this;
    const { problem } = source;
    const culprit =
      problem && this.spans.findLast(({ start, unknowns }) => start <= problem.offset && unknowns.length > 0);
    // What is unknown may itself hold the punctuation that seems to be missing.
    if (culprit && this.text.slice(culprit.end, problem.offset).trim() === '') {
      const message = `This template was not read, because a part of it is unknown. ${culprit.unknowns[0]?.reason}`;
      return { problem: { message, place: placeAt(culprit.start) } };
    }
    return openDocument({
      source,
      placeAt,
      special,
      whyFixed: (node) => this.whyFixed(node),
      change: (editor, node, _path, change) => {
        const edits = editsFor(this.text, node, change);
        const [edit] = edits;
        const isScalar = change.kind === 'write' && !node.children;
        if (edit && !(isScalar ? this.replaceScalar(editor, node, edit) : this.editText(editor, edits)))
          refuse(placeAt(node.offset), putTogether);
      },
    });
  }
}

export const openPieces = (pieces: readonly Piece[], place: Place): Opened =>
  new Embedded(pieces, place).open();
