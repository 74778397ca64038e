import { extname } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { boardOf } from '../../../shared/export/calendar/board';
import {
  calendarFormats,
  calendarWriters,
  type CalendarFormat,
} from '../../../shared/export/calendar/formats';
import type { Member, Programme } from '../../../shared/programme/programme';
import { unique } from '../../../shared/support/collections';
import { matchSpelling, sameIgnoringCase } from '../../../shared/support/spelling';
import { UserError } from '../../../shared/support/user-error';
import { counted, listInWords, quoted } from '../../../shared/support/words';
import type { Zone } from '../../../shared/time/zone';
import { findZone, suggestZone } from '../../../shared/time/zone-names';
import { writeText } from '../../files/files';
import { refuseToOverwrite } from '../../files/overwrite';
import { addInventoryOption, withMachines, type InventoryOptions } from '../inventory';
import { addCommand, addSourceOptions, instantArgument, type SourceOptions } from '../options';
import { addPeriodOption, periodFrom, type PeriodOptions } from '../period';
import { loadSource, readingWarnings } from '../source';
import { filesReadBy } from '../source-files';
import { print, printError } from '../terminal';

interface CalendarOptions extends PeriodOptions, SourceOptions, InventoryOptions {
  readonly format?: CalendarFormat;
  readonly out?: string;
  readonly ring?: readonly string[];
  readonly zone?: Zone;
}

function zoneArgument(name: string): Zone {
  const zone = findZone(name);
  if (zone) return zone;
  throw new InvalidArgumentError(
    `Give an IANA or Windows name, such as ${suggestZone(name) ?? 'Europe/Berlin'}.`,
  );
}

function formatFrom({ format, out = '' }: CalendarOptions): CalendarFormat {
  // A slip of the hand must not put a calendar in the place of the schedules.
  if (/\.(tf|tofu|tfvars|hcl|ya?ml|jsonc?|bicep|bicepparam)$/i.test(out))
    throw new UserError(`${out} is a name for code. Give --out a file that ends in .ics, .csv or .html.`);
  const chosen = format ?? matchSpelling(extname(out).slice(1), calendarFormats);
  if (!chosen) throw new UserError(`Choose a --format: ${listInWords(calendarFormats, 'or')}.`);
  return chosen;
}

function membersInRings({ rings, members }: Programme, wanted: readonly string[]): Member[] {
  const known = unique([...rings, ...members.flatMap(({ schedule }) => schedule.ring ?? [])]);
  const stray = wanted.find((ring) => !known.some((each) => sameIgnoringCase(each, ring)));
  if (stray !== undefined)
    throw new UserError(`There is no ring ${quoted(stray)}. Rings: ${listInWords(known) || 'none'}.`);
  return members.filter(({ schedule }) => wanted.some((ring) => sameIgnoringCase(ring, schedule.ring ?? '')));
}

async function calendar(path: string, options: CalendarOptions): Promise<void> {
  const { out, ring, zone } = options;
  const format = formatFrom(options);
  const period = periodFrom(options);
  const loaded = await withMachines(await loadSource(path, options), options);
  if (out !== undefined)
    await refuseToOverwrite(
      [out],
      [...filesReadBy(loaded), ...(options.inventory ? [options.inventory] : [])],
    );
  const [programme, coverage] = [loaded.programme, loaded.coverage()];
  const members = ring ? membersInRings(programme, ring) : programme.members;
  const board = boardOf({
    programme,
    coverage,
    members,
    zone,
    ...period,
  });
  const text = calendarWriters[format].write(board);
  if (out === undefined) process.stdout.write(text);
  else {
    await writeText(out, text, out);
    print(`Wrote ${counted(board.windows.length, 'window')} to ${out}.`);
  }
  for (const { label, reason } of board.undated)
    printError(`The windows of ${label} are missing from the file. ${reason}`);
  readingWarnings(loaded).forEach(printError);
}

export function addCalendar(program: Command): void {
  const command = addCommand(
    program,
    'calendar <source>',
    'write the windows of a period as a calendar, a spreadsheet or a report',
    'calendar . --from 2028-01-01 --to 2028-04-01 --out report.html',
  )
    .addOption(
      new Option('--format <format>', 'what to write (default: from the extension of --out)').choices(
        calendarFormats,
      ),
    )
    .option('--from <instant>', 'only windows that start at or after this (default: now)', instantArgument)
    .option('--out <file>', 'write here instead of to standard output')
    .option('--ring <name>', 'only this ring (repeatable)', (name, earlier: CalendarOptions['ring']) => [
      ...(earlier ?? []),
      name,
    ])
    .option('--zone <name>', 'the report gives each start in this zone too (default: UTC)', zoneArgument);
  addInventoryOption(addSourceOptions(addPeriodOption(command))).action(calendar);
}
