import { readingsOf, type CodeSchedule } from '../../code/code-schedule';
import { listedOnce } from '../../code/read/environments/listed-once';
import { groupBy } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { workspaceOf, type Workspace } from '../workspace';

const withSchedules = (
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

/**
 * Both sides in every environment. A schedule that reads the same in several is compared once, unless the other
 * side tells those environments apart.
 */
export function inEveryEnvironment(before: Workspace, after: Workspace): [Workspace, Workspace] {
  const [older, newer] = [before.everyEnvironment(), after.everyEnvironment()];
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
