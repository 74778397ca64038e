import { refuse, refusedAt } from '../../../support/user-error';
import { isDeployable } from '../../../syntax/bicep/syntax';
import type { ResourceInstance } from '../../resource-instance';
import type { CodeFiles } from '../files';
import type { BicepBuild } from './build';
import { bicepAt, filesBehind, isRemote } from './files';
import { chanceOfCall } from './survey';

const reason = 'The code of this module is not here.';

/** The calls behind a root whose modules are not restored, show no sign of patching, and could hold anything. */
export function unseenCallsIn(
  files: CodeFiles,
  root: string,
  restored: BicepBuild['modules'] = {},
): ResourceInstance[] {
  return filesBehind(files, root).flatMap((path) => {
    const document = bicepAt(files, path);
    if (!document) return [];
    const { file } = document;
    return file.declarations
      .filter(isDeployable)
      .filter(({ kind, source }) => kind === 'module' && isRemote(source) && !(source in restored))
      .filter((call) => chanceOfCall(files, file, call) === 'possible')
      .map(({ name, source, nameStart, start, end }): ResourceInstance => {
        const place = document.placeAt(nameStart);
        const fixed = (): never => refuse(place, reason);
        return {
          kind: 'module',
          type: source,
          address: path === root ? name : `${name} in ${path}`,
          parent: null,
          // It is enough to tell that the call has changed.
          body: { code: file.text.slice(start, end).replace(/\s+/g, ' ') },
          doubt: null,
          ignoredChanges: [],
          placeOf: () => place,
          assign: () => fixed,
          whyFixed: () => refusedAt(place, reason),
          remove: () => fixed,
          duplicate: () => fixed,
        };
      });
  });
}
