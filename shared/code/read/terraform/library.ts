import { readAddress } from '../../../modules/tree/address';
import { groupBy, sortedBy } from '../../../support/collections';
import { folderOf, joinPath, lastPartOf } from '../../../support/paths';
import { plainText } from '../../../syntax/hcl/query';
import { Allowance } from '../allowance';
import { readConfiguration, sourceOf, type Configuration } from './configuration';
import { isDownloaded, type Documents } from './documents';
import { downloadsOf, isCurrent, type Download } from './downloads';
import type { Section } from './section';

/** Terraform passes over hidden files. */
const isCode = (path: string): boolean => /\.tf(\.json)?$/.test(path) && !lastPartOf(path).startsWith('.');

export const isVarFile = (path: string): boolean => /\.tfvars(\.json)?$/.test(path);

/** The modules of a source, each read when it is first needed. */
export class Library {
  readonly varFiles: readonly string[];
  readonly allowance: Allowance;
  /** Machines use up none of the schedules' limits. */
  readonly machineAllowance: Allowance;
  private readonly pathsByFolder: ReadonlyMap<string, readonly string[]>;
  private readonly configurations = new Map<string, Configuration>();
  private readonly manifests = new Map<string, ReadonlyMap<string, Download>>();

  constructor(readonly documents: Documents) {
    const { paths, characters, refuse } = documents.files;
    this.allowance = new Allowance(characters, refuse);
    this.machineAllowance = new Allowance(characters);
    this.pathsByFolder = groupBy(paths.filter(isCode), folderOf);
    this.varFiles = paths.filter((path) => isVarFile(path) && !isDownloaded(path)).sort();
  }

  has(folder: string): boolean {
    return this.pathsByFolder.has(folder);
  }

  at(folder: string): Configuration | undefined {
    const paths = this.pathsByFolder.get(folder);
    if (!paths) return undefined;
    const configuration = this.configurations.get(folder) ?? readConfiguration(folder, paths, this.documents);
    this.configurations.set(folder, configuration);
    return configuration;
  }

  /** `key` is the names of the calls from the root down to this one, with dots between. */
  calleeOf(caller: Configuration, call: Section, root: string, key: string): Configuration | undefined {
    const version = plainText(call.arguments.get('version')?.attribute.value);
    const address = readAddress(sourceOf(call), version ?? null, caller.folder);
    if (address.kind === 'local') return this.at(address.folder);
    const downloads = this.manifests.get(root) ?? downloadsOf(root, this.documents);
    this.manifests.set(root, downloads);
    const download = downloads.get(key);
    return download && isCurrent(download, address) ? this.at(joinPath(root, download.Dir)) : undefined;
  }

  /** Those of the source itself. */
  ownFolders(): string[] {
    return [...this.pathsByFolder.keys()]
      .filter((folder) => !isDownloaded(folder) && !/^\.\.(\/|$)/.test(folder))
      .sort();
  }

  /** The folders that no other calls, and one of each circle of calls that nothing leads into. */
  roots(): Configuration[] {
    const all = this.ownFolders().flatMap((folder) => this.at(folder) ?? []);
    const called = new Set(all.flatMap((each) => this.localCalleesOf(each)));
    const roots: Configuration[] = [];
    const reached = new Set<Configuration>();
    for (const candidate of [...all.filter((each) => !called.has(each)), ...called]) {
      if (reached.has(candidate)) continue;
      roots.push(candidate);
      const pending = [candidate];
      for (const each of pending) {
        if (!reached.has(each)) pending.push(...this.localCalleesOf(each));
        reached.add(each);
      }
    }
    return sortedBy(roots, ({ folder }) => folder);
  }

  private localCalleesOf(caller: Configuration): Configuration[] {
    return caller.calls.flatMap((call) => {
      const address = readAddress(sourceOf(call), null, caller.folder);
      return (address.kind === 'local' && address.folder !== caller.folder && this.at(address.folder)) || [];
    });
  }
}
