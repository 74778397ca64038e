import { FluentProvider, Tab, TabList } from '@fluentui/react-components';
import { ArrowExportLtr20Regular, CalendarClock20Regular, Settings20Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { ExportView } from '../features/export/export-view';
import { ProjectView } from '../features/project/project-view';
import { SchedulesView } from '../features/schedules/schedules-view';
import { NoProject, Welcome } from '../features/welcome/welcome';
import { useDocument } from '../store/document';
import { useUi } from '../store/ui';
import { BottomPanel } from './bottom-panel';
import { Messages } from './messages';
import { OutsideChangeDialog } from './outside-change-dialog';
import { useTheme } from './theme';
import { TitleBar } from './title-bar';
import { UnsavedDialog } from './unsaved-dialog';

const views = [
  { id: 'schedules', label: 'Schedules', icon: <CalendarClock20Regular />, content: <SchedulesView /> },
  { id: 'project', label: 'Project', icon: <Settings20Regular />, content: <ProjectView /> },
  { id: 'export', label: 'Export', icon: <ArrowExportLtr20Regular />, content: <ExportView /> },
] as const;

function Workbench(): ReactElement {
  const view = useUi((state) => state.view);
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
        <main className="view">{views.find(({ id }) => id === view)?.content}</main>
      </div>
      <BottomPanel />
    </>
  );
}

export function App(): ReactElement {
  const session = useUi((state) => state.session);
  const hasProject = useDocument(({ file }) => file !== null);
  const content = !session?.folder ? (
    <Welcome />
  ) : hasProject ? (
    <Workbench key={session.folder.path} />
  ) : (
    <NoProject />
  );
  return (
    <FluentProvider theme={useTheme()}>
      <div className="app">
        <TitleBar />
        <Messages />
        {session && content}
      </div>
      <UnsavedDialog />
      <OutsideChangeDialog />
    </FluentProvider>
  );
}
