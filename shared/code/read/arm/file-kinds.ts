import type { Wants } from '../../resource-instance';

export type Kind = 'template' | 'parameters' | 'saved' | 'bicep';

export const isBicep = (path: string): boolean => /\.bicep$/i.test(path);
export const isBicepParameters = (path: string): boolean => /\.bicepparam$/i.test(path);
export const isBicepCode = (path: string): boolean => isBicep(path) || isBicepParameters(path);
export const isCandidate = (path: string): boolean =>
  /\.(jsonc?|bicep)$/i.test(path) && !/\.(tf|tofu|tfvars)\.json$/i.test(path);

export const hasParameterFileName = (path: string): boolean =>
  /(^|[/._-])param(eter)?s([/._-].*json|\.json)c?$/i.test(path);

/** Told from the text alone, so that a broken file is still known for what it is. */
function kindOfJson(text: string): Kind | undefined {
  const schema = /"\$schema"\s*:\s*"[^"]*deployment(template|parameters)\.json/i.exec(text)?.[1];
  if (schema) return schema.toLowerCase() === 'template' ? 'template' : 'parameters';
  const hasResources = /"resources"\s*:\s*[[{]/i.test(text);
  if (
    hasResources &&
    /"contentVersion"|"type"\s*:\s*"Microsoft\./i.test(text) &&
    !/"terraform_version"/.test(text)
  )
    return 'template';
  if (/"(id"\s*:\s*"\/[^"]*\/providers\/|type"\s*:\s*")Microsoft\.\w+\//i.test(text)) return 'saved';
  return /"parameters"\s*:\s*\{\s*"[^"]+"\s*:\s*\{\s*"(value|reference)"/i.test(text)
    ? 'parameters'
    : undefined;
}

/** A cheap test for a template, a parameter file or saved resources. Other JSON need not be kept. */
export const looksLikeArm = (text: string): boolean => kindOfJson(text) !== undefined;

export function kindOf(path: string, text: string): Kind | undefined {
  if (isBicep(path)) return 'bicep';
  return (
    kindOfJson(text) ?? (hasParameterFileName(path) && /"value"\s*:/.test(text) ? 'parameters' : undefined)
  );
}

/** The first line that names a wanted type, in full or as a registry module such as `maintenance/maintenance-configuration`. */
export function lineOfWanted(text: string, wants: Wants): number | undefined {
  const parents = new Set<string>();
  const index = text.split('\n').findIndex((line) => {
    const [, module, kind] = /'br[/:][^']*\/res\/([\w-]+)\/([\w-]+)/.exec(line) ?? [];
    const types = Array.from(line.matchAll(/Microsoft\.\w+(?:\/\w+)+/gi), ([type]) => type);
    const nested = /^\s*resource\s+\w+\s+'(\w+)['@]/.exec(line)?.[1];
    if (nested) types.push(...Array.from(parents, (parent) => `${parent}/${nested}`));
    else for (const type of types) parents.add(type);
    if (module) types.push(`Microsoft.${module}/${kind}s`.replaceAll('-', ''));
    return types.some((type) => wants('arm', type));
  });
  return index < 0 ? undefined : index + 1;
}
