import { languageOf, targetOf, type Target } from '../project/export-formats';
import { rootFolders } from '../project/export-roots';
import type { ProjectFile } from '../project/schema';
import { joinPath } from '../support/paths';

export interface ExportOptions extends Target {
  /** Relative to the project file. */
  readonly out: string;
}

/** The target, and the folder that the project names for it, else our default. */
export function exportOptions(file: ProjectFile, asked: Partial<Target> = {}): ExportOptions {
  const target = targetOf(file, asked);
  const language = languageOf(target);
  const usual = target.layout === 'embed' ? '.' : language.usualFolder;
  // A template sent to the folder of the Terraform code would remove that code, and the other way round.
  const named = language === languageOf(targetOf(file)) && file.export?.out?.trim();
  return { ...target, out: named || usual };
}

/** The folder of each root, from the project file's. */
export function exportedRoots(file: ProjectFile): string[] {
  return rootFolders(file).map((folder) => joinPath(exportOptions(file).out, folder));
}

/** Tells one export from another that might be sent to the same folder. */
export function describeExport({ name }: ProjectFile, { format, layout }: Target): string {
  return `${name} as ${format}${layout === 'embed' ? ', embedded' : ''}`;
}
