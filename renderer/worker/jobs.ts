import type { CalendarFormat } from '../../shared/export/calendar/formats';
import type { ExportedBefore } from '../../shared/export/record/exported-before';
import type { Refusal } from '../../shared/support/user-error';
import type { Instant } from '../../shared/time/calendar';
import type { Findings } from '../../shared/workspace/check';
import type { Contents } from '../../shared/workspace/contents';
import type { ScheduleEdit } from '../../shared/workspace/edit/rewrite';
import type { ExportComparison } from '../../shared/workspace/effect/exported';
import type { Part } from '../../shared/workspace/effect/parts';
import type { EffectReport } from '../../shared/workspace/effect/report';
import type { SaveReview, ToReview } from './review-save';

export interface JobInputs {
  check: null;
  compare: ExportedBefore;
  /** `key` is that of a schedule in code. */
  notes: ScheduleEdit & { readonly key: string };
  diff: readonly [before: Part, after: Part];
  review: ToReview;
  /** `members` are positions in the programme. */
  share: { format: CalendarFormat; members: readonly number[]; zoneName: string; from: Instant; to: Instant };
}

export interface JobOutputs {
  check: Findings;
  compare: ExportComparison;
  notes: readonly string[];
  diff: EffectReport;
  review: SaveReview;
  share: { text: string; undated: readonly string[] };
}

export type JobName = keyof JobInputs;

export interface JobRequest<Name extends JobName> {
  readonly job: Name;
  readonly input: JobInputs[Name];
  readonly now: Instant;
  /** What has changed since the last request. */
  readonly news: Partial<Contents>;
}

export type JobReply<Name extends JobName> =
  | { readonly done: number }
  | { readonly output: JobOutputs[Name] }
  | { readonly problem: Refusal };
