import type { TreeEditor } from '../../modules/tree/editor';
import type { Place } from '../../support/place';
import { refuse, refusedAt, UserError, type Refusal } from '../../support/user-error';
import { parseBicep } from '../../syntax/bicep/parse';
import { childrenOf, valueOf, type BicepExpression, type BicepFile } from '../../syntax/bicep/syntax';
import type { TextEdit } from '../../syntax/hcl/edit';
import { positionOf } from '../../syntax/hcl/query';

/** A Bicep file, and how to find and change a spot in it. */
export interface BicepDocument {
  readonly file: BicepFile;
  readonly placeAt: (offset: number) => Place;
  /** Why nothing in it can be changed. */
  readonly whyFixed: Refusal | null;
}

export const bicepDocument = (file: BicepFile): BicepDocument => ({
  file,
  placeAt: (offset) => ({ file: file.path, ...positionOf(file, offset) }),
  whyFixed: null,
});

/** Code that is not the user's, so that all of it counts as written at one place of theirs. */
export const borrowedDocument = (file: BicepFile, place: Place, reason: string): BicepDocument => ({
  file,
  placeAt: () => place,
  whyFixed: refusedAt(place, reason),
});

type Nodes = readonly (BicepExpression | undefined)[];

/** What stands in one version of a file where `node` stood in another. */
function counterpart(node: BicepExpression, before: Nodes, after: Nodes): BicepExpression | undefined {
  const index = before.findIndex((each) => each && each.start <= node.start && node.end <= each.end);
  const [was, is] = [before[index], after[index]];
  if (!was || is?.kind !== was.kind) return undefined;
  return was === node ? is : counterpart(node, childrenOf(was), childrenOf(is));
}

function fileNow(editor: TreeEditor, file: BicepFile): BicepFile {
  const text = editor.textOf(file.path) ?? '';
  return text === file.text ? file : parseBicep(text, file.path);
}

/** One operation may change a file several times, so `editsOf` is given the file as it is by then. */
export function editDocument(
  editor: TreeEditor,
  { file, whyFixed }: BicepDocument,
  editsOf: (now: BicepFile) => readonly TextEdit[],
): void {
  if (whyFixed) throw new UserError(whyFixed.reason, whyFixed.place);
  editor.editText(file.path, editsOf(fileNow(editor, file)), (edited) => {
    if (!parseBicep(edited, file.path).problem) return edited;
    throw new UserError(`That would break ${file.path}. Change it by hand.`);
  });
}

export function nodeNow(
  { file, placeAt }: BicepDocument,
  node: BicepExpression,
  now: BicepFile,
): BicepExpression {
  return (
    counterpart(node, file.declarations.map(valueOf), now.declarations.map(valueOf)) ??
    refuse(placeAt(node.start), 'The file has changed since it was read.')
  );
}
