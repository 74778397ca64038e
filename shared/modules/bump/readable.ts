import { groupBy } from '../../support/collections';
import { folderOf, lastPartOf } from '../../support/paths';
import { rememberingEach } from '../../support/remember';
import { UserError } from '../../support/user-error';
import { positionOf } from '../../syntax/hcl/query';
import { isJsonCode, isOverrideFile, isShadowed } from '../tree/file-names';
import { type Module } from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import type { Side } from './side';

const filesByFolder = rememberingEach(({ source }: ModuleTree) =>
  groupBy(source.files, ([path]) => folderOf(path)),
);

/** The module's own files whose names pass the test, as one text with plain line ends. */
export function textOfFiles({ tree, module }: Side, isWanted: (name: string) => boolean): string {
  return (filesByFolder(tree).get(module.folder) ?? [])
    .filter(([path]) => isWanted(path))
    .map(([path, text]) => `${lastPartOf(path).toLowerCase()}\n${text.replace(/^\ufeff|\r/g, '').trimEnd()}`)
    .sort()
    .join('\n');
}

function syntaxErrorIn({ files }: Module): string | undefined {
  const file = files.find(({ problems }) => problems.length > 0);
  const problem = file?.problems[0];
  return (
    problem &&
    `${file.path} has a syntax error at line ${positionOf(file, problem.start).line}. ${problem.message}`
  );
}

/** A level worked out from a part of the code would be a guess. */
export function assertComparable(before: Side, after: Side): void {
  for (const [which, { tree, module }] of [
    ['old', before],
    ['new', after],
  ] as const) {
    const problem = tree.unreadableIn(module)[0]?.reason ?? syntaxErrorIn(module);
    if (problem) throw new UserError(`The ${which} version cannot be compared. ${problem}`);
  }
  const paths = [before, after].flatMap(({ module }) => module.files.map(({ path }) => path));
  const isOpaque = (path: string): boolean =>
    isJsonCode(path) || isOverrideFile(path) || isShadowed(path, paths);
  if (textOfFiles(before, isOpaque) !== textOfFiles(after, isOpaque))
    throw new UserError(
      `A .tf.json or override file of ${after.module.name} has changed, or one with a .tofu twin. Such files cannot be compared.`,
    );
}
