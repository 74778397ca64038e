import { CodeFiles, type Snapshot } from './files';

interface Kept<Result> {
  readonly files: CodeFiles;
  readonly result: Result;
}

/** An edit goes back and forth between the code as it was, as it is, and a way that is being tried. */
const versionsKept = 3;
/** So many loads of the whole source may pass before a result that nothing has asked for is dropped. */
const loadsKept = 16;

const memos: FileMemo<unknown>[] = [];
let loads = 0;

/** Keeps results for as long as the files that each has read stay the same. */
export class FileMemo<Result> {
  private readonly entries = new Map<string, { versions: Kept<Result>[]; lastUse: number }>();

  constructor() {
    memos.push(this);
  }

  /** Call it once for each load of a whole source. */
  static forgetUnused(): void {
    if (++loads % loadsKept > 0) return;
    for (const { entries } of memos)
      for (const [key, { lastUse }] of entries) if (lastUse < loads - loadsKept) entries.delete(key);
  }

  /**
   * `key` must say all that `compute` goes by, besides the files that it is given. If `from` is the files of
   * another result, that comes to depend on what this one read. `isUsable` may turn a kept result down.
   */
  get(
    from: Snapshot | CodeFiles,
    key: string,
    compute: (files: CodeFiles) => Result,
    isUsable?: (result: Result, files: CodeFiles) => boolean,
  ): Result {
    const snapshot = from instanceof CodeFiles ? from.snapshot : from;
    let entry = this.entries.get(key);
    if (!entry) this.entries.set(key, (entry = { versions: [], lastUse: loads }));
    entry.lastUse = loads;
    let kept = entry.versions.find(
      ({ files, result }) => files.holdsFor(snapshot) && (isUsable?.(result, files) ?? true),
    );
    if (!kept) {
      const files = new CodeFiles(snapshot);
      kept = { files, result: compute(files) };
    }
    if (kept !== entry.versions[0])
      entry.versions = [kept, ...entry.versions.filter((each) => each !== kept)].slice(0, versionsKept);
    if (from instanceof CodeFiles) from.include(kept.files);
    return kept.result;
  }
}
