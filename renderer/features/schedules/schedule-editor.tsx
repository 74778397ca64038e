import { Tab, TabList } from '@fluentui/react-components';
import { useState, type ReactElement, type ReactNode } from 'react';
import type { Finding } from '../../../shared/diagnostics/finding';
import type { EntryKey } from '../../../shared/schedule/fields/table';
import { describeSchedule } from '../../../shared/schedule/sentence';
import { services } from '../../../shared/schedule/services';
import { formatPath, valueAt, type JsonPath } from '../../../shared/support/json';
import { TextInput, useReveal } from '../../components/field';
import { FindingNotes, useFindingsAt } from '../../components/findings';
import { SeverityIcon } from '../../components/severity-icon';
import { pathOf } from '../../store/edit/values';
import { useUi } from '../../store/ui';
import { useProject } from '../../store/workspace/derived';
import { UnknownNotes } from '../code/unknown-notes';
import { DetailsTab } from './form/details-tab';
import { EventsTab } from './form/events-tab';
import { MachinesTab } from './form/machines-tab';
import type { FormProps } from './form/props';
import { RunbookTab } from './form/runbook-tab';
import { UpdatesTab } from './form/updates-tab';
import { WhenTab } from './form/when-tab';
import { MigrateButton } from './migrate-button';

type TabLabel = 'When' | 'Updates' | 'Machines' | 'Runbook' | 'Events' | 'Details';

/** The tab that edits each key. The findings of a key with no tab show above the form. */
const tabOfKey: Readonly<Record<EntryKey | 'localTime', TabLabel | null>> = {
  recurrence: 'When',
  timeZone: 'When',
  start: 'When',
  localTime: 'When',
  end: 'When',
  durationMinutes: 'When',
  applyHours: 'When',
  windows: 'Updates',
  linux: 'Updates',
  reboot: 'Updates',
  patchMode: 'Updates',
  machines: 'Machines',
  scopes: 'Machines',
  assignedElsewhere: 'Machines',
  runbook: 'Runbook',
  events: 'Events',
  ring: 'Details',
  description: 'Details',
  tags: 'Details',
  name: null,
  kind: null,
  skipRuns: null,
  extraRuns: null,
  movedRuns: null,
  azure: null,
  adopt: null,
};

interface EditorTab {
  readonly label: TabLabel;
  readonly Form: (props: FormProps) => ReactElement | null;
}

const keysOn = ({ label }: EditorTab): string[] =>
  Object.entries(tabOfKey).flatMap(([key, tab]) => (tab === label ? [key] : []));

const when: EditorTab = { label: 'When', Form: WhenTab };
const details: EditorTab = { label: 'Details', Form: DetailsTab };
const patchingTabs: readonly EditorTab[] = [
  when,
  { label: 'Updates', Form: UpdatesTab },
  { label: 'Machines', Form: MachinesTab },
  details,
];
const eventTabs: readonly EditorTab[] = [
  ...patchingTabs.slice(0, -1),
  { label: 'Events', Form: EventsTab },
  details,
];
const runbookTabs: readonly EditorTab[] = [when, { label: 'Runbook', Form: RunbookTab }, details];

interface Props extends FormProps {
  /** Beside the name. */
  readonly actions: ReactNode;
  /** Below the sentence. */
  readonly notes?: ReactNode;
}

export function ScheduleEditor({ actions, notes, ...props }: Props): ReactElement {
  const { entry, schedule, path, code } = props;
  const hasEvents = schedule.kind === 'update-manager' && !code;
  const tabs = hasEvents ? eventTabs : services[schedule.kind].patching ? patchingTabs : runbookTabs;
  const tabOf = (place: JsonPath | null): EditorTab | undefined =>
    tabs.find(({ label }) => label === valueAt(tabOfKey, [String(place?.[path.length])]));
  const [chosen, choose] = useState('When');
  const wanted = tabOf(useUi(({ revealing }) => revealing));
  if (wanted && wanted.label !== chosen) choose(wanted.label);
  const current = tabs.find(({ label }) => label === chosen) ?? when;
  const count = useProject().schedules.length;
  const findings = useFindingsAt(path);
  const findingsOn = (tab: EditorTab | undefined): Finding[] =>
    findings.filter((finding) => tabOf(pathOf(finding)) === tab);
  const general = <FindingNotes findings={findingsOn(undefined)} />;

  return (
    <section className="editor" aria-label="Schedule">
      <div className="editor-heading" ref={useReveal([...path, 'name'])}>
        <div className="row">
          <TextInput
            className="name-input"
            path={[...path, 'name']}
            label="Name"
            placeholder="Name"
            isRequired
          />
          {schedule.kind === 'automation-update' && <MigrateButton entry={entry} code={code} />}
          {actions}
        </div>
        <p className="sentence">{describeSchedule(code?.schedule ?? schedule)}</p>
        {notes}
        {!code && general}
      </div>
      <TabList
        className="tab-strip"
        selectedValue={current.label}
        onTabSelect={(_, { value }) => choose(String(value))}
      >
        {tabs.map((tab) => {
          const [worst] = findingsOn(tab);
          return (
            <Tab key={tab.label} value={tab.label} icon={worst && <SeverityIcon severity={worst.severity} />}>
              {tab.label}
            </Tab>
          );
        })}
      </TabList>
      {/* The key drops what the form remembers when another schedule takes its place, also by a deletion. */}
      <div
        key={`${formatPath(path)} of ${count} ${current.label}`}
        className="form"
        role="tabpanel"
        aria-label={current.label}
      >
        {/* Code can have so many that, in the heading, they would leave the form no room. */}
        {code && findingsOn(undefined).length > 0 && <div className="stack tight form-notes">{general}</div>}
        {code && <UnknownNotes code={code} fields={keysOn(current)} />}
        <current.Form {...props} />
      </div>
    </section>
  );
}
