import { Copy20Regular, Delete20Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { commands, withShortcut } from '../../app/commands';
import { IconButton } from '../../components/icon-button';
import { addFromTemplate } from '../../store/edit/schedules';
import { pathOfCode } from '../../store/edit/values';
import { useUi } from '../../store/ui';
import { useSelectedCode } from '../../store/workspace/code-schedules';
import { useProject } from '../../store/workspace/derived';
import { CodeEditor } from '../code/code-editor';
import { Preview } from '../preview/preview';
import { TemplateCards } from '../welcome/template-cards';
import { ScheduleEditor } from './schedule-editor';
import { ScheduleList } from './schedule-list';

function ProjectActions(): ReactElement {
  return (
    <>
      <IconButton
        label={withShortcut('Duplicate', 'duplicate-schedule')}
        icon={<Copy20Regular />}
        onClick={commands['duplicate-schedule']}
      />
      <IconButton label="Delete" icon={<Delete20Regular />} onClick={commands['delete-schedule']} />
    </>
  );
}

export function SchedulesView(): ReactElement {
  const { file, schedules } = useProject();
  const index = useUi(({ selected }) => selected);
  const code = useSelectedCode();
  const [entry, schedule] = [file.schedules[index], schedules[index]];
  return (
    <div className="schedules-view">
      <ScheduleList />
      {code ? (
        <>
          <CodeEditor code={code} />
          <Preview schedule={code.schedule} path={pathOfCode(code.key)} code={code} />
        </>
      ) : entry && schedule ? (
        <>
          <ScheduleEditor
            entry={entry}
            schedule={schedule}
            path={['schedules', index]}
            // A new Delete button does not have the focus, so another Enter does not delete the next schedule.
            actions={<ProjectActions key={schedules.length} />}
          />
          <Preview schedule={schedule} path={['schedules', index]} />
        </>
      ) : (
        <div className="welcome">
          <h2>Add your first schedule</h2>
          <TemplateCards onPick={addFromTemplate} />
        </div>
      )}
    </div>
  );
}
