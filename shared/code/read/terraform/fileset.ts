import { NotKnown } from '../../../evaluate/terraform/failure';
import { compilePattern } from '../../../evaluate/terraform/functions/patterns';
import { downloadFolders } from '../../../modules/tree/tree';
import { unique } from '../../../support/collections';
import { joinPath } from '../../../support/paths';
import type { Budget } from '../../../syntax/budget';
import { asFolder } from '../files';
import type { Documents } from './documents';

const wildcards = new Map([
  ['*', '.*'],
  ['?', '.'],
  ['{', '(?:'],
  ['}', ')'],
  ['[', '['],
]);

function asRegex(step: string): string {
  let depth = 0;
  return step.replace(/\[[^\]]+\]|\\?[^]/g, (piece) => {
    depth += Number(piece === '{') - Number(piece === '}');
    if (piece === ',' && depth > 0) return '|';
    return (
      wildcards.get(piece) ??
      (piece.startsWith('[') ? piece : piece.slice(-1).replace(/[!-/:-@[-`{-~]/, '\\$&'))
    );
  });
}

/** They hold nothing of the user's, and may not be read. */
const isPassedOver = (name: string): boolean => ['.git', ...downloadFolders].map(asFolder).includes(name);

/** The paths from `folder` of the files that match, as `fileset` finds them. */
export function filesMatching(
  folder: string,
  pattern: string,
  documents: Documents,
  budget: Budget,
): string[] {
  const unlisted: string[] = [];
  const matching = (route: string, [step = '', ...rest]: readonly string[]): string[] => {
    if (rest.length > 0 && !/[*?[{\\]/.test(step)) return matching(joinPath(route, step), rest);
    const names = documents.files.namesIn(joinPath(folder, route));
    // The other folders are still asked for, so that the host fetches them all at once.
    if (!names) unlisted.push(joinPath(folder, route));
    budget.spend(1 + (names?.length ?? 0));
    const inner = (names ?? [])
      .filter((name) => name.endsWith('/') && !isPassedOver(name))
      .map((name) => name.slice(0, -1));
    if (step === '**')
      return [
        ...matching(route, rest.length > 0 ? rest : ['*']),
        ...inner.flatMap((name) => matching(joinPath(route, name), [step, ...rest])),
      ];
    const regex = compilePattern(`(?s)${asRegex(step)}`, budget);
    const candidates = rest.length > 0 ? inner : (names ?? []).filter((name) => !name.endsWith('/'));
    const found = candidates.filter((name) => regex.matches(name)).map((name) => joinPath(route, name));
    return rest.length > 0 ? found.flatMap((each) => matching(each, rest)) : found;
  };
  const found = matching('.', pattern.split('/'));
  if (unlisted[0] !== undefined) throw new NotKnown(documents.whyMissing(asFolder(unlisted[0])));
  return unique(found);
}
