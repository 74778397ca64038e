import { editDocument } from '../../../evaluate/bicep/document';
import { Unknown } from '../../../evaluate/datum';
import type { TreeEditor } from '../../../modules/tree/editor';
import { refuse } from '../../../support/user-error';
import { firstFreeName } from '../../../support/words';
import { marginAt, printBicep, removal } from '../../../syntax/bicep/edit';
import { nodesIn, partsOfDeployable, propertyOf, valueOf } from '../../../syntax/bicep/syntax';
import { lineEndIn } from '../../../syntax/data';
import { deletion, insertAt } from '../../../syntax/hcl/edit-apply';
import { applyEdits } from '../../../syntax/json/edit';
import { matchAt, restOfLine } from '../../../syntax/json/lines';
import { duplicateItem, symbolFor } from '../arm/instance';
import type { Copy } from './copies';

// Removing and copying a resource or a module call: its declaration, or its item in the list of a loop.

function indexOf({ round, place }: Copy): number | undefined {
  if (round?.index instanceof Unknown) refuse(place, 'This is made by a loop whose list is unknown.');
  return round?.index;
}

export function removeCopy(editor: TreeEditor, copy: Copy): void {
  const index = indexOf(copy);
  if (index !== undefined) return copy.round?.list.put(editor, index, undefined);
  const {
    declaration,
    scope: { document },
  } = copy;
  editDocument(editor, document, ({ text, declarations }) => {
    const use = nodesIn(declarations.map(valueOf)).find(
      (node) => (node.kind === 'name' || node.kind === 'child') && node.name === declaration.name,
    );
    if (use)
      refuse(document.placeAt(use.start), `This still refers to ${declaration.name}. Remove it first.`);
    const { start, end } = removal(text, declaration);
    // The empty line above it goes too, or two would be left.
    const above = /\n(\r?\n)$/.exec(text.slice(0, start))?.[1] ?? '';
    return [deletion(start - above.length, end)];
  });
}

export function duplicateCopy(editor: TreeEditor, copy: Copy, label: string): void {
  const index = indexOf(copy);
  if (copy.round && index !== undefined)
    return duplicateItem(editor, copy.round.list, index, copy.ownName, label);
  const {
    declaration,
    scope: { document },
  } = copy;
  const { start, end, nameStart } = declaration;
  const name = propertyOf(partsOfDeployable(declaration).body, 'name')?.value;
  editDocument(editor, document, ({ text }) => {
    const taken = new Set(text.match(/\w+/g));
    const symbol = firstFreeName(symbolFor(label), (each) => taken.has(each));
    const renamed = [
      deletion(0, start),
      { start: nameStart, end: nameStart + declaration.name.length, text: symbol },
      ...(name ? [{ start: name.start, end: name.end, text: printBicep(label, '') }] : []),
      deletion(end, text.length),
    ];
    const below = end + matchAt(text, end, restOfLine).length;
    return [insertAt(below, lineEndIn(text) + marginAt(text, start) + applyEdits(text, renamed))];
  });
}
