import { Button, Tab, TabList } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { isError } from '../../../shared/diagnostics/finding';
import { codeOfSchedule } from '../../../shared/export/export';
import {
  exportLanguages,
  languageOf,
  targetOf,
  type ExportLanguage,
} from '../../../shared/project/export-formats';
import { startDue } from '../../../shared/schedule/due-start';
import type { Schedule } from '../../../shared/schedule/model';
import { describeDueStart } from '../../../shared/schedule/pause-words';
import { timingOf, type Timing } from '../../../shared/schedule/timing';
import { formatPath, type JsonPath } from '../../../shared/support/json';
import { CodeView } from '../../components/code-view';
import { EmptyState } from '../../components/empty-state';
import { useFindingsAt } from '../../components/findings';
import { Note } from '../../components/note';
import { useChecks } from '../../store/checks/findings';
import { moveDueStart } from '../../store/edit/run-changes';
import { useUi } from '../../store/ui';
import { useProject } from '../../store/workspace/derived';
import { CodePreview } from '../code/code-preview';
import { Deadlines } from '../events/deadlines';
import { RunList } from './run-list';
import { YearGrid } from './year-grid';
import '../../styles/runs.css';

const projectTabs = ['Runs', 'Year', 'Deadlines', ...exportLanguages.map(({ name }) => name)];
const codeTabs = ['Runs', 'Year', 'Deadlines', 'Code'];

function ScheduleCode({
  index,
  language,
}: {
  readonly index: number;
  readonly language: ExportLanguage;
}): ReactElement {
  const project = useProject();
  const own = targetOf(project.file);
  const target =
    languageOf(own) === language ? own : targetOf(project.file, { format: language.usualFormat });
  const code = codeOfSchedule(project, index, target, useChecks().ofProject);
  if (code === null)
    return <EmptyState title="No code yet">Fix this schedule’s errors to see its code.</EmptyState>;
  return <CodeView label={language.label} fileName={language.fileEnding} text={code} />;
}

interface Props {
  readonly schedule: Schedule;
  readonly path: JsonPath;
  readonly code?: CodeSchedule;
}

/** Its pause is gone, so there is no place among the runs to say so. */
function StartToBringBack({
  code,
  timing,
}: {
  readonly code: CodeSchedule;
  readonly timing: Timing;
}): ReactElement | null {
  const now = useUi((state) => state.now);
  const due = startDue(timing, now);
  if (!due || due.pause) return null;
  return (
    <Note
      severity="warning"
      actions={
        <Button size="small" onClick={() => moveDueStart(code)}>
          Restore the start date
        </Button>
      }
    >
      The code still has the start date of a pause that is gone. {describeDueStart(due, timing, now)}
    </Note>
  );
}

function Dates({ schedule, path, code, tab }: Props & { readonly tab: string }): ReactElement {
  const timing = timingOf(schedule);
  const hasErrors = useFindingsAt(path).some((finding) => isError(finding) && finding.code !== 'pause-due');
  const key = formatPath(path);
  const owner = { schedule, code: code ?? null };
  if (!timing) return <EmptyState title="The dates cannot be worked out">The When tab says why.</EmptyState>;
  return (
    <div className="preview-scroll" tabIndex={0}>
      {hasErrors && (
        <Note severity="error">
          These are the planned dates, but the schedule cannot be {code ? 'deployed' : 'exported'} until its
          errors are fixed.
        </Note>
      )}
      {code && <StartToBringBack code={code} timing={timing} />}
      {tab === 'Runs' && <RunList key={key} timing={timing} owner={owner} />}
      {tab === 'Year' && <YearGrid key={key} timing={timing} owner={owner} />}
      {tab === 'Deadlines' && <Deadlines schedule={schedule} timing={timing} />}
    </div>
  );
}

export function Preview(props: Props): ReactElement {
  const { path, code } = props;
  const hasDeadlines = props.schedule.kind === 'update-manager';
  const tabs = (code ? codeTabs : projectTabs).filter((name) => hasDeadlines || name !== 'Deadlines');
  const [chosen, choose] = useState('Runs');
  const shownPlace = useUi((state) => state.shownPlace);
  const tab = tabs.find((name) => name === (shownPlace ? 'Code' : chosen)) ?? 'Runs';
  const language = exportLanguages.find(({ name }) => name === tab);
  const turnTo = (name: string): void => {
    choose(name);
    if (name !== 'Code') useUi.setState({ shownPlace: null });
  };
  return (
    <section className="preview" aria-label="Preview">
      <TabList className="tab-strip" selectedValue={tab}>
        {tabs.map((name) => (
          <Tab key={name} value={name} onClick={() => turnTo(name)}>
            {name}
          </Tab>
        ))}
      </TabList>
      <div className="preview-body" role="tabpanel" aria-label={tab}>
        {tab === 'Runs' || tab === 'Year' || tab === 'Deadlines' ? (
          <Dates {...props} tab={tab} />
        ) : code ? (
          <CodePreview place={shownPlace ?? code.resource.placeOf([])} />
        ) : (
          language && <ScheduleCode key={tab} index={Number(path[1])} language={language} />
        )}
      </div>
    </section>
  );
}
