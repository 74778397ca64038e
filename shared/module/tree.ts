import { parseHcl } from '../hcl/parse';
import { blocksOf } from '../hcl/query';
import { groupBy, sortedBy } from '../support/collections';
import { folderOf, joinPath, lastPartOf } from '../support/paths';
import { remoteKeyOf } from './address';
import { readModule, type Module, type ModuleCall } from './module';

/** The files of a folder and all below it, by their paths from its top, with forward slashes. */
export interface Source {
  /** Of the top folder. */
  readonly name: string;
  readonly files: ReadonlyMap<string, string>;
  /** Why each file that is missing from `files` could not be read. */
  readonly unreadable?: ReadonlyMap<string, string>;
  /** For each remote module whose code has been fetched, by its key, its folder under `fetchedFolder`. */
  readonly fetched?: ReadonlyMap<string, string>;
}

export const fetchedFolder = '.fetched';

/** A Brick makes one thing, a Wrapper only composes Bricks, and a deployment is a root module. */
export type Role = 'brick' | 'wrapper' | 'deployment';

export interface Use {
  readonly caller: Module;
  readonly call: ModuleCall;
}

/** Read only so that its callers are understood. It is neither checked nor edited. */
export const isExternal = (path: string): boolean =>
  path.split('/').some((part) => part === '..' || part === fetchedFolder || part === '.terraform');

/** Hidden files and folders, `.terraform` among them, hold nobody's own code. */
export const isSkipped = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

/** The files that the designer reads, and so all that it may write. */
export function isModulePath(path: string): boolean {
  return (
    (/\.(tf|tf\.json|tfvars|tftest\.hcl)$/.test(path) || /(^|\/)readme\.md$/i.test(path)) &&
    !path.split('/').some(isSkipped)
  );
}

const isCode = (path: string): boolean => /\.tf(\.json)?$/.test(path);

export const exampleFolder = /(^|\/)(examples?|samples?|tests?)(\/|$)/;
const embeddedExport = /^\ufeff?# Written by Patchwindow from /;

export function hasProviderOrBackend({ providers, settings }: Module): boolean {
  return (
    providers.length > 0 ||
    settings.some(({ block }) => blocksOf(block).some(({ type }) => type === 'backend' || type === 'cloud'))
  );
}

/** Signs of a root module that takes its provider from the environment, and so has no block for it. */
function isRunDirectly(
  { files: paths }: Source,
  { folder, files, calls, variables, outputs }: Module,
): boolean {
  return (
    exampleFolder.test(folder) ||
    paths.has(joinPath(folder, 'terraform.tfvars')) ||
    files.some(({ text }) => embeddedExport.test(text)) ||
    calls.some(({ address }) => /^\.\.(\/\.\.)*\/?$/.test(address.text)) ||
    (calls.length > 0 && variables.length === 0 && outputs.length === 0)
  );
}

/** The modules of a source, and how they call each other. */
export class ModuleTree {
  /** Those of the source itself, in the order of their folders. */
  readonly modules: readonly Module[];
  private readonly byFolder = new Map<string, Module>();
  private readonly unreadCounts = new Map<string, number>();
  private readonly uses: ReadonlyMap<Module | undefined, readonly Use[]>;

  /** Files and modules that are the same as in `previous` are the same objects, so that results can be kept. */
  constructor(
    readonly source: Source,
    previous?: ModuleTree,
  ) {
    const paths = [...source.files.keys(), ...(source.unreadable?.keys() ?? [])].filter(isCode).sort();
    for (const [folder, own] of groupBy(paths, folderOf))
      this.byFolder.set(folder, this.read(folder, own, previous));
    const all = sortedBy(this.byFolder.values(), ({ folder }) => (folder === '.' ? '' : `${folder}/`));
    this.modules = all.filter(({ folder }) => !isExternal(folder));
    this.uses = groupBy(
      all.flatMap((caller) => caller.calls.map((call) => ({ caller, call }))),
      ({ call }) => this.calleeOf(call),
    );
  }

  private read(folder: string, paths: readonly string[], previous: ModuleTree | undefined): Module {
    const before = previous?.at(folder);
    const known = new Map(before?.files.map((file) => [file.path, file]));
    const files = paths.flatMap((path) => {
      const text = path.endsWith('.tf') ? this.source.files.get(path) : undefined;
      const file = known.get(path);
      return text === undefined ? [] : [file?.text === text ? file : parseHcl(text, path)];
    });
    const unread = paths.length - files.length;
    this.unreadCounts.set(folder, unread);
    const isSame = known.size === files.length && files.every((file) => known.get(file.path) === file);
    if (before && isSame && previous?.unreadCounts.get(folder) === unread) return before;
    return readModule(folder, folder === '.' ? this.source.name : lastPartOf(folder), files, unread > 0);
  }

  at(folder: string): Module | undefined {
    return this.byFolder.get(folder);
  }

  /** Undefined when its code is not at hand. */
  calleeOf({ address }: ModuleCall): Module | undefined {
    const folder = address.kind === 'local' ? address.folder : this.source.fetched?.get(remoteKeyOf(address));
    return folder === undefined ? undefined : this.at(folder);
  }

  usesOf(module: Module): readonly Use[] {
    return this.uses.get(module) ?? [];
  }

  /** Every module that it calls, directly or not, nearest first. */
  below(module: Module): Module[] {
    return reachable(module, (each) => each.calls.flatMap((call) => this.calleeOf(call) ?? []));
  }

  /** Every module that calls it, directly or not, nearest first. */
  above(module: Module): Module[] {
    return reachable(module, (each) => this.usesOf(each).map(({ caller }) => caller));
  }

  roleOf(module: Module): Role {
    const isModule =
      module.name.startsWith('terraform-') || this.usesOf(module).some(({ caller }) => caller !== module);
    if (!isModule && (hasProviderOrBackend(module) || isRunDirectly(this.source, module)))
      return 'deployment';
    const isNamedWrapper = /^terraform(-[^-]+){2}-wrapper-/.test(module.name);
    return module.resources.length === 0 && (isNamedWrapper || module.calls.length > 0) ? 'wrapper' : 'brick';
  }
}

function reachable(start: Module, neighboursOf: (module: Module) => readonly Module[]): Module[] {
  const found = new Set([start]);
  for (const module of found) for (const next of neighboursOf(module)) found.add(next);
  return [...found].slice(1);
}
