import type { ModelKey, WrittenField } from '../../schedule/fields/table';
import type { Schedule } from '../../schedule/model';
import type { StartFacts } from '../code-schedule';

type ReadApart = 'origin' | 'name' | 'ring' | 'machines' | 'scopes' | 'runbook' | 'sharedTags';

/** What a dialect's reader takes from the schedule's own resource. */
export interface Parts {
  readonly fields: Omit<Schedule, ReadApart> &
    Required<Pick<Schedule, Exclude<ModelKey<WrittenField>, ReadApart>>>;
  readonly start: StartFacts;
}
