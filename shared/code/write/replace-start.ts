import type { Placed } from '../../modules/tree/module';
import { replaceCode, type TextEdit } from '../../syntax/hcl/edit';
import { quote } from '../../syntax/hcl/print';
import { allAttributesOf, codeOf, descendantsOf } from '../../syntax/hcl/query';
import type { Expression } from '../../syntax/hcl/syntax';
import type { ResourceInstance } from '../resource-instance';
import { blockOf, valuesNamed } from './blocks';
import type { Revision, EditedSchedule } from './revision';

// The one edit that replaces an expression: a date takes the place of a start that comes from the clock.

function blockAround(revision: Revision, resource: ResourceInstance | null): Placed | undefined {
  return resource ? (blockOf(revision, resource) ?? blockAround(revision, resource.parent)) : undefined;
}

/** The strings after `"key":` in a heredoc. A quote inside `${…}` is code, and ends none of them. */
function inHeredocs({ file }: Placed, nodes: readonly Expression[], key: string, text: string): TextEdit[] {
  const stretches = nodes.filter(({ kind }) => kind === 'text');
  const offsetsAfter = (pattern: RegExp): number[] =>
    stretches.flatMap((node) =>
      Array.from(codeOf(file, node).matchAll(pattern), (match) => node.start + match.index + match[0].length),
    );
  const quotes = offsetsAfter(/"/g);
  return offsetsAfter(new RegExp(`"${key}"\\s*:\\s*"`, 'gi')).flatMap((start) => {
    const end = quotes.find((offset) => offset > start);
    return end === undefined ? [] : [{ start, end: end - 1, text }];
  });
}

/** For each argument, entry or JSON member of this name in the block, the edits that give it the text. */
function replacements(placed: Placed, key: string, text: string): TextEdit[][] {
  const nodes = allAttributesOf(placed.block).flatMap(({ value }) => descendantsOf(value));
  return [
    ...valuesNamed(placed, key).map((value) => replaceCode(placed.file, value, quote(text))),
    ...inHeredocs(placed, nodes, key, text).map((edit) => [edit]),
  ];
}

/** Writes the text in the schedule's own resource, whatever is there now. */
export function overwriteStart({ revision, body, layout }: EditedSchedule, text: string): void {
  const placed = blockAround(revision, body.resource);
  const [edits, ...others] = placed ? replacements(placed, String(layout.start.at(-1)), text) : [];
  if (placed && edits && others.length === 0)
    return revision.perform((editor) => editor.edit(placed.file, edits));
  body.set(layout.start, undefined);
  body.set(layout.start, text);
}
