// The names and figures that the module principles fix. The designer writes them and the linter checks them.

export const commonVariableNames = ['subscription_id', 'resource_group_object', 'tags'] as const;
export type CommonVariableName = (typeof commonVariableNames)[number];

export function isCommonVariable(name: string): name is CommonVariableName {
  return commonVariableNames.some((common) => common === name);
}

export const fileNames = {
  main: 'main.tf',
  common: 'variables-common.tf',
  locals: 'locals.tf',
  outputs: 'outputs.tf',
  versions: 'terraform.tf',
  readme: 'README.md',
  /** Where a module keeps its own variables. */
  variables: (purpose: string): string => `variables-${purpose}.tf`,
  /** Where a Wrapper keeps those of one Brick. */
  takenOver: (purpose: string): string => `variable_${purpose}.tf`,
} as const;

export const lowestTerraformVersion = '1.3.0';

export const timeoutActions = ['create', 'update', 'read', 'delete'] as const;
export type TimeoutAction = (typeof timeoutActions)[number];
export const timeoutDefaults: Readonly<Record<TimeoutAction, string>> = {
  create: '30m',
  update: '30m',
  read: '5m',
  delete: '30m',
};
export const timeoutVariableName = (purpose: string, action: TimeoutAction): string =>
  `${purpose}_timeout_${action}`;

/** The tags with which a module marks what it makes. */
export const marksOf = (moduleName: string): Record<string, string> => ({
  creation_mode: 'terraform',
  [moduleName]: 'true',
});

export const isSnakeCase = (name: string): boolean => /^[a-z][a-z0-9]*(_[a-z0-9]+)*$/.test(name);

export function toSnakeCase(name: string): string {
  return name
    .replace(/([a-z0-9])([A-Z])|([A-Z])([A-Z][a-z]{2})/g, '$1$3_$2$4')
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '');
}

export const hasPrefix = (name: string, purpose: string): boolean =>
  name === purpose || name.startsWith(`${purpose}_`);

/** The purpose in `terraform-<provider>-<family>-<category>-<purpose>`. */
function namedPurposeOf(moduleName: string): string | undefined {
  const purpose = /^terraform(?:-[^-]+){3}-(.+)$/.exec(moduleName)?.[1];
  return purpose && toSnakeCase(purpose);
}

/** For a name of another form, the tail of it that most of the variables begin with, or else all that says anything. */
export function purposeOf(moduleName: string, variableNames: readonly string[]): string {
  const named = namedPurposeOf(moduleName);
  if (named) return named;
  const words = toSnakeCase(moduleName.replace(/^terraform-[^-]+-/, '')).split('_');
  const tails = words.map((_, first) => words.slice(first).join('_'));
  const followers = (tail: string): number => variableNames.filter((name) => hasPrefix(name, tail)).length;
  return tails.reduce((best, tail) => (followers(tail) > followers(best) ? tail : best)) || 'module';
}
