import { readingsOf, type CodeSchedule } from '../../code/code-schedule';
import { listedOnce } from '../../code/read/environments/listed-once';
import { snapshotOf } from '../../code/read/files';
import type { Root } from '../../code/resource-instance';
import { treeFor } from '../../modules/tree/editor';
import type { Source } from '../../modules/tree/tree';
import { groupBy } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { workspaceOf, type Workspace } from '../workspace';

export const withSchedules = (
  { contents, source, inCode }: Workspace,
  schedules: readonly CodeSchedule[],
): Workspace => workspaceOf(contents, { source, inCode: { ...inCode, schedules } });

/** A comparison with this one leaves out the environments that a flag or the project file leaves out. */
export const withChosenEnvironments = (workspace: Workspace): Workspace =>
  withSchedules(workspace, workspace.inCode.schedules.flatMap(readingsOf));

const environmentsIn = (code: CodeSchedule): string =>
  readingsOf(code)
    .map(({ root }) => root.environment)
    .join('\n');
const merged = rememberingEach(({ inCode }: Workspace) => listedOnce(inCode).schedules);

function isCalledIn(source: Source, folder: string): boolean {
  const tree = treeFor(source);
  const module = tree.at(folder);
  return module !== undefined && tree.usesOf(module).length > 0;
}

/** A module that loses its last call, or has yet to get its first, looks like a root. Nothing deploys it. */
function withoutUncalledModules(side: Workspace, other: Workspace): Workspace {
  const roots = new Set(other.inCode.roots.map(({ path }) => path));
  const { code } = snapshotOf(other.source).listing;
  const isAsThere = (path: string): boolean => side.source.files.get(path) === other.source.files.get(path);
  const isDeployed = ({ path }: Root): boolean =>
    roots.has(path) || !code.get(path)?.every(isAsThere) || !isCalledIn(other.source, path);
  const { contents, source, inCode } = side;
  if (inCode.roots.every(isDeployed)) return side;
  const isOfDeployed = ({ root }: { readonly root: Root }): boolean => isDeployed(root);
  return workspaceOf(contents, {
    source,
    inCode: {
      ...inCode,
      roots: inCode.roots.filter(isDeployed),
      schedules: inCode.schedules.filter(isOfDeployed),
      unjoined: inCode.unjoined.filter(isOfDeployed),
    },
  });
}

/**
 * Both sides in every environment. A schedule that reads the same in several is compared once, unless the other
 * side tells those environments apart.
 */
export function inEveryEnvironment(before: Workspace, after: Workspace): [Workspace, Workspace] {
  const [first, second] = [before.everyEnvironment(), after.everyEnvironment()];
  const [older, newer] = [withoutUncalledModules(first, second), withoutUncalledModules(second, first)];
  const alignedWith = (other: Workspace, side: Workspace): Workspace => {
    if (!side.inCode.roots.some(({ isOneOfSeveral }) => isOneOfSeveral)) return side;
    const partners = groupBy(merged(other), ({ resource }) => resource.address);
    const staysOne = (code: CodeSchedule): boolean => {
      const same = partners.get(code.resource.address);
      return (
        !same || same.length === 1 || same.some((partner) => environmentsIn(partner) === environmentsIn(code))
      );
    };
    return withSchedules(
      side,
      merged(side).flatMap((code) => (staysOne(code) ? code : readingsOf(code))),
    );
  };
  return [alignedWith(newer, older), alignedWith(older, newer)];
}
