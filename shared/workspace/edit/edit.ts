import { withChanges, type TextChange } from '../../modules/tree/editor';
import { aYearAfter } from '../../programme/usual-period';
import type { ProjectFile } from '../../project/schema';
import { emptyProject } from '../../project/templates';
import { once } from '../../support/remember';
import { UserError } from '../../support/user-error';
import type { Instant } from '../../time/calendar';
import type { Contents } from '../contents';
import { askedAsIn, askedOfProject, type AskedEdit } from '../effect/asked';
import { effect, type Effect } from '../effect/effect';
import { objections } from '../effect/guard';
import type { Objection } from '../effect/objection';
import { load } from '../load';
import type { Workspace } from '../workspace';
import { askedIn } from './asked';
import { withEntries } from './project';
import { resultOf } from './result';
import { moveDueStarts, removeCopiesThatAreOver } from './runs/due-starts';
import { rewriteSchedules, type ScheduleRequest } from './schedules';
import { EditSession } from './session';
import { withState, type Verdict } from './verdict';

export interface Haste {
  /** Leaves out the notes on resources that are no schedules, which take most of the time in a large root. */
  readonly isQuick?: boolean;
}

export type EditRequest =
  /** Of the project and of the code alike. One schedule is a list of one. */
  | ({ readonly kind: 'schedules'; readonly each: readonly ScheduleRequest[] } & Haste)
  /** The project gets this value, and every start in the code that is then due moves. */
  | { readonly kind: 'project'; readonly file: ProjectFile }
  /** The fixes that need no choice: the starts that are due, and extra runs that are over. */
  | { readonly kind: 'fixes' }
  /** Changes that were worked out elsewhere, as by the module designer. They may do only what `asked` lists. */
  | {
      readonly kind: 'files';
      readonly changes: readonly TextChange[];
      readonly file?: ProjectFile | undefined;
      readonly asked: readonly AskedEdit[];
    };

interface Changes {
  /** Of the code. They leave out the schedules that were refused. */
  readonly changes: readonly TextChange[];
  /** To be written together with the code. Undefined if the project stays as it is. */
  readonly file: ProjectFile | undefined;
  readonly verdicts: readonly Verdict[];
  /** What else the user should know before the changes are written. A sentence or two each. */
  readonly notes: readonly string[];
}

export interface Edited extends Changes {
  /** Just what it does to the schedules in code. Once it has been made, that counts as asked. */
  readonly asked: () => readonly AskedEdit[];
  /** Over the coming year. It is worked out on first use. */
  readonly effect: () => Effect;
  /** What it does that was not asked for. Nothing may be written while there is one, unless the user allows it. */
  readonly objections: readonly Objection[];
}

function changesFor(workspace: Workspace, request: EditRequest, now: Instant): Changes {
  if (request.kind === 'files')
    return { file: request.file, changes: request.changes, verdicts: [], notes: [] };
  const { file: present, isProjectBroken, name } = workspace.contents;
  // What must be kept about code starts a project file, if there is none.
  const unchanged = present ?? (isProjectBroken ? null : emptyProject(name));
  const session = new EditSession(workspace, request.kind === 'project' ? request.file : unchanged, now);
  const { verdicts, entries } =
    request.kind === 'schedules'
      ? rewriteSchedules(session, request.each)
      : {
          verdicts: [
            ...moveDueStarts(session),
            ...(request.kind === 'fixes' ? removeCopiesThatAreOver(session) : []),
          ],
        };
  const { changes, ...ofCode } = resultOf(session, request.kind === 'schedules' && request.isQuick);
  const { file, notes } =
    ofCode.file && entries?.size ? withEntries(ofCode.file, entries, now) : { ...ofCode, notes: [] };
  return {
    changes,
    file: file && file !== unchanged ? file : undefined,
    verdicts,
    notes: [...ofCode.notes, ...notes],
  };
}

function askedBy(request: EditRequest): readonly AskedEdit[] {
  if (request.kind === 'files') return request.asked;
  // A freeze may move the start of any schedule.
  return request.kind === 'schedules'
    ? request.each.flatMap(askedIn)
    : [askedOfProject, { fields: ['freezes'] }];
}

const contentsAfter = (contents: Contents, { changes, file }: Changes): Contents => ({
  ...contents,
  source: withChanges(contents.source, changes),
  file: file ?? contents.file,
});

/** Works out the changes to the project and to the code, and judges them by their effect. It writes nothing. */
export function edit(workspace: Workspace, request: EditRequest, now: Instant): Edited {
  const made = changesFor(workspace, request, now);
  const period = { from: now, to: aYearAfter(now) };
  const found = once(() => effect(workspace, load(contentsAfter(workspace.contents, made)), period));
  // What the project file says counts as asked, unless we have worked that out from a request about a schedule.
  const isJudged = made.changes.length > 0 || (request.kind === 'schedules' && made.file !== undefined);
  return {
    ...made,
    effect: found,
    asked: () => (made.changes.length > 0 ? askedAsIn(found()) : []),
    objections: isJudged ? objections(found(), askedBy(request)) : [],
  };
}

/** For a request about one schedule, whose refusal is the whole answer. */
export function editOne(workspace: Workspace, request: ScheduleRequest, now: Instant, haste?: Haste): Edited {
  const edited = edit(workspace, { kind: 'schedules', each: [request], ...haste }, now);
  const [refused] = withState('refused', edited);
  if (refused) throw new UserError(refused.reason, refused.place);
  return edited;
}
