import { isSavedFromAzure } from '../../code/read/saved-resource';
import type { Origin } from '../../diagnostics/origin';
import type { Project } from '../../project/read/project';
import { isKnown, valueOf } from '../../schedule/field';
import { groupBy } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import type { Member, Programme } from '../programme';
import type { Coverage } from './coverage';
import { isCertainlyMeant, mayBeSame, type ListedMachine } from './machine';
import type { NamedMachine } from './reach';

/** The assignment of one Azure VM to one schedule. */
export interface VmAssignment extends NamedMachine {
  readonly member: Member;
  /** It is read from a file that was saved from Azure, so no apply has to create it. */
  readonly exists: boolean;
}

/** One for each time that an Update Manager schedule names an Azure VM. */
export function vmAssignmentsOf({ members }: Programme, coverage: Coverage): VmAssignment[] {
  return members
    .filter(({ schedule }) => schedule.kind === 'update-manager' && schedule.machines.length > 0)
    .flatMap((member) =>
      coverage
        .reachOf(member)
        .named.filter(({ machine, field }) => (machine.type ?? valueOf(field)?.type) === 'vm')
        .map((named) => ({
          ...named,
          member,
          exists: Boolean(member.code && named.link && isSavedFromAzure(member.code.root, named.link)),
        })),
    );
}

/** A VM of the machine list, and a place where the project names it. */
export interface ListedVm {
  readonly machine: ListedMachine;
  readonly schedule: string;
  readonly origin: Origin;
}

const byName = rememberingEach((listed: readonly ListedMachine[]) =>
  groupBy(listed, ({ name }) => name.toLowerCase()),
);

/** The project's VM assignments as an export sees them, which has the list and no code. */
export function listedVmsOf({ schedules }: Project, listed: readonly ListedMachine[] | null): ListedVm[] {
  if (!listed) return [];
  return schedules
    .filter(({ kind }) => kind === 'update-manager')
    .flatMap(({ name, machines }) =>
      machines.filter(isKnown).flatMap(({ value, origin }) => {
        if (value.by !== 'id' || value.type !== 'vm') return [];
        const fitting =
          byName(listed)
            .get(value.name.toLowerCase())
            ?.filter((each) => mayBeSame(each, value)) ?? [];
        return isCertainlyMeant(fitting, value)
          ? fitting.map((machine) => ({ machine, schedule: name, origin }))
          : [];
      }),
    );
}
