import { reversed, withChanges, type TextChange } from '../../shared/modules/tree/editor';
import { sameJson } from '../../shared/support/json';
import { messageOf } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import type { Contents } from '../../shared/workspace/contents';
import { edit, type Edited } from '../../shared/workspace/edit/edit';
import type { AskedEdit } from '../../shared/workspace/effect/asked';
import type { Objection } from '../../shared/workspace/effect/objection';
import { reportOf, type EffectReport } from '../../shared/workspace/effect/report';
import { plainText } from '../../shared/workspace/effect/words';
import { load } from '../../shared/workspace/load';

export interface ToReview {
  readonly changes: readonly TextChange[];
  readonly asked: readonly AskedEdit[];
}

export type SaveReview =
  | { readonly report: EffectReport; readonly objections: readonly Objection[]; readonly problem?: undefined }
  | { readonly report?: undefined; readonly objections?: undefined; readonly problem: string };

const subjectOf = ({ schedule, sentence }: Objection): string => plainText(schedule ?? sentence);

/** What saving does to the folder as it is on disk. `contents` have the changes in them. */
export function reviewSave({ changes, asked }: ToReview, contents: Contents, now: Instant): SaveReview {
  const source = withChanges(contents.source, reversed(changes));
  const from = (file: Contents['file']): Edited =>
    edit(
      load({ ...contents, source, file }),
      { kind: 'files', changes, file: contents.file ?? undefined, asked },
      now,
    );
  try {
    const { effect, objections } = from(contents.saved);
    const report = reportOf(effect());
    if (objections.length === 0 || sameJson(contents.file, contents.saved)) return { report, objections };
    // What the project file says counts as asked, so an objection stands only if the code alone gives one too.
    const ofCode = new Set(from(contents.file).objections.map(subjectOf));
    return { report, objections: objections.filter((each) => ofCode.has(subjectOf(each))) };
  } catch (error) {
    return { problem: `What this does to the schedules cannot be worked out. ${messageOf(error)}` };
  }
}
