import { rootFolders } from '../project/export-roots';
import type { ProjectFile } from '../project/schema';
import { joinPath } from '../support/paths';
import type { Target } from './deployment';

export interface ExportOptions extends Target {
  /** Relative to the project file. */
  readonly out: string;
}

/** What was asked for, else the project's defaults, else ours. */
export function exportOptions(file: ProjectFile, asked: Partial<Target> = {}): ExportOptions {
  const format = asked.format ?? file.export?.format ?? 'terraform';
  const layout = format === 'arm' ? 'root' : (asked.layout ?? file.export?.layout ?? 'root');
  const usual = layout === 'embed' ? '.' : format === 'arm' ? 'arm' : 'terraform';
  // A template sent to the folder of the Terraform code would remove that code, and the other way round.
  const isSameLanguage = (format === 'arm') === (file.export?.format === 'arm');
  return { format, layout, out: (isSameLanguage && file.export?.out?.trim()) || usual };
}

/** The folder of each root, from the project file's. */
export function exportedRoots(file: ProjectFile): string[] {
  return rootFolders(file).map((folder) => joinPath(exportOptions(file).out, folder));
}

/** Tells one export from another that might be sent to the same folder. */
export function describeExport({ name }: ProjectFile, { format, layout }: Target): string {
  return `${name} as ${format}${layout === 'embed' ? ', embedded' : ''}`;
}
