import { Tab, TabList } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { isError } from '../../../shared/diagnostics/finding';
import { codeOfSchedule, exportOptions } from '../../../shared/emit/export';
import type { Schedule } from '../../../shared/schedule/model';
import { timingOf } from '../../../shared/schedule/timing';
import { CodeView } from '../../components/code-view';
import { EmptyState } from '../../components/empty-state';
import { useFindingsAt } from '../../components/findings';
import { SeverityIcon } from '../../components/severity-icon';
import { useFindings, useProject } from '../../store/derived';
import { RunList } from './run-list';
import { YearGrid } from './year-grid';

const tabs = ['Runs', 'Year', 'HCL', 'ARM'] as const;

function ScheduleCode({ index, isArm }: { readonly index: number; readonly isArm: boolean }): ReactElement {
  const project = useProject();
  const format = isArm ? 'arm' : project.file.export?.format === 'azapi' ? 'azapi' : 'terraform';
  const code = codeOfSchedule(project, index, exportOptions(project.file, { format }), useFindings());
  if (code === null)
    return <EmptyState title="No code yet">Mend this schedule’s errors to see it.</EmptyState>;
  return (
    <CodeView
      label={isArm ? 'ARM template' : 'Terraform code'}
      fileName={isArm ? '.json' : '.tf'}
      text={code}
    />
  );
}

function Dates({
  schedule,
  index,
  asYear,
}: {
  readonly schedule: Schedule;
  readonly index: number;
  readonly asYear: boolean;
}): ReactElement {
  const timing = timingOf(schedule);
  const hasErrors = useFindingsAt(['schedules', index]).some(isError);
  if (!timing)
    return (
      <EmptyState title="The dates cannot be worked out">
        Mend the errors on the When tab to see them.
      </EmptyState>
    );
  return (
    <div className="preview-scroll" tabIndex={0}>
      {hasErrors && (
        <div className="note note-error">
          <SeverityIcon severity="error" />
          These are the dates that you describe, but the schedule cannot be exported until its errors are
          mended.
        </div>
      )}
      {asYear ? <YearGrid key={index} timing={timing} /> : <RunList key={index} timing={timing} />}
    </div>
  );
}

export function Preview({
  schedule,
  index,
}: {
  readonly schedule: Schedule;
  readonly index: number;
}): ReactElement {
  const [tab, setTab] = useState<(typeof tabs)[number]>('Runs');
  return (
    <section className="preview" aria-label="Preview">
      <TabList className="tab-strip" selectedValue={tab}>
        {tabs.map((name) => (
          <Tab key={name} value={name} onClick={() => setTab(name)}>
            {name}
          </Tab>
        ))}
      </TabList>
      <div className="preview-body" role="tabpanel" aria-label={tab}>
        {tab === 'Runs' || tab === 'Year' ? (
          <Dates schedule={schedule} index={index} asYear={tab === 'Year'} />
        ) : (
          <ScheduleCode key={tab} index={index} isArm={tab === 'ARM'} />
        )}
      </div>
    </section>
  );
}
