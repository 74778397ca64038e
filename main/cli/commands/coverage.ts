import type { Command } from 'commander';
import { type Coverage } from '../../../shared/programme/coverage/coverage';
import { whyTooManyPairs } from '../../../shared/programme/coverage/limits';
import { machineQuery } from '../../../shared/programme/coverage/list/columns';
import { countInDoubt } from '../../../shared/programme/coverage/reach';
import {
  machineStates,
  mayRunAgain,
  stateLabels,
  statusesOf,
  type MachineStatus,
} from '../../../shared/programme/coverage/status';
import { describeCause, nameMachines, nameSchedules } from '../../../shared/programme/coverage/words';
import { type Programme, type Member } from '../../../shared/programme/programme';
import { unique } from '../../../shared/support/collections';
import { limits } from '../../../shared/support/limits';
import { UserError } from '../../../shared/support/user-error';
import { counted } from '../../../shared/support/words';
import type { Instant } from '../../../shared/time/calendar';
import { formatInZone, isoInZone } from '../../../shared/time/format';
import { addInventoryOption, withMachines, type InventoryOptions } from '../inventory';
import { addCommand, addSourceOptions, type ClockOptions, type SourceOptions } from '../options';
import { loadSource, readingWarnings } from '../source';
import { print, printError, printJson, table } from '../terminal';

interface Options extends ClockOptions, SourceOptions, InventoryOptions {
  readonly json?: boolean;
  readonly query?: boolean;
}

const mostNames = 10;
const namesOf = (members: readonly Member[]): string[] => members.map(({ schedule }) => schedule.name);

function machineAsJson(
  { machine, state, causes, members, next }: MachineStatus,
  programme: Programme,
): object {
  const { name, id, source, resourceGroup, os, resource } = machine;
  return {
    name,
    id,
    resourceGroup,
    os,
    source,
    address: resource?.address ?? null,
    state,
    unknown: causes.map((cause) => ({ cause, reason: describeCause(cause, programme) })),
    schedules: namesOf(members),
    next: next && {
      schedule: next.member.schedule.name,
      start: isoInZone(next.start, next.zone),
      end: next.end === null ? null : isoInZone(next.end, next.zone),
      assumptions: next.assumptions,
    },
  };
}

function machinesAsText(statuses: readonly MachineStatus[], programme: Programme): string[] {
  if (statuses.length === 0)
    return ['No machines are known. Give a list with --inventory; --query prints the query that makes one.'];
  const rows = statuses.map(({ machine, state, members, next }) => [
    machine.name,
    machine.resourceGroup ?? '?',
    machine.os ?? '?',
    stateLabels[state],
    next ? formatInZone(next.start, next.zone) : '-',
    nameSchedules(members),
  ]);
  const totals = machineStates.flatMap((state) => {
    const count = statuses.filter((status) => status.state === state).length;
    return count > 0 ? [`${stateLabels[state]}: ${count}`] : [];
  });
  return [
    table([['Machine', 'Group', 'OS', 'State', 'Next window', 'Schedules'], ...rows], ''),
    [
      `${counted(statuses.length, 'machine')}. ${totals.join('. ')}.`,
      ...unique(statuses.flatMap(({ causes }) => causes)).map(
        (cause) => `Unknown: ${describeCause(cause, programme)}`,
      ),
    ].join('\n'),
  ];
}

function scheduleAsText(member: Member, coverage: Coverage, now: Instant): string[] {
  const machines = coverage.machinesOf(member);
  const inDoubt = countInDoubt(coverage.reachOf(member));
  const remark = mayRunAgain(member, now) ? (member.timing ? '' : ' (dates unknown)') : ' (will not run)';
  return [
    member.schedule.name + remark,
    counted(machines.length, 'machine') + (inDoubt > 0 ? `, and perhaps ${inDoubt} more` : ''),
    nameMachines(machines, mostNames),
  ];
}

function refuseTooManyPairs(members: readonly Member[], { reachOf }: Coverage): void {
  const pairs = members.reduce((sum, member) => sum + reachOf(member).count, 0);
  // Each pair is printed twice: with its schedule, and with its machine.
  const reason = whyTooManyPairs(pairs, limits.items / 2);
  if (reason) throw new UserError(reason);
}

async function showCoverage(
  path: string | undefined,
  { now = Date.now(), ...options }: Options,
): Promise<void> {
  if (options.query) return print(machineQuery);
  if (path === undefined)
    throw new UserError('Give a SOURCE, or --query for the query that makes a machine list.');
  const loaded = await withMachines(await loadSource(path, options), options);
  const [programme, coverage] = [loaded.programme, loaded.coverage()];
  const members = programme.members.filter(({ schedule }) => schedule.updates.length > 0);
  if (options.json) refuseTooManyPairs(members, coverage);
  const statuses = statusesOf(programme, coverage, now);
  for (const warning of readingWarnings(loaded)) printError(warning);
  const limit = loaded.inCode.roots.map((root) => root.machines?.().limit).find(Boolean);
  if (limit) printError(`Not all machines in the code were read. ${limit}`);
  if (options.json)
    return printJson({
      machines: statuses.map((status) => machineAsJson(status, programme)),
      schedules: members.map((member) => ({
        name: member.schedule.name,
        willRun: mayRunAgain(member, now) && (member.timing ? true : null),
        machines: coverage.machinesOf(member).map(({ name }) => name),
      })),
    });
  const schedules = statuses.length > 0 ? members.map((member) => scheduleAsText(member, coverage, now)) : [];
  print([...machinesAsText(statuses, programme), table(schedules, '')].filter(Boolean).join('\n\n'));
}

export function addCoverage(program: Command): void {
  const command = addCommand(
    program,
    'coverage [source]',
    'show which schedules patch each machine, and when',
    'coverage . --inventory machines.csv',
  );
  addInventoryOption(addSourceOptions(command))
    .option('--json', 'print JSON')
    .option('--query', 'print the Resource Graph query that makes a machine list')
    .action(showCoverage);
}
