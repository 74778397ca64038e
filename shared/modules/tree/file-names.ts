// The names of the files that Terraform and OpenTofu read.

export const isCode = (path: string): boolean => /\.(tf|tofu)(\.json)?$/.test(path);
export const isHclCode = (path: string): boolean => /\.(tf|tofu)$/.test(path);
export const isJsonCode = (path: string): boolean => /\.(tf|tofu)\.json$/.test(path);
export const isOverrideFile = (path: string): boolean => /(^|[/_])override\.(tf|tofu)(\.json)?$/.test(path);

/** The file that OpenTofu reads in place of this one, if it exists. */
export const tofuTwinOf = (path: string): string => path.replace(/\.tf(?=(\.json)?$)/, '.tofu');

/** A folder with a `.tofu` file is meant for OpenTofu, which passes over the `.tf` file of the same name. */
export function isShadowed(path: string, paths: readonly string[]): boolean {
  return tofuTwinOf(path) !== path && paths.includes(tofuTwinOf(path));
}
