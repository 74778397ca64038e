import { entriesOf } from '../../evaluate/arm/value';
import { changedKeys } from '../../support/collections';
import { folderOf, lastPartOf } from '../../support/paths';
import { isCandidate } from './arm/file-kinds';
import { kindAt, openAt } from './arm/open';
import { parametersIn } from './arm/parameter-files';
import { bicepAt, filesNamedIn } from './bicep/files';
import { varFileAt } from './environments/var-files';
import { isCodePath, isVarFile, manifestName, type Snapshot } from './files';
import { configurationAt, localCalleesOf } from './terraform/library';

/** All that a file says about which roots and environments there are. */
function outlineOf(snapshot: Snapshot, path: string): unknown {
  if (snapshot.listing.code.get(folderOf(path))?.includes(path)) {
    const module = configurationAt(snapshot, folderOf(path));
    return (
      module && [
        localCalleesOf(module),
        [...module.declared.keys()].filter((name) => name.startsWith('var.')),
      ]
    );
  }
  if (isVarFile(path)) {
    const { values, isBroken } = varFileAt(snapshot, path);
    return [isBroken, ...values.keys()];
  }
  const bicep = bicepAt(snapshot, path)?.file;
  if (bicep)
    return [
      bicep.problem,
      filesNamedIn(bicep),
      bicep.using,
      bicep.declarations.filter(({ kind }) => kind === 'param').map(({ name }) => name),
    ];
  if (!isCandidate(path) || lastPartOf(path) === manifestName)
    return isCodePath(path) && snapshot.files.get(path);
  const kind = kindAt(snapshot, path);
  const file = kind === 'template' || kind === 'parameters' ? openAt(snapshot, path) : undefined;
  return [kind, file && 'value' in file && entriesOf(parametersIn(file.value)).map(([name]) => name)];
}

/** Whether an edit has left the roots and environments as they were. Any change to a `decisive` file may not have. */
export function haveOneOutline(before: Snapshot, after: Snapshot, decisive: ReadonlySet<string>): boolean {
  if (before.listing !== after.listing || before.files.size !== after.files.size) return false;
  const isAlike = (path: string): boolean =>
    !decisive.has(path) && JSON.stringify(outlineOf(before, path)) === JSON.stringify(outlineOf(after, path));
  return changedKeys(before.files, after.files).every(isAlike);
}
