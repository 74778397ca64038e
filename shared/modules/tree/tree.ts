import { groupBy, reachableFrom, sortedBy, unique } from '../../support/collections';
import { folderOf, joinPath, lastPartOf } from '../../support/paths';
import { once } from '../../support/remember';
import { parsedOnce } from '../../syntax/hcl/parsed-once';
import { blocksOf } from '../../syntax/hcl/query';
import { remoteKeyOf } from './address';
import { isCode, isHclCode } from './file-names';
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

/** Where Terraform and Terragrunt keep the modules that they fetch. */
export const downloadFolders: readonly string[] = ['.terraform', '.terragrunt-cache'];

/** Read only so that its callers are understood. It is neither checked nor edited. */
export const isExternal = (path: string): boolean =>
  path.split('/').some((part) => part === '..' || part === fetchedFolder || downloadFolders.includes(part));

/** Hidden files and folders, `.terraform` among them, hold nobody's own code. */
export const isSkipped = (name: string): boolean => name.startsWith('.') || name === 'node_modules';

/** The files that the designer reads, and so all that it may write. */
export function isModulePath(path: string): boolean {
  return (
    (isCode(path) || /\.(tfvars|(tf|tofu)test\.hcl)$/.test(path) || /(^|\/)readme\.md$/i.test(path)) &&
    !path.split('/').some(isSkipped)
  );
}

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

/** The folder that a call leads to, whether or not a module is there. */
function targetOf({ fetched }: Source, { address }: ModuleCall): string | undefined {
  return address.kind === 'local' ? address.folder : fetched?.get(remoteKeyOf(address));
}

/** A module, with the paths of its code, read or not. */
interface Folder {
  readonly module: Module;
  readonly paths: readonly string[];
}

/** The modules of a source, and how they call each other. */
export class ModuleTree {
  private readonly folders: ReadonlyMap<string, Folder>;
  private readonly all = once(() =>
    sortedBy(
      Array.from(this.folders.values(), ({ module }) => module),
      ({ folder }) => (folder === '.' ? '' : `${folder}/`),
    ),
  );
  private readonly own = once(() => this.all().filter(({ folder }) => !isExternal(folder)));
  /** By the folder that is called. It names no module, so it holds for as long as the calls stay the same. */
  private readonly callSites = once(() =>
    groupBy(
      this.all().flatMap(({ folder, calls }) =>
        calls.map((call, index) => ({ folder, index, target: targetOf(this.source, call) })),
      ),
      ({ target }) => target,
    ),
  );

  /**
   * Files and modules that are the same as in `previous` are the same objects, so that results can be kept.
   * `changed` lists every path that differs from there, and spares looking at the other folders.
   */
  constructor(
    readonly source: Source,
    previous?: ModuleTree,
    changed?: readonly string[],
  ) {
    const { files, unreadable } = source;
    const folders = new Map(changed && previous?.folders);
    const candidates = changed
      ? unique([...changed, ...changed.flatMap((path) => folders.get(folderOf(path))?.paths ?? [])])
      : [...files.keys(), ...(unreadable?.keys() ?? [])];
    for (const [folder, own] of groupBy(candidates.filter(isCode).sort(), folderOf)) {
      const paths = own.filter((path) => files.has(path) || unreadable?.has(path));
      if (paths.length === 0) folders.delete(folder);
      else folders.set(folder, { paths, module: this.read(folder, paths, previous?.folders.get(folder)) });
    }
    this.folders = folders;
    if (previous && changed && this.callsAlike(previous, changed)) this.callSites = previous.callSites;
  }

  /** Those of the source itself, in the order of their folders. */
  get modules(): readonly Module[] {
    return this.own();
  }

  private read(folder: string, paths: readonly string[], before: Folder | undefined): Module {
    const known = new Map(before?.module.files.map((file) => [file.path, file]));
    const files = paths.flatMap((path) => {
      const text = isHclCode(path) ? this.source.files.get(path) : undefined;
      const file = known.get(path);
      return text === undefined ? [] : [file?.text === text ? file : parsedOnce(text, path)];
    });
    const isSame = known.size === files.length && files.every((file) => known.get(file.path) === file);
    if (isSame && before?.paths.length === paths.length) return before.module;
    const name = folder === '.' ? this.source.name : lastPartOf(folder);
    return readModule(folder, name, files, paths.length > files.length);
  }

  private callsAlike(other: ModuleTree, changed: readonly string[]): boolean {
    const targetsIn = (tree: ModuleTree, folder: string): string =>
      JSON.stringify(tree.at(folder)?.calls.map((call) => targetOf(tree.source, call)));
    return (
      this.source.fetched === other.source.fetched &&
      unique(changed.map(folderOf)).every((folder) => targetsIn(this, folder) === targetsIn(other, folder))
    );
  }

  at(folder: string): Module | undefined {
    return this.folders.get(folder)?.module;
  }

  /** The module's code that could not be read: each path, with the reason. */
  unreadableIn({ folder }: Module): { path: string; reason: string }[] {
    return (this.folders.get(folder)?.paths ?? []).flatMap((path) => {
      const reason = this.source.unreadable?.get(path);
      return reason === undefined ? [] : { path, reason };
    });
  }

  /** Undefined when its code is not at hand. */
  calleeOf(call: ModuleCall): Module | undefined {
    const folder = targetOf(this.source, call);
    return folder === undefined ? undefined : this.at(folder);
  }

  usesOf(module: Module): readonly Use[] {
    return (this.callSites().get(module.folder) ?? []).flatMap(({ folder, index }) => {
      const caller = this.at(folder);
      const call = caller?.calls[index];
      return call && this.calleeOf(call) === module ? { caller, call } : [];
    });
  }

  /** Every module that it calls, directly or not, nearest first. */
  below(module: Module): Module[] {
    return [
      ...reachableFrom([module], (each) => each.calls.flatMap((call) => this.calleeOf(call) ?? [])),
    ].slice(1);
  }

  /** Every module that calls it, directly or not, nearest first. */
  above(module: Module): Module[] {
    return [...reachableFrom([module], (each) => this.usesOf(each).map(({ caller }) => caller))].slice(1);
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
