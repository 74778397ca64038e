import envPaths from 'env-paths';

/** The user's own folder for settings, the copy of the example and Terraform's provider cache. */
export function defaultHome(): string {
  return process.env['PATCHWINDOW_HOME'] || envPaths('patchwindow', { suffix: '' }).data;
}
