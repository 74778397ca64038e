import { unique } from '../../../support/collections';
import { limits, refuseMoreThan } from '../../../support/limits';
import type { SavedList } from '../../../support/saved-list';
import { UserError, withContext } from '../../../support/user-error';
import { quoted, someInWords } from '../../../support/words';
import type { ListedMachine } from '../machine';
import { entriesInTables } from './csv';
import { machineIn, machineTypeIn, systemIn, type ListRow } from './facts';
import { entriesInJson } from './json';
import { eachOnce } from './repeated';
import { withIdsOfOtherRows } from './subscriptions';
import { textOf } from './tags';

type Note = (text: string) => void;

const typeOf = ({ cells }: ListRow): string => textOf(cells.type).trim();
const isResourceType = (type: string): boolean => /^microsoft\./i.test(type);

/** A row that is passed over escapes every check, so a type in words of the user's own gets the benefit of the doubt. */
function mayBeMachine(entry: ListRow): boolean {
  const type = typeOf(entry);
  if (!type || machineTypeIn(type)) return true;
  if (isResourceType(type) || /sql|scale set/i.test(type)) return false;
  return /machine|server|\bvms?\b/i.test(type) || systemIn(textOf(entry.cells.osType)) !== null;
}

/** A list of all resources has disks and networks too. A type column that never names a machine means something else. */
function withoutOtherResources(entries: readonly ListRow[], note: Note): readonly ListRow[] {
  const hasTypes = entries.map(typeOf).some((type) => machineTypeIn(type) || isResourceType(type));
  if (!hasTypes) return entries;
  const others = unique(entries.filter((entry) => !mayBeMachine(entry)).map(typeOf));
  if (others.length > 0)
    note(`Rows of these types were left out, as no machines: ${someInWords(others.map(quoted), 10)}.`);
  return entries.filter(mayBeMachine);
}

const refuseTooMany = (count: number): void => refuseMoreThan(limits.entries, 'machines', count);

/** Stops at the first machine too many, since the rest can be millions. */
function gathered(entries: Iterable<ListRow>): ListRow[] {
  let count = 0;
  return Array.from(entries, (entry) => {
    if (mayBeMachine(entry)) refuseTooMany(++count);
    return entry;
  });
}

function machinesOf(entries: readonly ListRow[], file: string, label: string, note: Note): ListedMachine[] {
  const puzzles = new Map<string, number>();
  const machines = entries.flatMap((entry) => {
    const { line } = entry;
    try {
      return (
        machineIn(
          entry,
          { kind: 'code', file, line },
          (what) => puzzles.has(what) || puzzles.set(what, line),
        ) ?? []
      );
    } catch (error) {
      throw error instanceof UserError
        ? new UserError(error.reason, { file: entry.label ?? label, line })
        : error;
    }
  });
  const named = Array.from(puzzles, ([what, line]) => `${what} on line ${line}`);
  if (named.length > 0) note(`These are not understood, and count as unknown: ${someInWords(named, 10)}.`);
  return machines;
}

function entriesIn(list: SavedList, label: string, note: Note): Iterable<ListRow> {
  const isJson = typeof list === 'string' && /^\s*(\{|\[\s*[[\]{"])/.test(list);
  return isJson ? entriesInJson(list.replace(/^\uFEFF/, '')) : entriesInTables(list, label, note);
}

/**
 * JSON from `az` or Resource Graph, CSV or a workbook. `file` is for the machines' origins, and `label` for messages.
 * `note` is told what was left out or could not be taken as it is written.
 */
export function readMachineList(
  list: SavedList,
  file: string,
  label = file,
  note: Note = () => {},
): ListedMachine[] {
  try {
    const entries = withoutOtherResources(gathered(entriesIn(list, label, note)), note);
    refuseTooMany(entries.length);
    const machines = eachOnce(withIdsOfOtherRows(machinesOf(entries, file, label, note)), note);
    if (machines.length === 0) throw new UserError('It holds no machines.');
    return machines;
  } catch (error) {
    throw withContext(`Cannot read the machine list ${label}.`, error);
  }
}
