import { remove, setTo, type Fix } from '../../diagnostics/finding';
import { inProject, within } from '../../diagnostics/origin';
import {
  folderOfRoot,
  homeProvider,
  isRootFolder,
  modulesFolder,
  providerPattern,
  rootsTaking,
} from '../../project/export-roots';
import { readOptional, readSubscription } from '../../project/read/values';
import type { ExportRootEntry, ProjectFile, ScheduleEntry } from '../../project/schema';
import { guidPattern } from '../../schedule/azure-names';
import { repeatsIgnoringCase } from '../../support/collections';
import { joinPath } from '../../support/paths';
import { sameIgnoringCase } from '../../support/spelling';
import { listInWords, quoted } from '../../support/words';
import { reportInvalid, type Report, type CheckRule } from '../rule';

function* unusableFolders(roots: readonly ExportRootEntry[]): Generator<Report> {
  const at = (index: number): Report['origin'] => inProject('export', 'roots', index, 'folder');
  const named = [...roots.entries()].filter(([, { folder }]) => folder.trim());
  for (const [index, root] of roots.entries()) {
    if (!root.folder.trim())
      yield { origin: at(index), message: 'Give this root a folder, such as envs/prod.' };
    else if (!isRootFolder(folderOfRoot(root)))
      yield {
        origin: at(index),
        message: `${quoted(root.folder)} cannot hold a root. Name a folder within the export folder and outside ${modulesFolder}, with letters, digits, hyphens and dots.`,
      };
  }
  for (const [index, { folder }] of repeatsIgnoringCase(named, ([, root]) => folderOfRoot(root)))
    yield { origin: at(index), message: `Another root has the folder ${quoted(folder)} too.` };
}

function sendingTo({ name, ring }: ScheduleEntry, roots: readonly ExportRootEntry[]): Fix[] {
  const [key, value, what] = ring?.trim()
    ? (['rings', ring, `the ring ${ring}`] as const)
    : (['schedules', name, 'it'] as const);
  return roots.map((root, index) =>
    setTo(`Export ${what} to ${folderOfRoot(root)}`, inProject('export', 'roots', index, key), [
      ...(root[key] ?? []),
      value,
    ]),
  );
}

function* misplacedSchedules(file: ProjectFile, roots: readonly ExportRootEntry[]): Generator<Report> {
  for (const [index, entry] of file.schedules.entries()) {
    const folders = rootsTaking(entry, file).map(folderOfRoot);
    const origin = inProject('schedules', index, 'ring');
    if (folders.length === 0) {
      const message = `No root module of the export includes ${entry.name}, so it would not be deployed. List its ring or its name in one of export.roots.`;
      yield { origin, message, fixes: sendingTo(entry, roots) };
    }
    if (folders.length > 1) {
      const message = `The roots ${listInWords(folders)} each include ${entry.name}, and only one can manage it. List its ring or its name in just one of export.roots.`;
      yield { origin, message };
    }
  }
}

/** A misspelt name would leave its schedule with the root of its ring. */
function* strayNames({ schedules }: ProjectFile, roots: readonly ExportRootEntry[]): Generator<Report> {
  const known = new Set(schedules.map(({ name }) => name.trim().toLowerCase()));
  for (const [index, root] of roots.entries()) {
    for (const [at, name] of root.schedules?.entries() ?? []) {
      if (known.has(name.trim().toLowerCase())) continue;
      const origin = inProject('export', 'roots', index, 'schedules', at);
      const message = `The root ${quoted(root.folder)} lists ${quoted(name)}, but no schedule has that name.`;
      yield { origin, message, severity: 'warning', fixes: [remove('Remove it', origin)] };
    }
  }
}

function* unusablePlaces(
  { export: settings }: ProjectFile,
  roots: readonly ExportRootEntry[],
): Generator<Report> {
  const ofRoots = roots.map((root, index) => [root, inProject('export', 'roots', index)] as const);
  for (const [{ subscriptionId }, origin] of ofRoots)
    yield* reportInvalid([readOptional(subscriptionId, within(origin, 'subscriptionId'), readSubscription)]);
  for (const [holder, at] of [[settings, inProject('export')] as const, ...ofRoots])
    for (const [key, provider] of Object.entries(holder?.providers ?? {})) {
      const origin = within(at, 'providers', key);
      if (!sameIgnoringCase(key.trim(), homeProvider) && !guidPattern.test(key.trim().toLowerCase()))
        yield {
          origin,
          message: `${quoted(key)} is not a subscription ID. Use the GUID, or "${homeProvider}".`,
        };
      else if (!providerPattern.test(provider.trim()))
        yield { origin, message: `${quoted(provider)} is not an azurerm provider, such as azurerm.apps.` };
    }
}

/** It is no error, because `--out` may name any folder. */
function* outsideFolder({ export: { out = '' } = {} }: ProjectFile): Generator<Report> {
  if (!/^([\\/]|[a-z]:)/i.test(out.trim()) && !/^\.\.(\/|$)|(^|\/)\.git(\/|$)/i.test(joinPath(out.trim())))
    return;
  const message = `${quoted(out)} is outside the project's folder or inside .git, so export writes there only if you give it as --out.`;
  yield { origin: inProject('export', 'out'), message, severity: 'warning' };
}

export const exportRootInvalid: CheckRule = {
  code: 'export-root-invalid',
  severity: 'error',
  summary:
    "A schedule goes to none of the export's roots or to several, or a root's folder, subscription or provider cannot be used.",
  *checkProject({ project: { file } }) {
    const roots = file.export?.roots ?? [];
    yield* outsideFolder(file);
    yield* unusableFolders(roots);
    yield* unusablePlaces(file, roots);
    yield* misplacedSchedules(file, roots);
    yield* strayNames(file, roots);
  },
};
