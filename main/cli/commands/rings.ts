import { Option, type Command } from 'commander';
import type { Member, Programme } from '../../../shared/programme/programme';
import { builderDefaults, usualSoakHours } from '../../../shared/programme/rings/build';
import { soakHoursLimit, soakHoursOf } from '../../../shared/programme/rings/order';
import { examplePlan } from '../../../shared/programme/rings/plan';
import {
  cycleRows,
  membersByRing,
  whyLeftOut,
  type CycleCell,
  type CycleRow,
} from '../../../shared/programme/rings/summary';
import {
  describeAssumptions,
  describeSoak,
  labelOfBreach,
  ringsDoNotPin,
} from '../../../shared/programme/rings/wording';
import { groupBy } from '../../../shared/support/collections';
import { UserError } from '../../../shared/support/user-error';
import { counted } from '../../../shared/support/words';
import { hourMs } from '../../../shared/time/calendar';
import { formatInZone, formatMonth, isoInZone } from '../../../shared/time/format';
import { section } from '../new-project';
import { addCommand, addSourceOptions, wholeNumberArgument } from '../options';
import { loadSource, readingWarnings } from '../source';
import { print, printError, printJson, table } from '../terminal';
import { addToProject, systemsArgument, type AddFlags } from './rings-add';

interface RingsFlags extends AddFlags {
  readonly add?: string;
  readonly count: number;
}

const namesOf = (members: readonly Member[] = []): string[] => members.map(({ schedule }) => schedule.name);

function leftOutOf({ members }: Programme): { schedule: string; reason: string }[] {
  return members.flatMap((member) => {
    const reason = member.schedule.ring !== null && whyLeftOut(member);
    return reason ? [{ schedule: member.schedule.name, reason }] : [];
  });
}

function cellAsJson({ ring, starts: [first], lead, isOmitted, breach, assumptions }: CycleCell): object {
  return {
    ring,
    start: first ? isoInZone(first.at, first.zone) : null,
    schedule: first?.member.schedule.name ?? null,
    after: (first && lead?.ring) ?? null,
    soakHours: first && lead ? (first.at - lead.start.at) / hourMs : null,
    assumptions,
    omitted: isOmitted,
    breach: breach?.kind ?? null,
    ...(breach?.place && { breachIn: breach.place }),
  };
}

function asJson(programme: Programme, rows: readonly CycleRow[]): object {
  const members = membersByRing(programme);
  return {
    rings: programme.rings.map((name, index) => ({ name, schedules: namesOf(members.get(index)) })),
    soakHours: soakHoursOf(programme),
    inNoRing: namesOf(members.get(-1)),
    leftOut: leftOutOf(programme),
    cycles: rows.map(({ month, os, cells }) => ({
      month: formatMonth(month, 'yyyy-MM'),
      os,
      rings: cells.map(cellAsJson),
    })),
    note: ringsDoNotPin,
  };
}

function cellAsText({ ring, starts: [first], lead, isOmitted, breach, assumptions }: CycleCell): string[] {
  if (!first) return [ring, isOmitted ? 'skipped or frozen' : 'no run'];
  return [
    ring,
    formatInZone(first.at, first.zone),
    lead ? describeSoak(first, lead) : '',
    [breach && `! ${labelOfBreach(breach)}`, describeAssumptions(assumptions)].filter(Boolean).join('; '),
  ];
}

function cyclesAsText(rows: readonly CycleRow[]): string {
  const lines = rows.flatMap(({ month, cells }) =>
    cells.map((cell, index) => [index === 0 ? formatMonth(month, 'LLL yyyy') : '', ...cellAsText(cell)]),
  );
  return table([['Cycle', 'Ring', 'First window', 'Soak time', ''], ...lines], '  ');
}

function asText(programme: Programme, rows: readonly CycleRow[]): string {
  const { rings } = programme;
  if (rings.length === 0)
    return `The project has no rings. List them under "rings" in patchwindow.json, or build some with --add "${examplePlan}".`;
  const members = membersByRing(programme);
  const listed = (index: number): string => namesOf(members.get(index)).join(', ') || 'no schedule';
  const order = rings.map((ring, index) => [`${index + 1}`, ring, listed(index)]);
  const others = members.has(-1) ? [['-', '(no ring)', listed(-1)]] : [];
  return [
    `Rings, with a soak time of ${counted(soakHoursOf(programme), 'hour')}\n${table([...order, ...others], '  ')}`,
    ...Array.from(
      groupBy(rows, ({ os }) => os),
      ([os, own]) => `${os}\n${cyclesAsText(own)}`,
    ),
    section(
      'These schedules are not checked for ring order:',
      leftOutOf(programme).map(({ schedule, reason }) => `${schedule}: ${reason}`),
    ),
    ringsDoNotPin,
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function rings(argument: string, flags: RingsFlags): Promise<void> {
  const now = flags.now ?? Date.now();
  if (flags.add !== undefined) return addToProject(argument, flags.add, flags, now);
  if (flags.zone ?? flags.os ?? flags.time ?? flags.tag ?? flags.soak ?? flags.force ?? flags.dryRun)
    throw new UserError(`That option needs --add, as in --add "${examplePlan}".`);
  const loaded = await loadSource(argument, flags);
  const { programme } = loaded;
  readingWarnings(loaded).forEach(printError);
  const rows = cycleRows(programme, now, flags.count);
  if (flags.json) printJson(asJson(programme, rows));
  else print(asText(programme, rows));
}

export function addRings(program: Command): void {
  addSourceOptions(
    addCommand(
      program,
      'rings <source>',
      'show the order of rings cycle by cycle, or build their schedules',
      `rings . --add "${examplePlan}" --zone Europe/Berlin --os windows,linux`,
    ),
  )
    .addOption(
      new Option('--count <n>', 'how many patch cycles to show')
        .argParser(wholeNumberArgument(1, 36))
        .default(6),
    )
    .option('--add <rings>', 'build schedules: each ring with its days after Patch Tuesday')
    .option(
      '--zone <zone[=regions]>',
      'a time zone, with its Azure regions if there are several zones (repeatable)',
      (zone, earlier: AddFlags['zone']) => [...(earlier ?? []), zone],
    )
    .option('--os <systems>', 'windows, linux or both (default: both)', systemsArgument)
    .option('--time <time>', `the start time of a ring that gives none (default: ${builderDefaults.time})`)
    .option('--tag <name>', `the tag that holds a machine's ring (default: ${builderDefaults.tag})`)
    .option(
      '--soak <hours>',
      `the least time from one ring to the next (default: the project's, or up to ${usualSoakHours})`,
      wholeNumberArgument(0, soakHoursLimit - 1),
    )
    .option('--force', 'give existing schedules of the same name the new day, time and regions')
    .option('--dry-run', 'show the schedules and write nothing')
    .option('--json', 'print JSON')
    .addHelpText('after', `\n${ringsDoNotPin}`)
    .action(rings);
}
