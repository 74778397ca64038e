import type { ListedMachine } from '../../programme/coverage/machine';
import { statusesToCheck, type MachineStatus } from '../../programme/coverage/status';
import type { Programme } from '../../programme/programme';
import { knownValues } from '../../schedule/field';
import type { Pair } from '../../schedule/model';
import { groupBy } from '../../support/collections';
import { quoted } from '../../support/words';
import type { CheckRule } from '../rule';

const keyOf = ({ name, value }: Pair): string => `${name}\n${value}`.toLowerCase();

/** Each tag value that a scope asks for, in all its spellings. */
type Asked = ReadonlyMap<string, readonly Pair[]>;

function tagValuesAskedFor({ members }: Programme): Asked {
  const tags = members.flatMap(({ schedule }) => knownValues(schedule.scopes)).flatMap((scope) => scope.tags);
  return groupBy(
    tags.flatMap(({ name, values }) => values.map((value) => ({ name, value }))),
    keyOf,
  );
}

function nearMissOf({ tags }: ListedMachine, asked: Asked): string | undefined {
  for (const tag of tags) {
    const spellings = asked.get(keyOf(tag)) ?? [];
    const [wanted] = spellings;
    if (wanted && spellings.every(({ value }) => value !== tag.value))
      return `Its tag ${tag.name} is ${quoted(tag.value)} and a scope asks for ${quoted(wanted.value)}. We assume that letter case counts, as it does in tag values elsewhere in Azure. Use the same spelling in both.`;
  }
  return undefined;
}

function idlenessOf({ idle: [member] }: MachineStatus): string | undefined {
  if (!member) return undefined;
  const { name, kind } = member.schedule;
  return `${name} includes it, but ${kind === 'update-manager' ? 'has no coming run' : 'its service is retired'}.`;
}

export const machineUncovered: CheckRule = {
  code: 'machine-uncovered',
  severity: 'warning',
  summary: 'A machine is in no patch schedule.',
  *checkProgramme({ programme, coverage, now }) {
    const asked = tagValuesAskedFor(programme);
    for (const status of statusesToCheck(programme, coverage, now)) {
      if (status.state !== 'uncovered') continue;
      const { machine } = status;
      const advice =
        idlenessOf(status) ??
        nearMissOf(machine, asked) ??
        `Add it, or a scope that matches it, to a schedule with ${machine.os ?? 'its'} updates.`;
      yield {
        origin: machine.origin,
        machine: machine.name,
        message: `No schedule patches ${machine.name}. ${advice}`,
      };
    }
  },
};
