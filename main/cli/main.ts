import { Command, CommanderError } from 'commander';
import { description, version } from '../../package.json';
import { messageOf } from '../../shared/support/user-error';
import { hasCode } from '../files/files';
import { exitStatus } from './options';
import { printError } from './terminal';

// A reader such as `head` may stop early. That is no fault, and must not stop a write that is still to come.
process.stdout.on('error', (error) => {
  if (!hasCode(error, 'EPIPE')) process.exit(exitStatus.unusable);
});

// In the order of the help. Each is a part of the bundle that is loaded only when it is needed.
const commands: Readonly<Record<string, () => Promise<(program: Command) => void>>> = {
  open: async () => (await import('./commands/open')).addOpen,
  next: async () => (await import('./commands/next')).addNext,
  check: async () => (await import('./commands/check')).addCheck,
  calendar: async () => (await import('./commands/calendar')).addCalendar,
  diff: async () => (await import('./commands/diff')).addDiff,
  rings: async () => (await import('./commands/rings')).addRings,
  freezes: async () => (await import('./commands/freezes')).addFreezes,
  coverage: async () => (await import('./commands/coverage')).addCoverage,
  set: async () => (await import('./commands/set')).addSet,
  export: async () => (await import('./commands/export')).addExport,
  import: async () => (await import('./commands/import')).addImport,
  migrate: async () => (await import('./commands/migrate')).addMigrate,
  lint: async () => (await import('./commands/lint')).addLint,
  bump: async () => (await import('./commands/bump')).addBump,
};

async function run(): Promise<void> {
  const program = new Command('patchwindow')
    .description(description)
    .version(version)
    .addHelpText('after', '\nExample:\n  patchwindow next patchwindow.json --count 3')
    .showHelpAfterError('Add --help to see the usage.')
    .exitOverride();
  const all = Object.entries(commands);
  const named = all.filter(([name]) => name === process.argv[2]);
  // The help, and the suggestion for a misspelt command, need them all.
  for (const [, load] of named.length > 0 ? named : all) (await load())(program);
  // Left to itself, Commander would count the arguments as an Electron app's when the desktop app's Node runs this.
  await program.parseAsync(process.argv);
}

run().catch((error: unknown) => {
  // Commander has printed its own message.
  if (!(error instanceof CommanderError)) printError(messageOf(error));
  const wasHelp = error instanceof CommanderError && error.exitCode === 0;
  process.exitCode = wasHelp ? exitStatus.fine : exitStatus.unusable;
});
