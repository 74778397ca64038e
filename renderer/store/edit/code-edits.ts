import { create } from 'zustand';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import type { CodeSchedules } from '../../../shared/code/code-schedules';
import { inProject } from '../../../shared/diagnostics/origin';
import { applyEdits } from '../../../shared/project/edit';
import { projectFileName, type ScheduleEntry } from '../../../shared/project/schema';
import { emptyProject } from '../../../shared/project/templates';
import { formatPath } from '../../../shared/support/json';
import { messageOf, UserError } from '../../../shared/support/user-error';
import { listInWords } from '../../../shared/support/words';
import type { Edited, Haste } from '../../../shared/workspace/edit/edit';
import type { FieldValue, Rewrite, ScheduleEdit } from '../../../shared/workspace/edit/rewrite';
import type { Workspace } from '../../../shared/workspace/workspace';
import { tell, useUi } from '../ui';
import { applyChange, isTypingIn } from '../workspace/change';
import { keyAfter } from '../workspace/code-schedules';
import { codeTools } from '../workspace/code-tools';
import { workspaceNow } from '../workspace/loaded';
import { noteUnapplied, useWorkingCopy } from '../workspace/working-copy';
import { applyOrAsk } from './objections';
import { afterPause, catchUp } from './pause';
import { briefNotes } from './plan-notes';

/**
 * What the user has asked of a schedule in code. The form shows it at once. The files take it only when
 * it is whole and valid, and when it does nothing that was not asked for.
 */
export interface Attempt extends ScheduleEdit {
  readonly entry: ScheduleEntry;
  /** The field of the last edit, unless that was a click. */
  readonly typedIn: string | undefined;
  /** What the code said once it had been tried. */
  readonly left: string;
  readonly outcome:
    | { readonly applied: Pick<Edited, 'notes'> }
    | { readonly heldBack: Edited['objections'] }
    | { readonly refused: string };
  /** It is the field of the attempt's typing run, and holds what that run starts from. */
  readonly session: {
    readonly before: Workspace;
    /** The schedule's key then. */
    readonly key: string;
    readonly isAllowed: boolean;
  };
}

export const useAttempts = create<ReadonlyMap<string, Attempt>>(() => new Map());

export const isUnapplied = (attempt: Attempt | undefined): boolean =>
  attempt !== undefined && !('applied' in attempt.outcome);

function saidIn({ schedules }: CodeSchedules, key: string): string {
  return JSON.stringify(schedules.find((each) => each.key === key)?.entry ?? null);
}

function remember(key: string, attempt: Attempt | undefined): void {
  const attempts = new Map(useAttempts.getState());
  if (attempt) attempts.set(key, attempt);
  else attempts.delete(key);
  useAttempts.setState(attempts, true);
  noteUnapplied(key, attempt && isUnapplied(attempt) ? `the form of ${attempt.entry.name}` : null);
}

/** Works the edit out, and changes nothing. It throws a refusal. */
export function editOf(workspace: Workspace, key: string, rewrite: Rewrite, haste?: Haste): Edited {
  const member = workspace.programme.members.find(({ code }) => code?.key === key);
  if (!member) throw new UserError('The schedule is no longer in the code.');
  return codeTools().editOne(workspace, { member, rewrite }, useUi.getState().now, haste);
}

/** For a click whose values no form shows: one undoable step, a question, or a refusal that is thrown. */
export function rewriteAtOnce(key: string, rewrite: Rewrite): void {
  catchUp();
  applyOrAsk(editOf(workspaceNow(), key, rewrite), ({ file, changes, notes }) => {
    const paths = listInWords([...(file ? [projectFileName] : []), ...changes.map(({ path }) => path)]);
    const done = paths ? `Changed ${paths}. Undo takes it back.` : 'Nothing to change.';
    tell('info', [done, ...briefNotes(notes)].join('\n'));
  });
}

function withValues(entry: ScheduleEntry, values: readonly FieldValue[]): ScheduleEntry {
  const edits = values.map(({ field, value }) => ({ origin: inProject('schedules', 0, ...field), value }));
  // A project file must give a length. Code need not, or it may be unknown.
  const [edited = entry] = applyEdits(
    { ...emptyProject(''), schedules: [{ ...entry, durationMinutes: entry.durationMinutes ?? 0 }] },
    edits,
  ).schedules;
  return values.some(({ field }) => field[0] === 'durationMinutes')
    ? edited
    : { ...edited, durationMinutes: entry.durationMinutes };
}

/** Types the values into the files. Unless they are applied, the files are as they were before the session. */
function outcomeOf(
  session: Attempt['session'],
  { values, actions }: ScheduleEdit,
  entry: ScheduleEntry,
): Attempt['outcome'] {
  const notApplied = (outcome: Attempt['outcome']): Attempt['outcome'] => {
    applyChange({ changes: [] }, { typedIn: session });
    return outcome;
  };
  // A project keeps a blank row. Code would lose it, or the machine whose ID is being replaced.
  if (entry.machines?.some((machine) => typeof machine === 'string' && !machine.trim()))
    return notApplied({ refused: 'A machine has no resource ID yet.' });
  try {
    const edited = editOf(session.before, session.key, { kind: 'set', values, actions }, { isQuick: true });
    const { isAllowed } = session;
    if (edited.objections.length > 0 && !isAllowed) return notApplied({ heldBack: edited.objections });
    applyChange(edited, { typedIn: session, isAllowed });
    return { applied: { notes: edited.notes } };
  } catch (error) {
    return notApplied({ refused: messageOf(error) });
  }
}

