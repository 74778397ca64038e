import { basename } from 'node:path';
import { z } from 'zod';
import type { WindowAction } from '../../shared/api/commands';
import { operations, request, runsCode } from '../../shared/api/operations';
import type { HostEvent, Input, OperationName, Output, Reply, Session } from '../../shared/api/operations';
import { unique } from '../../shared/support/collections';
import { asRefusal, UserError } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import { buildBicep } from '../bicep/build';
import { CrashDrafts } from '../files/crash-drafts';
import { readDigests } from '../files/digests';
import { findFolder, readProjectText, saveProjectText, stampInside } from '../files/folder';
import { listTags, readSourceAtTag } from '../files/git';
import { readProjectInventory, writeInventory } from '../files/inventory';
import { changeSettings, exampleFolder, isTrusted, readSettings, setTrusted } from '../files/settings';
import { finishInterrupted } from '../files/stage';
import { fetchModule, fetchProviderSchema } from '../terraform/fetch';
import { findTerraformFiles, locateTool } from '../terraform/locate';
import { runTerraform, type Runner } from '../terraform/run';
import { checkBicepChanges, readModulesUnlessSame, readTypesText, writeModules } from './modules';

/** What only a native window can do. */
export interface Desktop {
  readonly pickFolder: () => Promise<string | null>;
  readonly showRecent: (folders: readonly string[]) => void;
  readonly setUnsaved: (unsaved: boolean) => void;
  readonly act: (action: WindowAction) => void;
  readonly close: () => void;
}

export interface HostOptions {
  readonly home: string;
  readonly fixedNow: Instant | null;
  readonly desktop: Desktop | null;
  readonly emit: (event: HostEvent) => void;
}

type Handlers = {
  readonly [Name in OperationName]: (input: Input<Name>) => Promise<Output<Name>> | Output<Name>;
};

const mostRecentFolders = 8;

// It brings the Bricks with it, and the window should not wait for those to be read.
const loadExport = () => import('./export');

/** The page's operations, written once for both transports. It reaches only the open folder. */
export class Host {
  private open: string | null = null;
  private job: { controller: AbortController; result: Promise<unknown> } | null = null;
  private readonly crashDrafts: CrashDrafts;
  private readonly previews = new Map<string, AbortController>();

  constructor(private readonly options: HostOptions) {
    this.crashDrafts = new CrashDrafts(options.home);
  }

  /** Never throws: whatever goes wrong is the reply. */
  async handle(message: unknown): Promise<Reply> {
    try {
      const { operation, input } = request.parse(message);
      return { ok: true, output: await this.dispatch(operation, input) };
    } catch (error) {
      if (error instanceof z.ZodError) return { ok: false, message: z.prettifyError(error) };
      const { reason, place } = asRefusal(error);
      return { ok: false, message: reason, place };
    }
  }

  async openFolder(path: string): Promise<Session> {
    const folder = await findFolder(path);
    await this.close();
    await finishInterrupted(folder);
    this.open = folder;
    const { home, desktop } = this.options;
    if (desktop) {
      await changeSettings(home, ({ recent }) => ({
        recent: unique([folder, ...recent]).slice(0, mostRecentFolders),
      })).then(
        ({ recent }) => desktop.showRecent(recent),
        // A home that cannot be written costs only the list.
        () => undefined,
      );
    }
    return this.session();
  }

  /** Resolves once any Terraform process has ended. */
  async close(): Promise<void> {
    this.open = null;
    for (const preview of this.previews.values()) preview.abort();
    this.job?.controller.abort();
    await this.job?.result.catch(() => undefined);
  }

  private async dispatch<Name extends OperationName>(name: Name, input: unknown): Promise<Output<Name>> {
    const parsed = operations[name].input.parse(input);
    if (runsCode(name)) await this.requireTrust();
    return this.handlers[name](parsed);
  }

  private async requireTrust(): Promise<void> {
    const { folder } = this;
    // Another folder may have been opened while the settings were read.
    if (!(await isTrusted(this.options.home, folder)) || folder !== this.folder)
      throw new UserError('Terraform and Bicep are not allowed to run in this folder.');
  }

  private get folder(): string {
    if (!this.open) throw new UserError('No folder is open.');
    return this.open;
  }

  private get desktop(): Desktop {
    if (!this.options.desktop)
      throw new UserError('To work in another folder, run `patchwindow open` on it.');
    return this.options.desktop;
  }

  private get now(): Instant {
    return this.options.fixedNow ?? Date.now();
  }

  private async session(): Promise<Session> {
    const { home, desktop, fixedNow } = this.options;
    const { recent, theme } = await readSettings(home);
    const folder = this.open === null ? null : { path: this.open, name: basename(this.open) };
    return { folder, recent: desktop ? recent : [], isDesktop: desktop !== null, theme, fixedNow };
  }

