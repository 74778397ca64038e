import type { InCodeEntry, ProjectFile } from '../../project/schema';
import { withoutDateEnding } from '../../schedule/extra-runs';
import { groupBy } from '../../support/collections';
import { joinPath, routeBetween } from '../../support/paths';
import { rememberingEach } from '../../support/remember';
import type { CodeSchedule } from '../code-schedule';

// Which entry of `schedulesInCode` is about which schedule. `home` is the project file's folder.

export const keptKey = 'schedulesInCode' satisfies keyof ProjectFile;

const byName = rememberingEach((entries: readonly InCodeEntry[]) =>
  groupBy(entries.entries(), ([, { name }]) => name.toLowerCase()),
);

/** Its environment as the project file spells it. */
export function keptEnvironmentOf(
  { root: { environment, inputs } }: CodeSchedule,
  home: string,
): string | undefined {
  return environment !== undefined && inputs.varFiles.includes(environment)
    ? joinPath(routeBetween(home, environment))
    : environment;
}

/** The keys of `ringOf` that can be about it, the most exact first. An extra run shares its schedule's. */
export function ringKeysOf(code: CodeSchedule, home: string): string[] {
  const names = [code.schedule.name, withoutDateEnding(code.schedule.name)];
  const environment = keptEnvironmentOf(code, home);
  return environment === undefined ? names : [...names.map((name) => `${environment}:${name}`), ...names];
}

export function isAbout(
  entry: InCodeEntry,
  { schedule, root, resource }: CodeSchedule,
  home: string,
): boolean {
  return (
    entry.name.toLowerCase() === schedule.name.toLowerCase() &&
    (entry.root === undefined || joinPath(home, entry.root) === root.path) &&
    (entry.address === undefined || entry.address === resource.address) &&
    (entry.environment === undefined ||
      entry.environment === root.environment ||
      root.varFiles.includes(joinPath(home, entry.environment)))
  );
}

const precisionOf = ({ root, address, environment }: InCodeEntry): number =>
  [root, address, environment].filter((each) => each !== undefined).length;

/** The position of the entry that names the schedule most exactly. */
export function keptIndexOf(
  entries: readonly InCodeEntry[] | undefined,
  code: CodeSchedule,
  home: string,
): number | undefined {
  const named = (entries && byName(entries).get(code.schedule.name.toLowerCase())) ?? [];
  const fitting = named.filter(([, entry]) => isAbout(entry, code, home));
  return fitting.sort(([, a], [, b]) => precisionOf(b) - precisionOf(a))[0]?.[0];
}
