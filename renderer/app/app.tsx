import { FluentProvider, Tab, TabList } from '@fluentui/react-components';
import {
  ArrowExportLtr20Regular,
  CalendarClock20Regular,
  CalendarLtr20Regular,
  CubeMultiple20Regular,
  Server20Regular,
  Settings20Regular,
  Target20Regular,
  WeatherSnowflake20Regular,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { onDemand } from '../components/on-demand';
import { RootsDialog } from '../features/code/roots-dialog';
import { OnceRead } from '../features/code/unread-code';
import { HeldBackQuestion } from '../features/effect/held-back-question';
import { ReviewDialog } from '../features/modules/review-dialog';
import { SchedulesView } from '../features/schedules/schedules-view';
import { TrustDialog } from '../features/terraform/trust';
import { NoProject, Welcome } from '../features/welcome/welcome';
import { useChecksInBackground } from '../store/checks/findings';
import { useUi } from '../store/ui';
import { useCodeSchedules } from '../store/workspace/code-schedules';
import { loadCodeTools } from '../store/workspace/code-tools';
import { isProjectBroken, useWorkingCopy } from '../store/workspace/working-copy';
import { BottomPanel } from './bottom-panel';
import { Contained, LostConnection } from './failure';
import { Messages } from './messages';
import { OutsideChangeDialog } from './outside-change-dialog';
import { RecoverDialog } from './recover-dialog';
import { useTheme } from './theme';
import { TitleBar } from './title-bar';
import { UnsavedDialog } from './unsaved-dialog';

const CalendarView = onDemand(async () => (await import('../features/calendar/calendar-view')).CalendarView);
const RingsView = onDemand(async () => (await import('../features/rings/rings-view')).RingsView);
const FreezesView = onDemand(async () => (await import('../features/freezes/freezes-view')).FreezesView);
const MachinesView = onDemand(async () => (await import('../features/machines/machines-view')).MachinesView);
const ProjectView = onDemand(async () => (await import('../features/project/project-view')).ProjectView);
const ExportView = onDemand(async () => (await import('../features/export/export-view')).ExportView);
const ModulesView = onDemand(async () => {
  await loadCodeTools();
  return (await import('../features/modules/modules-view')).ModulesView;
});

const onceRead = (view: ReactElement): ReactElement => <OnceRead>{view}</OnceRead>;

const views = [
  { id: 'schedules', label: 'Schedules', icon: <CalendarClock20Regular />, content: <SchedulesView /> },
  { id: 'calendar', label: 'Calendar', icon: <CalendarLtr20Regular />, content: onceRead(<CalendarView />) },
  { id: 'rings', label: 'Rings', icon: <Target20Regular />, content: onceRead(<RingsView />) },
  {
    id: 'freezes',
    label: 'Freezes',
    icon: <WeatherSnowflake20Regular />,
    content: onceRead(<FreezesView />),
  },
  { id: 'machines', label: 'Machines', icon: <Server20Regular />, content: onceRead(<MachinesView />) },
  { id: 'project', label: 'Project', icon: <Settings20Regular />, content: <ProjectView /> },
  { id: 'export', label: 'Export', icon: <ArrowExportLtr20Regular />, content: <ExportView /> },
  { id: 'modules', label: 'Modules', icon: <CubeMultiple20Regular />, content: <ModulesView /> },
] as const;

const dialogs = {
  'The question about unsaved changes': <UnsavedDialog />,
  'The change on disk': <OutsideChangeDialog />,
  'The review': <ReviewDialog />,
  'The question about a change': <HeldBackQuestion />,
  'The question about Terraform': <TrustDialog />,
  'The crash draft': <RecoverDialog />,
};

function Workbench(): ReactElement {
  const file = useWorkingCopy((state) => state.file);
  const view = useUi((state) => state.view);
  const { schedules } = useCodeSchedules();
  const isBroken = useWorkingCopy(isProjectBroken);
  const needsProject = view === 'project' || view === 'export';
  const hasContent =
    file !== null ||
    view === 'modules' ||
    (!needsProject && !isBroken && (schedules.length > 0 || view === 'rings'));
  useChecksInBackground();
  return (
    <>
      <div className="workbench">
        <nav className="rail" aria-label="Views">
          <TabList vertical selectedValue={view} appearance="subtle">
            {views.map(({ id, label, icon }) => (
              <Tab key={id} value={id} onClick={() => useUi.setState({ view: id })}>
                <span className="rail-item">
                  {icon}
                  {label}
                </span>
              </Tab>
            ))}
          </TabList>
        </nav>
        <main className="view">
          <Contained name="This view" fills>
            {hasContent ? views.find(({ id }) => id === view)?.content : <NoProject />}
          </Contained>
        </main>
      </div>
      <Contained name="The bottom panel">
        <BottomPanel />
      </Contained>
      <Contained name="The dialog">
        <RootsDialog />
      </Contained>
    </>
  );
}

export function App(): ReactElement {
  const session = useUi((state) => state.session);
  const content = session?.folder ? <Workbench /> : <Welcome />;
  return (
    <FluentProvider theme={useTheme()}>
      <div className="app">
        <Contained name="The title bar">
          <TitleBar />
        </Contained>
        <LostConnection />
        <Contained name="The message">
          <Messages />
        </Contained>
        <Contained key={session?.folder?.path} name="This folder" fills>
          {session && content}
        </Contained>
        {Object.entries(dialogs).map(([name, dialog]) => (
          <Contained key={name} name={name}>
            {dialog}
          </Contained>
        ))}
      </div>
    </FluentProvider>
  );
}
