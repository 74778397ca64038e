import { Copy20Regular, Delete20Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { readingsOf, type CodeSchedule } from '../../../shared/code/code-schedule';
import { readSchedule } from '../../../shared/project/read/schedule';
import { listFirstFew } from '../../../shared/support/words';
import { IconButton } from '../../components/icon-button';
import { PlaceLink } from '../../components/place-link';
import { isUnapplied, useAttempt, useShownEntry } from '../../store/edit/code-edits';
import { pathOfCode } from '../../store/edit/values';
import { changeWhole } from '../../store/edit/whole-schedule';
import { ScheduleEditor } from '../schedules/schedule-editor';
import { AttemptNote } from './attempt-note';

/** A schedule that lives in code, in the same forms as one of the project. */
export function CodeEditor({ code }: { readonly code: CodeSchedule }): ReactElement {
  const entry = useShownEntry(code) ?? code.entry;
  const attempt = useAttempt(code.key);
  // Chips and lists show what was read, so they must show the attempt too.
  const schedule = isUnapplied(attempt) ? readSchedule(entry, 0) : code.schedule;
  const actions = (
    <>
      <IconButton
        id="duplicate-schedule"
        label="Duplicate"
        icon={<Copy20Regular />}
        onClick={() => changeWhole(code, 'duplicate')}
      />
      <IconButton
        key={code.key}
        id="delete-schedule"
        label="Delete"
        icon={<Delete20Regular />}
        onClick={() => changeWhole(code, 'remove')}
      />
    </>
  );
  const environments = readingsOf(code).flatMap(({ environment }) => environment ?? []);
  const notes = (
    <>
      <p className="muted small wrapping">
        {code.resource.address} in <PlaceLink place={code.resource.placeOf([])} />
        {environments.length > 0 && `, as deployed with ${listFirstFew(environments, 4)}`}
      </p>
      <AttemptNote code={code} />
    </>
  );
  return (
    <ScheduleEditor
      entry={entry}
      schedule={schedule}
      path={pathOfCode(code.key)}
      code={code}
      actions={actions}
      notes={notes}
    />
  );
}
