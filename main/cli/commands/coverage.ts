import { Option, type Command } from 'commander';
import { horizonOf } from '../../../shared/checks/check';
import { type Coverage } from '../../../shared/programme/coverage/coverage';
import {
  describeOverlap,
  doublesOf,
  filterLabels,
  labelOfStatus,
  machineFilters,
  passes,
  type Double,
  type Doubles,
  type MachineFilter,
} from '../../../shared/programme/coverage/doubles';
import { whyTooManyPairs } from '../../../shared/programme/coverage/limits';
import { machineQuery } from '../../../shared/programme/coverage/list/columns';
import { countInDoubt } from '../../../shared/programme/coverage/reach';
import { mayRunAgain, statusesOf, type MachineStatus } from '../../../shared/programme/coverage/status';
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
  readonly only?: MachineFilter;
  readonly query?: boolean;
}

const mostNames = 10;
const namesOf = (members: readonly Member[]): string[] => members.map(({ schedule }) => schedule.name);

function machineAsJson(
  { machine, state, causes, members, next }: MachineStatus,
  programme: Programme,
  double: Double | undefined,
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
    patchedTwice: double !== undefined,
    overlaps: (double?.overlaps ?? []).map(({ windows }) => ({
      schedules: namesOf(windows.map(({ member }) => member)),
      start: isoInZone(windows[1].start, windows[1].zone),
    })),
    next: next && {
      schedule: next.member.schedule.name,
      start: isoInZone(next.start, next.zone),
      end: next.end === null ? null : isoInZone(next.end, next.zone),
      assumptions: next.assumptions,
    },
  };
}

function machinesAsText(
  statuses: readonly MachineStatus[],
  programme: Programme,
  doubles: Doubles,
): string[] {
  const rows = statuses.map((status) => {
    const { machine, members, next } = status;
    return [
      machine.name,
      machine.resourceGroup ?? '?',
      machine.os ?? '?',
      labelOfStatus(status, doubles.get(machine)),
      next ? formatInZone(next.start, next.zone) : '-',
      nameSchedules(members),
    ];
  });
  const totals = machineFilters.flatMap((filter) => {
    const count = statuses.filter((status) => passes(status, filter, doubles)).length;
    return count > 0 ? [`${filterLabels[filter]}: ${count}`] : [];
  });
  return [
    table([['Machine', 'Resource group', 'OS', 'State', 'Next window', 'Schedules'], ...rows], ''),
    [
      `${counted(statuses.length, 'machine')}. ${totals.join('. ')}.`,
      ...unique(unique(statuses.map(({ machine }) => doubles.get(machine)?.overlaps ?? [])).flat()).map(
        describeOverlap,
      ),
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
  const all = statusesOf(programme, coverage, now);
  const doubles = doublesOf(programme, coverage, all, now, horizonOf(now));
  const { only } = options;
  const statuses = only ? all.filter((status) => passes(status, only, doubles)) : all;
  for (const warning of readingWarnings(loaded)) printError(warning);
  const limit = loaded.inCode.roots.map((root) => root.machines?.().limit).find(Boolean);
  if (limit) printError(`Not all machines in the code were read. ${limit}`);
  if (options.json)
    return printJson({
      machines: statuses.map((status) => machineAsJson(status, programme, doubles.get(status.machine))),
      assumptions: coverage.assumption ? [coverage.assumption] : [],
      schedules: members.map((member) => ({
        name: member.schedule.name,
        willRun: mayRunAgain(member, now) && (member.timing ? true : null),
        machines: coverage.machinesOf(member).map(({ name }) => name),
      })),
    });
  if (all.length === 0)
    return print(
      'No machines are known. Give a machine list with --inventory. To make one, run the query that --query prints.',
    );
  if (statuses.length === 0)
    return print(`None of the ${counted(all.length, 'machine')} matches --only ${only}.`);
  const schedules = only ? [] : members.map((member) => scheduleAsText(member, coverage, now));
  print([...machinesAsText(statuses, programme, doubles), table(schedules, '')].filter(Boolean).join('\n\n'));
}

export function addCoverage(program: Command): void {
  const command = addCommand(
    program,
    'coverage [source]',
    'show which schedules patch each machine, and when',
    'coverage . --inventory machines.csv',
  );
  addInventoryOption(addSourceOptions(command))
    .addOption(
      new Option('--only <which>', 'list only these machines; twice means in several schedules').choices(
        machineFilters,
      ),
    )
    .option('--json', 'print JSON')
    .option('--query', 'print the Resource Graph query that makes a machine list')
    .action(showCoverage);
}
