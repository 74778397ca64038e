import type { RootInputs } from '../../resource-instance';

/** Why a variable is unknown, if a file sets it of which nothing says whether it is deployed too. */
export function doubtAbout(
  name: string,
  { doubts }: RootInputs,
): { path: string; reason: string } | undefined {
  const path = doubts && Object.hasOwn(doubts, name) ? doubts[name] : undefined;
  if (path === undefined) return undefined;
  const reason = `${path} sets ${name}, and may be deployed together with the other inputs. Give all the files of one environment with --var-file, or combine them under roots in patchwindow.json.`;
  return { path, reason };
}

/** The `doubts` that some files raise about all that the inputs leave open. */
export function doubtsFrom(
  paths: readonly string[],
  namesIn: (path: string) => Iterable<string>,
  isSettled: (name: string) => boolean = () => false,
): Pick<RootInputs, 'doubts'> {
  const entries = paths.flatMap((path) =>
    [...namesIn(path)].flatMap((name) => (isSettled(name) ? [] : [[name, path] as const])),
  );
  return entries.length > 0 ? { doubts: Object.fromEntries(entries) } : {};
}
