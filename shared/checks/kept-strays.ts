import { readingsOf, type CodeSchedule } from '../code/code-schedule';
import { rootsShownInPart } from '../code/code-schedules';
import { keptIndexOf, keptKey } from '../code/read/kept';
import type { Root } from '../code/resource-instance';
import { remove, type Fix } from '../diagnostics/finding';
import { inProject } from '../diagnostics/origin';
import type { Programme } from '../programme/programme';
import type { InCodeEntry } from '../project/schema';
import { joinPath, routeBetween } from '../support/paths';
import { once } from '../support/remember';
import { nearestSpelling, sameIgnoringCase } from '../support/spelling';
import { quoted } from '../support/words';
import type { Report } from './rule';

// Each guess reads every name.
const mostGuesses = 20;

/** After a rename or a move by hand, the schedule that the entry was most likely about. */
function givingTo(entry: InCodeEntry, index: number, free: readonly CodeSchedule[], home: string): Fix[] {
  const names = free.map(({ schedule }) => schedule.name);
  const name = names.find((each) => sameIgnoringCase(each, entry.name)) ?? nearestSpelling(entry.name, names);
  const [code, other] = free.filter(({ schedule }) => schedule.name === name);
  if (!code || other) return [];
  const root = joinPath(routeBetween(home, code.root.path));
  const edits = Object.entries({ name, root, address: undefined }).map(([key, value]) => ({
    origin: inProject(keptKey, index, key),
    value,
  }));
  return [{ label: `Use it for ${name}${root === '.' ? '' : ` in ${root}`}`, edits }];
}

/** The entries of `schedulesInCode` that hold for no schedule that was read. */
export function* keptStrays({ project, inCode, isPartial }: Programme): Generator<Report> {
  const { home = '.', schedules, roots, wanted } = inCode;
  const entries = project?.file.schedulesInCode ?? [];
  if (entries.length === 0 || roots.length === 0 || wanted.length > 0) return;
  const indexes = schedules.map((code) => keptIndexOf(entries, code, home));
  const free = schedules.filter((_, at) => indexes[at] === undefined);
  const used = new Set(schedules.flatMap(readingsOf).map((code) => keptIndexOf(entries, code, home)));
  const inPart = once(() => rootsShownInPart(inCode));
  let guesses = 0;
  for (const [index, entry] of entries.entries()) {
    const isItsRoot = ({ path }: Root): boolean =>
      entry.root === undefined || joinPath(home, entry.root) === path;
    const own = roots.filter(isItsRoot);
    if (used.has(index) || (isPartial && (own.length === 0 || entry.root === undefined))) continue;
    const origin = inProject(keptKey, index);
    const lead = `patchwindow.json lists skipped runs for ${quoted(entry.name)}`;
    if (
      own.some(({ path, problems, inputs }) => problems.length > 0 || inputs.doubts || inPart().has(path))
    ) {
      const message = `${lead}, which is not among the schedules that were read. A pause may be due for it, so run the check with ${entry.environment ?? 'its var-file'} too.`;
      yield { origin, message, severity: 'info' };
      continue;
    }
    yield {
      origin,
      message: `${lead}, but no schedule in the code matches that entry, so it skips nothing. If the schedule was renamed or moved, correct the entry.`,
      fixes: [
        ...(guesses++ < mostGuesses ? givingTo(entry, index, free, home) : []),
        remove('Remove it', origin),
      ],
    };
  }
}
