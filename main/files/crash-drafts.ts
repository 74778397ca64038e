import { createHash } from 'node:crypto';
import { chmod, mkdir, readdir, readFile, rm, stat, utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { crashDraft, type LeftCrashDraft, type CrashDraft } from '../../shared/api/crash-drafts';
import { writeText } from './files';
import { isInUse, longestSilenceMs, ownMark } from './owner';

const keyOf = (folder: string): string => createHash('sha256').update(folder).digest('hex').slice(0, 16);

// A crash draft holds whole files, and a var-file can hold secrets.
const ownerOnly = { folder: 0o700, file: 0o600 };

/** Unsaved work, in the user's own folder. Each page has one file, named FOLDER.PROCESS.PAGE.json. */
export class CrashDrafts {
  private readonly place: string;
  private readonly heartbeats = new Map<string, NodeJS.Timeout>();

  constructor(home: string) {
    this.place = join(home, 'drafts');
  }

  async write(folder: string, page: string, draft: CrashDraft): Promise<string> {
    const name = `${keyOf(folder)}.${ownMark}.${page}.json`;
    const path = join(this.place, name);
    await mkdir(this.place, { recursive: true, mode: ownerOnly.folder });
    await this.keepPrivate();
    await writeText(path, JSON.stringify({ folder, ...draft }), 'the crash draft', ownerOnly.file);
    const touch = (): void => void utimes(path, new Date(), new Date()).catch(() => undefined);
    if (!this.heartbeats.has(name))
      this.heartbeats.set(name, setInterval(touch, longestSilenceMs / 6).unref());
    return name;
  }

  async findLeft(folder: string, openPages: readonly string[]): Promise<LeftCrashDraft | null> {
    // The folder may not exist yet. Any other failure comes up again at the first write, which reports it.
    await this.keepPrivate().catch(() => undefined);
    let newest: LeftCrashDraft | null = null;
    for (const name of await readdir(this.place).catch(() => [])) {
      const [key, , page = ''] = name.split('.');
      if (key !== keyOf(folder) || !name.endsWith('.json') || openPages.includes(page)) continue;
      // One that cannot be read stays where it is, and hides no other.
      const found = (await this.isAnothers(name)) ? null : await this.read(name).catch(() => null);
      if (found && (!newest || found.writtenAt > newest.writtenAt)) newest = found;
    }
    return newest;
  }

  async remove(name: string): Promise<void> {
    if (await this.isAnothers(name)) return;
    clearInterval(this.heartbeats.get(name));
    this.heartbeats.delete(name);
    await rm(join(this.place, name), { force: true });
  }

  /** The folder may have been made or copied with wider rights, and earlier versions left their files with those. */
  private async keepPrivate(): Promise<void> {
    await chmod(this.place, ownerOnly.folder);
    const files = (await readdir(this.place, { withFileTypes: true })).filter((entry) => entry.isFile());
    // Another window may remove its file meanwhile.
    await Promise.allSettled(files.map(({ name }) => chmod(join(this.place, name), ownerOnly.file)));
  }

  private async read(name: string): Promise<LeftCrashDraft> {
    const path = join(this.place, name);
    const draft = crashDraft.parse(JSON.parse(await readFile(path, 'utf8')));
    return { name, draft, writtenAt: (await stat(path)).mtimeMs };
  }

  private async isAnothers(name: string): Promise<boolean> {
    const [, mark = ''] = name.split('.');
    return mark !== ownMark && isInUse(join(this.place, name), mark);
  }
}