  /** One Terraform process at a time, which the page can cancel. */
  private startJob<Result>(work: (runner: Runner) => Promise<Result>): Promise<Result> {
    if (this.job) throw new UserError('Terraform is running already.');
    const { home, emit } = this.options;
    const controller = new AbortController();
    const run = async (): Promise<Result> => {
      const tool = await locateTool((await readSettings(home)).terraformPath);
      if (!tool) throw new UserError('Neither terraform nor tofu was found.');
      const onLine = (line: string): void => emit({ type: 'terraform-output', line });
      return work({ tool, home, signal: controller.signal, onLine });
    };
    const result = run().finally(() => (this.job = null));
    this.job = { controller, result };
    return result;
  }

  private readonly handlers: Handlers = {
    'session.get': () => this.session(),
    'session.setTheme': (theme) => changeSettings(this.options.home, { theme }).then(() => null),
    'folder.pick': async () => {
      const picked = await this.desktop.pickFolder();
      return picked === null ? null : this.openFolder(picked);
    },
    'folder.openRecent': async (path) => {
      if (!(await this.session()).recent.includes(path))
        throw new UserError(`${path} is not a recent folder.`);
      return this.openFolder(path);
    },
    'folder.openExample': async () => this.desktop && this.openFolder(await exampleFolder(this.options.home)),
    'folder.stamps': (paths) => Promise.all(paths.map((path) => stampInside(this.folder, path))),
    'project.read': () => readProjectText(this.folder),
    'project.save': async ({ text, replaces }) =>
      (await saveProjectText(this.folder, text, replaces)) ? 'saved' : 'changed-outside',
    'crashDrafts.write': ({ folder, page, draft }) => {
      if (folder !== this.folder) throw new UserError(`${folder} is no longer open.`);
      return this.crashDrafts.write(folder, page, draft);
    },
    'crashDrafts.findLeft': (openPages) => this.crashDrafts.findLeft(this.folder, openPages),
    'crashDrafts.remove': (name) => this.crashDrafts.remove(name).then(() => null),
    'trust.get': () => isTrusted(this.options.home, this.folder),
    'trust.set': (isAllowed) => setTrusted(this.options.home, this.folder, isAllowed).then(() => null),
    'inventory.read': (path) => readProjectInventory(this.folder, path),
    'inventory.write': async (list) => ((await writeInventory(this.folder, list)) ? 'written' : 'exists'),
    'export.preview': ({ text, id }) => {
      const controller = new AbortController();
      this.previews.set(id, controller);
      return loadExport()
        .then(({ previewExport }) => previewExport(this.folder, text, this.now, controller.signal))
        .finally(() => this.previews.delete(id));
    },
    'export.cancel': (id) => {
      this.previews.get(id)?.abort();
      return null;
    },
    'export.write': async (input) =>
      (await loadExport()).writePreviewed(this.folder, input, this.now).then(() => null),
    'modules.read': (known) => readModulesUnlessSame(this.folder, known),
    'modules.write': async (changes) => {
      const { folder } = this;
      await checkBicepChanges(folder, changes, () => this.requireTrust());
      return writeModules(folder, changes);
    },
    'modules.readTypes': (path) => readTypesText(this.folder, path),
    'bicep.build': (path) => buildBicep(this.folder, path),
    'modules.listTags': () => listTags(this.folder),
    'modules.readAtTag': async (tag) => [...(await readSourceAtTag(this.folder, tag)).files],
    'modules.readDigests': async ({ tag, patterns }) => [...(await readDigests(this.folder, tag, patterns))],
    'terraform.survey': async () => {
      const setting = (await readSettings(this.options.home)).terraformPath;
      return { setting, tool: await locateTool(setting), ...(await findTerraformFiles(this.folder)) };
    },
    'terraform.setPath': async (path) => {
      if (path && !(await locateTool(path)))
        throw new UserError(`${path} is not a terraform or tofu program.`);
      await changeSettings(this.options.home, { terraformPath: path });
      return null;
    },
    'terraform.run': (terraform) =>
      this.startJob((runner) => runTerraform({ ...runner, folder: this.folder, request: terraform })),
    'terraform.readSchema': (wanted) => this.startJob((runner) => fetchProviderSchema(runner, wanted)),
    'terraform.fetchModule': (address) => this.startJob((runner) => fetchModule(runner, address)),
    'terraform.cancel': () => {
      this.job?.controller.abort();
      return null;
    },
    'window.setUnsaved': (unsaved) => {
      this.options.desktop?.setUnsaved(unsaved);
      return null;
    },
    'window.act': (action) => {
      if (!this.options.desktop) throw new UserError('Only the desktop app can do that.');
      this.options.desktop.act(action);
      return null;
    },
    'window.close': () => {
      this.desktop.close();
      return null;
    },
  };
}
