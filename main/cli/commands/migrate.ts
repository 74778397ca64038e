import type { Command } from 'commander';
import { describeUnread } from '../../../shared/code/unread';
import {
  migratedAlready,
  migrateProject,
  runsSideBySide,
  type MigratedProject,
} from '../../../shared/migrate/migrate';
import type { Run } from '../../../shared/schedule/rule-runs';
import { unique } from '../../../shared/support/collections';
import { UserError } from '../../../shared/support/user-error';
import { quoted } from '../../../shared/support/words';
import type { Instant } from '../../../shared/time/calendar';
import { formatInZone, isoInZone } from '../../../shared/time/format';
import { findZone } from '../../../shared/time/zone-names';
import {
  addNewProjectOptions,
  claimOutput,
  importFrom,
  narrowed,
  section,
  writeAndReport,
  type NewProjectOptions,
} from '../new-project';
import { addCommand } from '../options';
import { loadSource } from '../source';
import { table } from '../terminal';

const shownRuns = 6;

type Migrated = MigratedProject['migrations'][number];

/** Both sides are shown on the old schedule's clock, so that equal runs look equal. */
function runRows(
  { before, entry }: Migrated,
  now: Instant,
  format: typeof isoInZone,
): { before: string | null; after: string | null; differs: boolean }[] {
  const zone = findZone(before.timeZone);
  const shown = (run: Run | null): string | null => (run && zone ? format(run.start, zone) : null);
  return runsSideBySide(before, entry, now, shownRuns).map((row) => ({
    ...row,
    before: shown(row.before),
    after: shown(row.after),
  }));
}

function asJson(migration: Migrated, now: Instant): object {
  const { before, entry, sameDates, changes, losses, todo } = migration;
  const runs = runRows(migration, now, isoInZone);
  return { name: before.name, migrated: entry !== null, sameDates, changes, losses, todo, runs };
}

function asText(migration: Migrated, now: Instant): string {
  const { before, entry, sameDates, changes, losses, todo } = migration;
  if (!entry) return section(`${before.name}: not migrated, and left out.`, losses);
  const rows = runRows(migration, now, formatInZone).map((row) => [
    row.before ?? '',
    row.after ?? '',
    row.differs ? 'differs' : '',
  ]);
  return section(`${before.name}: migrated, with ${sameDates ? 'the same' : 'other'} dates.`, [
    ...table([['Before', 'After', ''], ...rows], '').split('\n'),
    ...changes.map((change) => `Changed: ${change}`),
    ...losses.map((loss) => `Lost: ${loss}`),
    ...todo.map((task) => `To do: ${task}`),
  ]);
}

async function migrate(argument: string, options: NewProjectOptions): Promise<void> {
  const { root, now = Date.now() } = options;
  const whole = narrowed(await loadSource(argument, options), root);
  const path = await claimOutput(whole, options);
  if (path === null) return;
  const [own] = whole.projects;
  if (!own && whole.inCode.schedules.length === 0)
    throw new UserError(
      describeUnread(whole.inCode.roots) ?? `No schedule was found in ${quoted(root ?? argument)}.`,
    );
  const into = own?.project.file;
  const schedules = whole.inCode.schedules.filter((code) => !migratedAlready(code, into));
  const done = unique(whole.inCode.schedules.flatMap((code) => migratedAlready(code, into)?.name ?? []));
  const loaded = { ...whole, inCode: { ...whole.inCode, schedules } };
  const imported =
    into && schedules.length === 0
      ? { file: into, notCarried: [], notes: [] }
      : importFrom(loaded, path, { adopt: null, into, skipsHeld: true }, now);

  const { file, migrations } = migrateProject(imported.file, imported.notCarried, now);
  // What the import could not carry of a legacy schedule is among that schedule's losses.
  const names = new Set(migrations.map(({ before }) => before.name));
  const notCarried = imported.notCarried.filter(
    ({ schedule, isLeftOut }) => isLeftOut || !names.has(schedule),
  );
  const text = [
    ...migrations.map((each) => asText(each, now)),
    ...done.map((name) => `${name} was migrated already. The project has it, and it is left as it is there.`),
  ];
  const more = {
    text:
      text.length > 0
        ? text
        : ['No schedule was migrated, because none that was read is on Automation Update Management.'],
    json: { migrations: migrations.map((each) => asJson(each, now)), alreadyMigrated: done },
  };
  await writeAndReport(
    loaded,
    { ...imported, path, file, notCarried, more, previousText: own?.json.text },
    options,
  );
}

export function addMigrate(program: Command): void {
  const command = addCommand(
    program,
    'migrate <source>',
    'convert Automation Update Management schedules to Update Manager, in a project file',
    'migrate . --out patchwindow.json',
  );
  addNewProjectOptions(command).action(migrate);
}
