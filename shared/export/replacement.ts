import { exportLanguages } from '../project/export-formats';
import { counted } from '../support/words';

/** What to say if these changes delete an export in another language, such as Terraform code for an ARM template. */
export function replacementNotice(changes: readonly { path: string; action: string }[]): string | null {
  const gone = exportLanguages.find(({ fileEnding }) => {
    const code = changes.filter(({ path }) => path.endsWith(fileEnding));
    return code.length > 0 && code.every(({ action }) => action === 'delete');
  });
  if (!gone) return null;
  const files = counted(changes.filter(({ action }) => action === 'delete').length, 'file');
  return `This deletes the ${gone.label} in the export folder (${files}). To keep these files, export to another folder.`;
}
