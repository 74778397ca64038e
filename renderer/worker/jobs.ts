import type { CalendarFormat } from '../../shared/export/calendar/formats';
import type { ListedMachine } from '../../shared/programme/coverage/machine';
import type { ProjectFile } from '../../shared/project/schema';
import type { Instant } from '../../shared/time/calendar';
import type { ToRead } from '../store/reading';
import type { Findings } from './check-all';
import type { ExportComparison, ToCompare } from './compare-export';

/** All that a programme is made from. The worker makes its own, because a programme cannot be sent. */
export interface Sources extends Pick<ToRead, 'files' | 'built' | 'saved'> {
  readonly folderName: string;
  readonly file: ProjectFile | null;
  readonly machines: readonly ListedMachine[] | null;
}

export interface JobInputs {
  check: null;
  compare: ToCompare;
  /** `members` are positions in the programme. */
  share: { format: CalendarFormat; members: readonly number[]; zoneName: string | undefined };
}

export interface JobOutputs {
  check: Findings;
  compare: ExportComparison;
  share: { text: string; undated: readonly string[] };
}

export type JobName = keyof JobInputs;

export interface JobRequest<Name extends JobName> {
  readonly job: Name;
  readonly input: JobInputs[Name];
  readonly now: Instant;
  /** What has changed since the last request. */
  readonly news: Partial<Sources>;
}

export type JobReply<Name extends JobName> =
  | { readonly done: number }
  | { readonly output: JobOutputs[Name] }
  | { readonly problem: string };
