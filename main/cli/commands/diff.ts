import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { unique } from '../../../shared/support/collections';
import { messageOf, UserError } from '../../../shared/support/user-error';
import { effect } from '../../../shared/workspace/effect/effect';
import { withChosenEnvironments } from '../../../shared/workspace/effect/environments';
import { withProjectNames } from '../../../shared/workspace/effect/exported';
import { effectAsMarkdown } from '../../../shared/workspace/effect/markdown';
import { reportOf } from '../../../shared/workspace/effect/report';
import { value } from '../../../shared/workspace/effect/words';
import { projectAlone, type Workspace } from '../../../shared/workspace/workspace';
import { repositoryOf } from '../../files/repository';
import { diskAtRevision } from '../../files/revision';
import { effectAsJson, effectAsText, sizeForJson, unreadAsText } from '../effect';
import { addInventoryOption, withMachinesIfReadable, type InventoryOptions } from '../inventory';
import { addCommand, addSourceOptions, exitStatus, type SourceOptions } from '../options';
import { addPeriodOption, periodFrom, type PeriodOptions } from '../period';
import { EmptySource, loadSource, readingWarnings, type LoadedSource } from '../source';
import { print, printError, printJson } from '../terminal';

interface DiffOptions extends PeriodOptions, SourceOptions, InventoryOptions {
  readonly rev?: string;
  readonly json?: boolean;
  readonly markdown?: boolean;
}

interface Side {
  readonly workspace: Workspace;
  readonly warnings: readonly string[];
}

const sideOf = (loaded: LoadedSource): Side => ({
  workspace: withChosenEnvironments(loaded),
  // The effect names a module that could hold anything only if its call changes.
  warnings: readingWarnings(loaded, false),
});

function sideAgainst(other: LoadedSource, loaded: LoadedSource): Side {
  const side = sideOf(loaded);
  return other.projects.length > 0 ? { ...side, workspace: withProjectNames(side.workspace) } : side;
}

async function sideAtRevision(path: string, revision: string, options: SourceOptions): Promise<Side> {
  const isInRepository = repositoryOf(resolve(path)) !== undefined;
  const argument = isInRepository ? path : await realpath(path);
  const top = repositoryOf(resolve(argument));
  if (top === undefined)
    throw new UserError(`${path} is not in a Git repository. Give two sources instead of --rev.`);
  const disk = await diskAtRevision(top, revision);
  // The pull request that brings the first schedule has nothing to compare with.
  const nothing = {
    workspace: projectAlone({}),
    warnings: [`${path} holds nothing at ${revision}, so every window is new.`],
  };
  if (!(await disk.kindAt(argument))) return nothing;
  return loadSource(argument, options, disk).then(sideOf, (error: unknown) => {
    if (error instanceof EmptySource) return nothing;
    throw new UserError(`At ${revision}: ${messageOf(error)}`);
  });
}

/** `effect` judges both sides by one machine list, the newer side's if it has one. A copy of a project may lack its list. */
async function sidesOf(
  first: string,
  second: string | undefined,
  options: DiffOptions,
): Promise<[Side, Side]> {
  const { rev } = options;
  if (second !== undefined && rev === undefined) {
    const [old, fresh] = [await loadSource(first, options), await loadSource(second, options)];
    const newer = await withMachinesIfReadable(fresh, options);
    const older = newer.contents.machines ? old : await withMachinesIfReadable(old, options);
    return [sideAgainst(newer, older), sideAgainst(older, newer)];
  }
  if (second !== undefined || rev === undefined)
    throw new UserError(
      'Give two sources to compare (folders or files), or one source and --rev with a Git revision.',
    );
  const today = sideOf(await withMachinesIfReadable(await loadSource(first, options), options));
  return [await sideAtRevision(first, rev, options), today];
}

async function diff(first: string, second: string | undefined, options: DiffOptions): Promise<void> {
  const { now, to } = periodFrom(options);
  const [older, newer] = await sidesOf(first, second, options);
  const found = effect(older.workspace, newer.workspace, { from: now, to });
  const onlyBefore = older.warnings.filter((warning) => !newer.warnings.includes(warning));
  // These name each file from the working folder, which the effect knows nothing of.
  const unread = unique([...newer.warnings, ...onlyBefore.map((warning) => `Before: ${warning}`)]).map(value);
  const report = { ...reportOf(found, options.json ? sizeForJson : undefined), unread };
  process.exitCode = report.differs ? exitStatus.findings : exitStatus.fine;
  if (options.json) return printJson(effectAsJson(report));
  if (options.markdown) return print(effectAsMarkdown(report));
  print(effectAsText(report));
  unreadAsText(report).forEach(printError);
}

export function addDiff(program: Command): void {
  const command = addCommand(
    program,
    'diff <old> [new]',
    'show what a change does to machines, settings, Azure resources and windows',
    'diff . --rev origin/main --markdown',
  )
    .option('--rev <revision>', 'compare one source with how it was at this Git revision')
    .option('--json', 'print JSON')
    .addOption(new Option('--markdown', 'print Markdown for a pull request').conflicts('json'));
  addInventoryOption(addSourceOptions(addPeriodOption(command))).action(diff);
}
