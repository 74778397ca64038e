import { mkdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { checkProject } from '../../shared/checks/check';
import { problemsOf, type CodeSchedules } from '../../shared/code/code-schedules';
import type { Root } from '../../shared/code/resource-instance';
import { isError } from '../../shared/diagnostics/finding';
import { importProject, type Imported, type ImportOptions } from '../../shared/migrate/import';
import { targetOf } from '../../shared/project/export-formats';
import { parseProject } from '../../shared/project/parse';
import { readProject } from '../../shared/project/read/project';
import { projectFileName } from '../../shared/project/schema';
import { writeProject } from '../../shared/project/write';
import { groupBy, unique } from '../../shared/support/collections';
import { joinPath } from '../../shared/support/paths';
import { UserError } from '../../shared/support/user-error';
import { counted, listInWords } from '../../shared/support/words';
import type { Instant } from '../../shared/time/calendar';
import { objectionsToCarrying } from '../../shared/workspace/effect/carrying';
import { causeOf, readText, writeText } from '../files/files';
import { refuseToOverwrite } from '../files/overwrite';
import { findingsAsText, placeFindings } from './findings';
import { objectionsAsJson, objectionsAsText } from './guard';
import { addSourceOptions, exitStatus, type ClockOptions, type SourceOptions } from './options';
import { pathFrom } from './read-source';
import { shownPath, type LoadedSource } from './source';
import { filesReadBy } from './source-files';
import { print, printJson, refuse } from './terminal';

// What `import` and `migrate` share: both read a source, write a project file and account for the difference.

export interface NewProjectOptions extends ClockOptions, SourceOptions {
  readonly out: string;
  readonly root?: string;
  readonly force?: boolean;
  readonly all?: boolean;
  readonly json?: boolean;
}

export function addNewProjectOptions(command: Command): Command {
  return addSourceOptions(command)
    .requiredOption('--out <project>', 'the project file to write')
    .option('--root <path>', 'read only this root module or template of the source')
    .option('--force', 'overwrite the project file')
    .option('--all', 'write even if a schedule of the project would patch other machines')
    .option('--json', 'print JSON');
}

async function isSamePlace(a: string, b: string): Promise<boolean> {
  const [one, other] = await Promise.all([a, b].map((path) => realpath(dirname(path)).catch(() => path)));
  return one === other && basename(a) === basename(b);
}

/** A source opens every JSON file in its folder to look for templates, so it also holds what an earlier import wrote. */
function withoutOtherProjects(loaded: LoadedSource): LoadedSource {
  const isProject = (text: string): boolean =>
    /^\s*"formatVersion"\s*:|^\s*\{\s*"formatVersion"/m.test(text) && text.includes('"schedules"');
  const files = new Map(
    [...loaded.source.files].filter(([path, text]) => !(/\.jsonc?$/i.test(path) && isProject(text))),
  );
  return { ...loaded, source: { ...loaded.source, files } };
}

/** The file to write, or null after refusing to overwrite it. The source's own project file is carried over, so it may be the one. */
export async function claimOutput(
  loaded: LoadedSource,
  { out, force }: NewProjectOptions,
): Promise<string | null> {
  const statOf = (path: string): Promise<{ isDirectory(): boolean } | null> => stat(path).catch(() => null);
  const path = (await statOf(out))?.isDirectory() ? join(out, projectFileName) : out;
  if (/\.(tf|tofu|tfvars|hcl|bicep)(\.json)?$/i.test(path))
    throw new UserError(`${path} cannot be the name of a project file. Use one such as patchwindow.json.`);
  const own = loaded.settings?.path;
  const isOwn = own !== undefined && (await isSamePlace(own, path));
  if (!isOwn) await refuseToOverwrite([path], filesReadBy(withoutOtherProjects(loaded)));
  if (force || !(await statOf(path))) return isOwn && resolve(own) !== resolve(path) ? own : path;
  refuse(`Nothing was written: ${path} exists. Use --force to overwrite it.`);
  return null;
}

/** `root` is from the source's folder, or from the working one. */
export function narrowed(loaded: LoadedSource, root: string | undefined): LoadedSource {
  if (root === undefined) return loaded;
  const { inCode, folder, base } = loaded;
  const meant = [joinPath(base, root), pathFrom(folder, root)];
  const [chosen] = meant.flatMap((path) => inCode.roots.filter((each) => each.path === path));
  if (!chosen) {
    const paths = unique(
      inCode.roots.map(({ path }) => pathFrom(resolve(folder, base), resolve(folder, path))),
    );
    throw new UserError(`The source has no root module ${root}. It has ${listInWords(paths) || 'none'}.`);
  }
  const isOwn = ({ path }: Root): boolean => path === chosen.path;
  const own: CodeSchedules = {
    ...inCode,
    roots: inCode.roots.filter(isOwn),
    schedules: inCode.schedules.filter((code) => isOwn(code.root)),
    unjoined: inCode.unjoined.filter((link) => isOwn(link.root)),
  };
  return { ...loaded, inCode: own };
}

export function importFrom(
  { inCode, source, folder, base }: LoadedSource,
  path: string,
  options: Pick<ImportOptions, 'adopt' | 'into' | 'skipsHeld'>,
  now: Instant,
): Imported {
  const name = basename(resolve(folder, base));
  return importProject(
    name,
    inCode.schedules,
    { ...options, source, folder: pathFrom(folder, dirname(path)) },
    now,
  );
}

interface Outcome extends Imported {
  readonly path: string;
  /** Of the project file that it was made from, whose comments and layout it keeps. */
  readonly previousText?: string | undefined;
  /** What only one command has to say, for people and for `--json`. */
  readonly more?: { readonly text: readonly string[]; readonly json: object };
}

async function save(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((error: unknown) => {
    throw new UserError(`Cannot write ${path}: ${causeOf(error)}.`);
  });
  await writeText(path, text, path);
}

export function section(heading: string, lines: readonly string[]): string {
  return lines.length > 0 ? [heading, ...lines.map((line) => `  ${line}`)].join('\n') : '';
}

export async function writeAndReport(
  loaded: LoadedSource,
  { path, file, previousText, notCarried, notes, more }: Outcome,
  { json, all, now = Date.now() }: NewProjectOptions,
): Promise<void> {
  const { inCode, folder, argument } = loaded;
  const text = writeProject(file, previousText ?? null);
  const saved = parseProject(text, path);
  const isEmpty = file.schedules.length === 0;
  const objections = objectionsToCarrying(
    loaded,
    saved.file,
    previousText !== undefined &&
      loaded.settings !== undefined &&
      resolve(path) === resolve(loaded.settings.path),
    now,
  );
  const isRefused = objections.length > 0 && !all;
  const isCurrent = more !== undefined && (await readText(path, path).catch(() => null)) === text;
  if (!isEmpty && !isRefused && !isCurrent) await save(path, text);
  const project = readProject(saved.file);
  const errors =
    isEmpty || isRefused ? [] : checkProject(project, now, { target: targetOf(file) }).filter(isError);
  const findings = placeFindings(errors, { path, json: saved.source, project });
  const problems = [...problemsOf(inCode), ...inCode.leftOut].map(({ message, place }) => ({
    message,
    file: shownPath(folder, place.file, argument),
    line: place.line,
  }));
  process.exitCode = isEmpty || isRefused || findings.length > 0 ? exitStatus.findings : exitStatus.fine;
  const schedules = file.schedules.map(({ name }) => name);
  if (json)
    return printJson({
      out: isEmpty || isRefused ? null : path,
      schedules,
      ...more?.json,
      notCarried,
      objections: objectionsAsJson(objections),
      problems,
      notes,
      findings,
    });
  const paragraphs = [
    ...(more?.text ?? []),
    ...Array.from(
      groupBy(notCarried, ({ schedule, isLeftOut }) => (isLeftOut ? `${schedule} (left out)` : schedule)),
      ([name, own]) =>
        section(
          `${name}:`,
          own.flatMap(({ message, todo }) => (todo ? [message, `To do: ${todo}`] : message)),
        ),
    ),
    section(
      'Not read:',
      problems.map((each) => `${each.file}:${each.line}  ${each.message}`),
    ),
    findings.length > 0 ? findingsAsText(findings) : '',
    objections.length > 0
      ? objectionsAsText(objections, 'The project would not patch the same machines.')
      : '',
    [
      ...notes.map((note) => `Note: ${note}`),
      isEmpty
        ? 'Nothing was written, because every schedule was left out.'
        : isRefused
          ? 'Nothing was written. Add --all to write it anyway, and correct the project before you export it.'
          : isCurrent
            ? `${path} is up to date already, so nothing was written.`
            : `Wrote ${counted(schedules.length, 'schedule')} to ${path}.`,
    ].join('\n'),
  ];
  print(paragraphs.filter(Boolean).join('\n\n'));
}
