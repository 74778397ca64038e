import { limits, refuseMoreThan } from '../../../support/limits';
import { UserError, withContext } from '../../../support/user-error';
import type { ListedMachine } from '../machine';
import { entriesInCsv } from './csv';
import { machineIn, machineTypeIn, systemIn, type ListRow } from './facts';
import { entriesInJson } from './json';
import { textOf } from './tags';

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
function withoutOtherResources(entries: readonly ListRow[]): readonly ListRow[] {
  const hasTypes = entries.map(typeOf).some((type) => machineTypeIn(type) || isResourceType(type));
  return hasTypes ? entries.filter(mayBeMachine) : entries;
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

function machineOf(row: ListRow, file: string, label: string): ReturnType<typeof machineIn> {
  const { line } = row;
  try {
    return machineIn(row, { kind: 'code', file, line });
  } catch (error) {
    throw error instanceof UserError ? new UserError(error.reason, { file: label, line }) : error;
  }
}

function machinesIn(text: string, file: string, label: string): ListedMachine[] {
  const isJson = /^\s*(\{|\[\s*[[\]{"])/.test(text);
  const entries = withoutOtherResources(gathered(isJson ? entriesInJson(text) : entriesInCsv(text, label)));
  refuseTooMany(entries.length);
  const machines = new Map<string | ListRow, ListedMachine>();
  for (const entry of entries) {
    const machine = machineOf(entry, file, label);
    const key = machine?.id?.toLowerCase() ?? entry;
    if (machine && !machines.has(key)) machines.set(key, machine);
  }
  if (machines.size === 0) throw new UserError('It holds no machines.');
  return [...machines.values()];
}

/** JSON from `az` or Resource Graph, or CSV. `file` is for the machines' origins, and `label` for messages. */
export function readMachineList(text: string, file: string, label = file): ListedMachine[] {
  try {
    return machinesIn(text.replace(/^\uFEFF/, ''), file, label);
  } catch (error) {
    throw withContext(`Cannot read the machine list ${label}.`, error);
  }
}
