import { sortedBy, unique } from '../../support/collections';
import type { JsonKey } from '../../support/json';
import { UserError } from '../../support/user-error';
import type { Operation } from '../tree/editor';
import type { Module, Resource } from '../tree/module';
import { anyKey, dotted, isItem, partsOf } from './body';
import {
  addByLifecycle,
  addByProvider,
  bodyAsObject,
  fitsLifecycle,
  keepByLifecycle,
  keepByProvider,
  type IgnoreChange,
} from './ignore-edits';
import { hasComputedPaths, ignoredByLifecycle, ignoredByProvider, unnamedLists, upToList } from './ignored';
import { azapiLineOf, azapiResourceAt, type AzapiLine } from './resource';
import type { TypeTable } from './type-table';

export function ignoredPathsOf(resource: Resource): string[] {
  return unique([...ignoredByProvider(resource), ...ignoredByLifecycle(resource)].map(({ path }) => path));
}

const fitsProvider = (step: JsonKey): boolean => !isItem(step) && step !== anyKey;

/** What can be ticked, each path followed by its children. Only 2.x reaches into lists. */
export function bodyPathsOf(module: Module, resource: Resource): string[] {
  const canBeNamed = azapiLineOf(module, resource).line === '2.x' ? fitsLifecycle : fitsProvider;
  const written = partsOf(module, resource).flatMap(({ steps }) =>
    steps.every(canBeNamed) ? dotted(steps) : [],
  );
  return sortedBy(unique([...written, ...ignoredPathsOf(resource)]), (path) =>
    path.replace(/\d+/g, (digits) => digits.padStart(6, '0')).replaceAll('.', '\0'),
  );
}

/** Each change sees the file as the one before has left it. */
function inTurn(folder: string, address: string, changes: readonly IgnoreChange[]): Operation {
  return (editor) => {
    for (const change of changes) {
      const module = editor.module(folder);
      const resource = azapiResourceAt(module, address);
      editor.edit(resource.file, change(resource, module));
    }
  };
}

/** Makes `ignore_body_changes` hold these paths, and touches nothing else. */
export function setBodyChanges(folder: string, address: string, paths: readonly string[]): Operation {
  return inTurn(folder, address, [...paths.map((path) => addByProvider(path, paths)), keepByProvider(paths)]);
}

/** Writes the form that suits the line, in place of the other form and of `all`. Other ignored arguments stay. */
export function setIgnoredPaths(
  folder: string,
  address: string,
  paths: readonly string[],
  line: AzapiLine,
  types: readonly TypeTable[],
): Operation {
  return (editor) => {
    const module = editor.module(folder);
    const resource = azapiResourceAt(module, address);
    if (line === '2.x') {
      const wanted = unique(paths);
      const conversion = wanted.length > 0 ? [bodyAsObject] : [];
      return inTurn(folder, address, [
        ...conversion,
        keepByProvider([]),
        addByLifecycle(wanted),
        keepByLifecycle(wanted),
      ])(editor);
    }
    if (hasComputedPaths(resource))
      throw new UserError(`The ignore_body_changes of ${address} is computed. Change it in the code.`);
    const reachable = unique(upToList(module, resource, paths));
    setBodyChanges(folder, address, [...reachable, ...unnamedLists(module, resource, reachable, types)])(
      editor,
    );
    inTurn(folder, address, [keepByLifecycle([])])(editor);
  };
}
