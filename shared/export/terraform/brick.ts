import { descriptionOf, isRequired, readModule } from '../../modules/tree/module';
import type { Provider } from '../../project/export-formats';
import { sortedBy } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import { parseHcl } from '../../syntax/hcl/parse';
import { codeOf } from '../../syntax/hcl/query';

/** A Terraform module as its files, by name. */
export interface ExportedModule {
  readonly name: string;
  readonly files: ReadonlyMap<string, string>;
}

export interface Brick extends ExportedModule {
  readonly purpose: Purpose;
}

const categories = {
  configuration: 'maintenance',
  assignment: 'maintenance',
  scope: 'maintenance',
  event: 'maintenance',
  start: 'automation',
  schedule: 'automation',
  update: 'automation',
} as const;
export type Purpose = keyof typeof categories;

const sources = import.meta.glob<string>('./bricks/*/*.tf', {
  query: '?raw',
  import: 'default',
  eager: true,
});

function filesOf(moduleName: string): [string, string][] {
  const folder = `./bricks/${moduleName}/`;
  return Object.entries(sources).flatMap(([path, text]) =>
    path.startsWith(folder) ? [[path.slice(folder.length), text]] : [],
  );
}

export function brickName(provider: Provider, purpose: Purpose): string {
  return `terraform-${purpose === 'start' ? 'builtin' : provider}-patchwindow-${categories[purpose]}-${purpose}`;
}

/** The resource that holds a dynamic scope in the scope Brick. azurerm must ignore the order of several tags. */
export function scopeResourceOf(provider: Provider, tagCount: number): string {
  if (provider === 'azapi') return 'azapi_resource.this';
  return `azurerm_maintenance_assignment_dynamic_scope.${tagCount < 2 ? 'this' : 'many_tags'}`;
}

/** An azapi Brick borrows its azurerm twin's files for its purpose, so the two cannot differ in interface. */
export function builtInBrick(provider: Provider, purpose: Purpose): Brick {
  const name = brickName(provider, purpose);
  const borrowed = filesOf(brickName('azurerm', purpose)).filter(([file]) =>
    /^(variables|locals)-/.test(file),
  );
  return { name, purpose, files: new Map([...borrowed, ...filesOf(name)]) };
}

/** Every built-in Brick once, for the designer to start from. */
export function builtInBricks(): Brick[] {
  const purposes = Object.keys(categories).filter((key): key is Purpose => key in categories);
  const all = (['azurerm', 'azapi'] as const).flatMap((provider) =>
    purposes.map((purpose) => builtInBrick(provider, purpose)),
  );
  return [...new Map(all.map((brick) => [brick.name, brick])).values()];
}

export interface BrickDeclaration {
  readonly name: string;
  readonly description: string;
  readonly required: boolean;
  readonly file: string;
  readonly source: string;
}

const parsedOf = rememberingEach(({ name, files }: ExportedModule) =>
  readModule(
    '.',
    name,
    sortedBy(files, ([path]) => path)
      .filter(([path]) => path.endsWith('.tf'))
      .map(([path, text]) => parseHcl(text, path)),
  ),
);

/** The variables or outputs of one of our own modules. */
export function declarationsOf(module: ExportedModule, type: 'variable' | 'output'): BrickDeclaration[] {
  const parsed = parsedOf(module);
  return (type === 'variable' ? parsed.variables : parsed.outputs).map((each) => ({
    name: each.name,
    description: descriptionOf(each),
    required: isRequired(each),
    file: each.file.path,
    source: `${codeOf(each.file, each.block)}\n`,
  }));
}
