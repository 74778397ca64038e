import { isCode, isShadowed } from '../../modules/tree/file-names';
import { downloadFolders, type Source } from '../../modules/tree/tree';
import { projectFileName } from '../../project/schema';
import { groupBy, unique } from '../../support/collections';
import { folderOf, joinPath, lastPartOf } from '../../support/paths';
import { rememberingEach } from '../../support/remember';
import { sameIgnoringCase } from '../../support/spelling';
import { isCandidate } from './arm/file-kinds';

/** Lists what the last export wrote, which is how a hand edit is told from an old export. */
export const manifestName = '.patchwindow-export.json';

export const unitFileName = 'terragrunt.hcl';

/** Terraform and Terragrunt files, var-files, templates and parameter files, and what says which code is exported. */
export function isCodePath(path: string): boolean {
  const name = lastPartOf(path);
  return /(\.(tf|tofu|tfvars|jsonc?|bicep|bicepparam)|^[^.].*\.hcl)$/i.test(name) && name !== projectFileName;
}

export const isVarFile = (path: string): boolean => /\.tfvars(\.json)?$/.test(path);

/** Terraform passes over hidden files. */
const isTerraform = (path: string): boolean => isCode(path) && !lastPartOf(path).startsWith('.');

/** A download, which the next `init` overwrites. */
export const isDownloaded = (path: string): boolean =>
  path.split('/').some((part) => downloadFolders.includes(part));

/** Code asks for the names in a folder as for a file, by the folder's path with a slash after it. */
export const asFolder = (folder: string): string => `${folder}/`;
export const betweenNames = '\0';

/** The paths of a source by kind, each list in order. */
export interface Listing {
  /** The Terraform files of each folder that has some. */
  readonly code: ReadonlyMap<string, readonly string[]>;
  /** Those folders that are the source's own. */
  readonly ownFolders: readonly string[];
  /** By their folder. */
  readonly varFiles: ReadonlyMap<string, readonly string[]>;
  /** Whatever may be a template, a parameter file or saved resources. */
  readonly arm: readonly string[];
  readonly bicepParameters: readonly string[];
  /** The folders with a Terragrunt file. */
  readonly units: readonly string[];
  readonly manifests: readonly string[];
}

function listingOf(all: readonly string[]): Listing {
  const paths = all.filter(isCodePath).sort();
  const tofu = paths.filter((path) => /\.tofu(\.json)?$/.test(path));
  const code = groupBy(
    paths.filter((path) => isTerraform(path) && !isShadowed(path, tofu)),
    folderOf,
  );
  const isManifest = (path: string): boolean => lastPartOf(path) === manifestName;
  return {
    code,
    ownFolders: [...code.keys()].filter((each) => !isDownloaded(each) && !/^\.\.(\/|$)/.test(each)).sort(),
    varFiles: groupBy(
      paths.filter((path) => isVarFile(path) && !isDownloaded(path)),
      folderOf,
    ),
    arm: paths.filter((path) => isCandidate(path) && !isManifest(path)),
    bicepParameters: paths.filter((path) => /\.bicepparam$/i.test(path)),
    units: unique(
      paths
        .filter((path) => /(^|\/)terragrunt(\.stack)?\.hcl(\.json)?$/.test(path) && !isDownloaded(path))
        .map(folderOf),
    ),
    manifests: paths.filter(isManifest),
  };
}

/** A source as it is read. It does not hold the `Source`, so a kept reading keeps no old workspace alive. */
export interface Snapshot extends Pick<Source, 'files' | 'unreadable'> {
  readonly listing: Listing;
  /** The length of all that is at hand, and more for each unit, which sets how much work reading it may take. */
  readonly characters: number;
}

const areSame = (a: readonly string[] = [], b: readonly string[] = []): boolean =>
  a === b || (a.length === b.length && a.every((each, index) => each === b[index]));

/** A unit's file is short, but it has all that it includes and reads worked out anew. */
const charactersOfAUnit = 8000;

// Most edits change no path, so the listing is kept.
let listed = { paths: [] as readonly string[], listing: listingOf([]) };

