import { isSavedFromAzure } from '../../code/read/saved-resource';
import { valueOf } from '../../schedule/field';
import type { Member, Programme } from '../programme';
import type { Coverage } from './coverage';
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
