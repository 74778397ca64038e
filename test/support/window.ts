import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { Host } from '../../main/host/host';
import { refreshCode } from '../../renderer/store/disk/code';
import {
  keepCrashDrafts,
  restoreCrashDraft,
  useLeftCrashDraft,
} from '../../renderer/store/disk/crash-drafts';
import { lookAtDisk } from '../../renderer/store/disk/follow';
import { editedText, keepEdited, takeStored } from '../../renderer/store/disk/project';
import { toReview } from '../../renderer/store/disk/review';
import { discard, saveCode } from '../../renderer/store/disk/save';
import { saveAll } from '../../renderer/store/disk/unsaved';
import { allowAttempt, useAttempts } from '../../renderer/store/edit/code-edits';
import { change, retype } from '../../renderer/store/edit/modules';
import { dropHeldBack, useHeldBack } from '../../renderer/store/edit/objections';
import { catchUp, finishTyping } from '../../renderer/store/edit/pause';
import { revealMember } from '../../renderer/store/edit/schedules';
import { redo, undo } from '../../renderer/store/edit/undo';
import { pathOfCode, setValue, typeValue } from '../../renderer/store/edit/values';
import { enter } from '../../renderer/store/session';
import { telling, useUi } from '../../renderer/store/ui';
import { useModuleView } from '../../renderer/store/views/module-view';
import { selectedCode } from '../../renderer/store/workspace/code-schedules';
import { loadCodeTools } from '../../renderer/store/workspace/code-tools';
import { contentsNow, workspaceNow } from '../../renderer/store/workspace/loaded';
import {
  hasUnsavedProject,
  pendingChanges,
  useWorkingCopy,
} from '../../renderer/store/workspace/working-copy';
import { reviewSave } from '../../renderer/worker/review-save';
import { once } from '../../shared/support/remember';
import { objectionsInWords } from '../../shared/workspace/effect/objection';
import { readFiles } from './folders';
import { now } from './projects';
import { scratch } from './scratch';

// The window without its views: the page's store, with the real host behind the bridge.
// The store is the page's only one, so opening a window closes the one before it.

const connect = once(keepCrashDrafts);
let closeLast;

/** What the store needs of a browser. Messages are copied, as they are between processes. */
function standInForBrowser(host) {
  const send = async (request) => structuredClone(await host.handle(structuredClone(request)));
  vi.stubGlobal('window', Object.assign(new EventTarget(), { patchwindow: { send, listen: () => {} } }));
  vi.stubGlobal('document', { hasFocus: () => true });
  vi.stubGlobal('navigator', { locks: { request: () => {}, query: async () => ({ held: [] }) } });
}

/** Resolves once the window has taken in what is on disk. */
async function look() {
  await lookAtDisk();
  // The code may refer to files that were not read yet.
  await refreshCode();
}

/** Shows a schedule of the project or of the code, and gives the path of one of its fields. */
function field(name, ...path) {
  const member = workspaceNow().programme.members.find(({ schedule }) => schedule.name === name);
  if (!member) throw new Error(`No schedule is named ${name}.`);
  revealMember(member);
  return [...(member.code ? pathOfCode(member.code.key) : member.schedule.origin.path), ...path];
}

const pending = () => pendingChanges(useWorkingCopy.getState());

/** Opens a folder for the running test. */
export async function openWindow(folder, { at = now, home = scratch() } = {}) {
  await closeLast?.();
  const host = new Host({ home, fixedNow: at, desktop: null, emit: () => {} });
  const session = await host.openFolder(folder);
  const close = once(async () => {
    catchUp();
    dropHeldBack();
    await enter({ ...session, folder: null });
    await refreshCode();
    await host.close();
    vi.unstubAllGlobals();
  });
  closeLast = close;
  onTestFinished(close);
  standInForBrowser(host);
  connect();
  await loadCodeTools();
  await enter(session);
  await look();

  const review = () => reviewSave(toReview(useWorkingCopy.getState()), contentsNow(), at);
  const crashDrafts = () => (existsSync(join(home, 'drafts')) ? readFiles(join(home, 'drafts')) : {});
  return {
    folder,
    home,
    look,
    field,
    show: (view) => useUi.setState({ view }),

    /** A click that sets a value. A path that `field` did not give is one into the project file. */
    set: setValue,
    /** Keystrokes that give a field each of these values in turn. The focus then leaves it. */
    type(path, ...values) {
      for (const value of values) typeValue(path, value);
      finishTyping();
    },
    /** Answers the form's question about an edit that does more than was asked. */
    allow: () => allowAttempt(selectedCode().key),
    /** The question about a click that does more than was asked, if there is one. */
    question: () => useHeldBack.getState().held,
    /** A click in the module designer. */
    design(operation) {
      useUi.setState({ view: 'modules' });
      change(() => operation);
    },
    /** Keystrokes in one field of the module designer. */
    typeInModule(...operations) {
      useUi.setState({ view: 'modules' });
      const input = {};
      for (const operation of operations) telling(() => retype(input, () => operation));
    },
    undo,
    redo,

    /** What the review says, as the worker would work it out. */
    review,
    /** Save, and then Write if the review opens. Where it objects, that takes `anyway`. */
    async save({ anyway = false } = {}) {
      await saveAll();
      if (!useModuleView.getState().review) return;
      useModuleView.setState({ review: null });
      const { objections, problem } = review();
      if (!anyway && objections?.length !== 0) throw new Error(problem ?? objectionsInWords(objections));
      await saveCode(pending());
    },
    /** The review's "Discard all". */
    discard: () => discard(pending()),
    /** Answers the question about a project file that has changed on disk. */
    keep: (whose) => (whose === 'mine' ? keepEdited : takeStored)(useWorkingCopy.getState().rival),

    /** The folder's files as a save would leave them. */
    files() {
      const files = readFiles(folder);
      if (hasUnsavedProject(useWorkingCopy.getState())) files['patchwindow.json'] = editedText();
      for (const { path, after } of pending())
        if (after === null) delete files[path];
        else files[path] = after;
      return files;
    },
    /** What the window shows besides the files. */
    shown() {
      const { view, selected, message } = useUi.getState();
      const { file, rival, conflicts } = useWorkingCopy.getState();
      const code = selectedCode();
      return {
        view,
        schedule: code?.schedule.name ?? file?.schedules[selected]?.name,
        outcome: useAttempts.getState().get(code?.key)?.outcome,
        message: message?.text,
        asksAboutProject: rival !== null,
        conflicts,
      };
    },

    crashDrafts,
    /** Opens a new window with the crash draft that this one would leave, once it has one. */
    async crash(meanwhile = () => {}) {
      const [name, text] = await vi.waitUntil(
        () => Object.entries(crashDrafts()).find(([each]) => each.endsWith('.json')),
        { timeout: 30_000 },
      );
      await close();
      meanwhile();
      const left = name.replace(/[^.]+\.json$/, `${randomUUID()}.json`);
      return openWindow(folder, { at, home: scratch({ [`drafts/${left}`]: text }) });
    },
    restore: () => restoreCrashDraft(useLeftCrashDraft.getState().left),
  };
}
