import { readAddress } from '../../../modules/tree/address';
import { joinPath } from '../../../support/paths';
import { rememberingEach } from '../../../support/remember';
import { plainText } from '../../../syntax/hcl/query';
import { FileMemo } from '../file-memo';
import type { CodeFiles, Snapshot } from '../files';
import { readConfiguration, sourceOf, type Configuration } from './configuration';
import { Documents } from './documents';
import { downloadsOf, isCurrent, type Download } from './downloads';
import type { Section } from './section';

const configurations = new FileMemo<Configuration | undefined>();

/** Undefined if the folder has no code. */
export function configurationAt(from: Snapshot | CodeFiles, folder: string): Configuration | undefined {
  return configurations.get(from, folder, (files) => {
    const paths = files.codeIn(folder);
    return paths.length > 0 ? readConfiguration(folder, paths, new Documents(files)) : undefined;
  });
}

/** The modules of one root, each read when it is first needed. */
export class Library {
  readonly documents: Documents;
  private readonly configurations = new Map<string, Configuration | undefined>();
  private downloads: ReadonlyMap<string, Download> | undefined;

  constructor(
    private readonly files: CodeFiles,
    private readonly root: string,
    /** The host has followed no call from this root, so the code of each module must be asked for. */
    private readonly fetches = false,
  ) {
    this.documents = new Documents(files);
  }

  at(folder: string): Configuration | undefined {
    if (this.configurations.has(folder)) return this.configurations.get(folder);
    if (this.fetches) this.files.fetchCodeIn(folder);
    const configuration = configurationAt(this.files, folder);
    this.configurations.set(folder, configuration);
    return configuration;
  }

  /** `key` is the names of the calls from the root down to this one, with dots between. */
  calleeOf(caller: Configuration, call: Section, key: string): Configuration | undefined {
    const version = plainText(call.arguments.get('version')?.attribute.value);
    const address = readAddress(sourceOf(call), version ?? null, caller.folder);
    if (address.kind === 'local') return this.at(this.files.spelled(address.folder));
    const download = (this.downloads ??= downloadsOf(this.root, this.documents)).get(key);
    return download && isCurrent(download, address) ? this.at(joinPath(this.root, download.Dir)) : undefined;
  }
}

export const localCalleesOf = rememberingEach(({ calls, folder }: Configuration): string[] =>
  calls.flatMap((call) => {
    const address = readAddress(sourceOf(call), null, folder);
    return address.kind === 'local' && address.folder !== folder ? address.folder : [];
  }),
);

/** Those that no other calls, and one of each circle of calls that nothing leads into, in the order given. */
export function rootsAmong(all: readonly Configuration[]): Configuration[] {
  const byFolder = new Map(all.map((each) => [each.folder, each]));
  const byLowerCase = new Map(all.map(({ folder }) => [folder.toLowerCase(), folder]));
  const calleesOf = (caller: Configuration): string[] =>
    localCalleesOf(caller).map((folder) =>
      byFolder.has(folder) ? folder : (byLowerCase.get(folder.toLowerCase()) ?? folder),
    );
  const called = new Set(all.flatMap(calleesOf));
  const roots = new Set<string>();
  const reached = new Set<string>();
  for (const candidate of [...[...byFolder.keys()].filter((each) => !called.has(each)), ...called]) {
    if (reached.has(candidate)) continue;
    roots.add(candidate);
    const pending = [candidate];
    for (const folder of pending) {
      const caller = byFolder.get(folder);
      if (caller && !reached.has(folder)) pending.push(...calleesOf(caller));
      reached.add(folder);
    }
  }
  return all.filter(({ folder }) => roots.has(folder));
}