const slowMs = 150;
let isSlow = false;

function tryOut(
  key: string,
  { values, actions, typedIn }: Pick<Attempt, keyof ScheduleEdit | 'typedIn'>,
  session: Attempt['session'],
): void {
  const schedule = session.before.inCode.schedules.find((each) => each.key === session.key);
  if (!schedule) return remember(key, undefined);
  const entry = withValues(schedule.entry, values);
  const started = performance.now();
  const earlier = workspaceNow().inCode;
  const outcome = outcomeOf(session, { values, actions }, entry);
  const codeKey = keyAfter(key, earlier);
  const left = saidIn(workspaceNow().inCode, codeKey);
  isSlow = performance.now() - started > slowMs;
  if (codeKey !== key) remember(key, undefined);
  remember(codeKey, { values, actions, typedIn, entry, left, outcome, session });
  useUi.setState({ codeKey });
}

/** Its session starts from the code and the project as they were, so nothing else may have changed either. */
const isLive = ({ session }: Attempt): boolean => isTypingIn(useWorkingCopy.getState(), session);

export function editInCode(
  shownKey: string,
  { values: edits, actions: added = [] }: ScheduleEdit,
  typedIn: string | undefined,
): void {
  const wasSelected = useUi.getState().codeKey === shownKey;
  if (typedIn === undefined || typedIn !== useAttempts.getState().get(shownKey)?.typedIn) catchUp();
  // Catching up with a rename may have given the schedule another key.
  const key = (wasSelected && useUi.getState().codeKey) || shownKey;
  // A fix can be clicked from the list of problems, and what comes of it shows in the editor.
  useUi.setState({ codeKey: key, view: 'schedules' });
  const earlier = useAttempts.getState().get(key);
  const isApplied = earlier !== undefined && 'applied' in earlier.outcome;
  const continues =
    earlier !== undefined &&
    isLive(earlier) &&
    (!isApplied || (typedIn !== undefined && earlier.typedIn === typedIn));
  const pending = continues || !isApplied ? earlier : undefined;
  const kept = pending?.values ?? [];
  const actions = [...(pending?.actions ?? []), ...added];
  // A keystroke replaces the one before it. Removals do not: two of the same index remove two items.
  const last = kept.at(-1);
  const isRetyped =
    typedIn !== undefined &&
    last !== undefined &&
    edits.length === 1 &&
    formatPath(last.field) === formatPath(edits[0]?.field ?? []);
  const values = [...(isRetyped ? kept.slice(0, -1) : kept), ...edits];
  const tryNow = (): void => {
    const session =
      continues && isLive(earlier) ? earlier.session : { key, before: workspaceNow(), isAllowed: false };
    tryOut(key, { values, actions, typedIn }, session);
  };
  afterPause(tryNow);
  // In a large repository the form shows each keystroke, and the files follow at a pause.
  if (isSlow && continues && isRetyped && earlier.typedIn === typedIn)
    remember(key, { ...earlier, values, entry: withValues(earlier.entry, edits) });
  else catchUp();
}

export function allowAttempt(key: string): void {
  const earlier = useAttempts.getState().get(key);
  if (earlier) tryOut(key, earlier, { key, before: workspaceNow(), isAllowed: true });
}

export const dropAttempt = (key: string): void => remember(key, undefined);

/** An attempt names list items by position and shows the rest as it was, so it cannot outlive a change from elsewhere. */
export function dropStaleAttempts(): void {
  for (const [key, attempt] of useAttempts.getState()) {
    if (attempt.left === saidIn(workspaceNow().inCode, key)) continue;
    dropAttempt(key);
    if (isUnapplied(attempt))
      tell(
        'info',
        `${attempt.entry.name} has changed in the code, so your unfinished edit of it was discarded.`,
      );
  }
}

/** One that was applied is over once anything else has changed the files. */
export function useAttempt(key: string | undefined): Attempt | undefined {
  const attempt = useAttempts((attempts) => attempts.get(key ?? ''));
  const isLatest = useWorkingCopy(({ run }) => run !== null && run.field === attempt?.session);
  return isLatest || isUnapplied(attempt) ? attempt : undefined;
}

/** What the form shows. While a field is being typed in, that is the text as typed and not as the code spells it. */
export function useShownEntry(schedule: CodeSchedule | undefined): ScheduleEntry | undefined {
  const attempt = useAttempt(schedule?.key);
  const isSettled = attempt !== undefined && 'applied' in attempt.outcome && attempt.typedIn === undefined;
  return attempt && !isSettled ? attempt.entry : schedule?.entry;
}
