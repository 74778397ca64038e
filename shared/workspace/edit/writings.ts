import type { CodeSchedules } from '../../code/code-schedules';
import type { Source } from '../../modules/tree/tree';
import type { ProjectFile } from '../../project/schema';

/** All that schedules are written in. */
export interface Writings {
  /** An empty project where there is no file yet. Null where there is one that cannot be read. */
  readonly file: ProjectFile | null;
  readonly source: Source;
  readonly inCode: CodeSchedules;
  /** Only some of the code below the project file was read. */
  readonly isPartial?: boolean | undefined;
}
