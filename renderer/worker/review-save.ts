import { reversed, withChanges, type TextChange } from '../../shared/modules/tree/editor';
import { messageOf } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import type { Contents } from '../../shared/workspace/contents';
import { edit } from '../../shared/workspace/edit/edit';
import type { AskedEdit } from '../../shared/workspace/effect/asked';
import type { Objection } from '../../shared/workspace/effect/objection';
import { reportOf, type EffectReport } from '../../shared/workspace/effect/report';
import { load } from '../../shared/workspace/load';

export interface ToReview {
  readonly changes: readonly TextChange[];
  readonly asked: readonly AskedEdit[];
}

export type SaveReview =
  | { readonly report: EffectReport; readonly objections: readonly Objection[]; readonly problem?: undefined }
  | { readonly report?: undefined; readonly objections?: undefined; readonly problem: string };

/** What saving does to the folder as it is on disk. `contents` have the changes in them. */
export function reviewSave({ changes, asked }: ToReview, contents: Contents, now: Instant): SaveReview {
  try {
    const stored = load({
      ...contents,
      source: withChanges(contents.source, reversed(changes)),
      file: contents.saved,
    });
    const { effect, objections } = edit(
      stored,
      { kind: 'files', changes, file: contents.file ?? undefined, asked },
      now,
    );
    return { report: reportOf(effect()), objections };
  } catch (error) {
    return { problem: `What this does to the schedules cannot be worked out. ${messageOf(error)}` };
  }
}
