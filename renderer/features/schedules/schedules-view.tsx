import type { ReactElement } from 'react';
import { useProject } from '../../store/derived';
import { useDocument } from '../../store/document';
import { addFromTemplate } from '../../store/schedules';
import { Preview } from '../preview/preview';
import { TemplateCards } from '../welcome/template-cards';
import { ScheduleEditor } from './schedule-editor';
import { ScheduleList } from './schedule-list';

export function SchedulesView(): ReactElement {
  const { file, schedules } = useProject();
  const index = useDocument(({ selected }) => selected);
  const [entry, schedule] = [file.schedules[index], schedules[index]];
  return (
    <div className="schedules-view">
      <ScheduleList />
      {entry && schedule ? (
        <>
          <ScheduleEditor entry={entry} schedule={schedule} path={['schedules', index]} />
          <Preview schedule={schedule} index={index} />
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