export const snapshotOf = rememberingEach(({ files, unreadable }: Source): Snapshot => {
  const paths = [...files.keys(), ...(unreadable?.keys() ?? [])];
  if (!areSame(paths, listed.paths)) listed = { paths, listing: listingOf(paths) };
  let characters = listed.listing.units.length * charactersOfAUnit;
  for (const { length } of files.values()) characters += length;
  return { files, unreadable, listing: listed.listing, characters };
});

const byLowerCase = rememberingEach((code: Listing['code']) =>
  groupBy(code.keys(), (folder) => folder.toLowerCase()),
);

/** The files of a source, by their paths from its top. It notes what is asked for, which is all that a result depends on. */
export class CodeFiles {
  private readonly texts = new Map<string, string | undefined>();
  private readonly folders = new Set<string>();
  /** Files that a result rests on not being there, and that the host need not look for. */
  private readonly absent = new Set<string>();

  constructor(readonly snapshot: Snapshot) {}

  /** Undefined if it is not at hand. The host then fetches what was asked for, and the source is read again. */
  read(path: string): string | undefined {
    const text = this.snapshot.files.get(path);
    this.texts.set(path, text);
    return text;
  }

  /** Why a file could not be read. */
  problemWith(path: string): string | undefined {
    return this.read(path) === undefined ? this.snapshot.unreadable?.get(path) : undefined;
  }

  /** The names in a folder, each folder's with a slash after it. Undefined until the host has looked, or if it may not. */
  namesIn(folder: string): readonly string[] | undefined {
    return this.read(asFolder(folder))?.split(betweenNames).filter(Boolean);
  }

  /** Undefined until the host has looked. */
  has(path: string): boolean | undefined {
    // Units try thousands of paths that lead to nothing. The names in their folders answer for them all.
    if (path.endsWith('.hcl') && !this.snapshot.files.has(path) && !this.snapshot.unreadable?.has(path)) {
      const names = this.namesIn(folderOf(path));
      this.absent.add(path);
      if (!names?.some((name) => sameIgnoringCase(name, lastPartOf(path)))) return names && false;
    }
    if (this.read(path) !== undefined || this.problemWith(path) !== undefined) return true;
    return this.namesIn(folderOf(path))?.includes(lastPartOf(path));
  }

  /** The folder as the source spells it. Code that is run on Windows or macOS may use another letter case. */
  spelled(folder: string): string {
    const { code } = this.snapshot.listing;
    const [only, other] = code.has(folder) ? [] : (byLowerCase(code).get(folder.toLowerCase()) ?? []);
    return only !== undefined && other === undefined ? only : folder;
  }

  /** The Terraform files of a folder. */
  codeIn(folder: string): readonly string[] {
    this.folders.add(folder);
    return this.snapshot.listing.code.get(folder) ?? [];
  }

  /** The same for a folder that the host may not have walked: one beside the source, or in a cache. */
  fetchCodeIn(folder: string): void {
    for (const name of this.namesIn(folder) ?? [])
      if (isCode(name) || isVarFile(name)) this.read(joinPath(folder, name));
  }

  varFilesIn(folder: string): readonly string[] {
    this.folders.add(folder);
    return this.snapshot.listing.varFiles.get(folder) ?? [];
  }

  get asked(): string[] {
    return [...this.texts.keys()];
  }

  /** What rests on another result depends on all that it does. */
  include({ texts, folders, absent }: CodeFiles): void {
    for (const path of absent) this.absent.add(path);
    for (const [path, text] of texts) this.texts.set(path, text);
    for (const folder of folders) this.folders.add(folder);
  }

  /** Whether another state of the source gives the same answers. */
  holdsFor(other: Snapshot): boolean {
    const { unreadable, listing } = this.snapshot;
    if (other === this.snapshot) return true;
    for (const [path, text] of this.texts) {
      if (other.files.get(path) !== text) return false;
      if (text === undefined && other.unreadable?.get(path) !== unreadable?.get(path)) return false;
    }
    for (const path of this.absent) if (other.files.has(path) || other.unreadable?.has(path)) return false;
    const isAlike = (folder: string): boolean =>
      areSame(listing.code.get(folder), other.listing.code.get(folder)) &&
      areSame(listing.varFiles.get(folder), other.listing.varFiles.get(folder));
    return other.listing === listing || [...this.folders].every(isAlike);
  }
}
