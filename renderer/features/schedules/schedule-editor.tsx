import { Tab, TabList } from '@fluentui/react-components';
import { Copy20Regular, Delete20Regular } from '@fluentui/react-icons';
import { useState, type ReactElement } from 'react';
import type { Finding } from '../../../shared/diagnostics/finding';
import { describeSchedule } from '../../../shared/schedule/sentence';
import { services } from '../../../shared/schedule/services';
import { formatPath, type JsonPath } from '../../../shared/support/json';
import { commands, withShortcut } from '../../app/commands';
import { TextInput, useReveal } from '../../components/field';
import { FindingNotes, pathOf, useFindingsAt } from '../../components/findings';
import { IconButton } from '../../components/icon-button';
import { SeverityIcon } from '../../components/severity-icon';
import { useProject } from '../../store/derived';
import { useUi } from '../../store/ui';
import { DetailsTab } from './form/details-tab';
import { MachinesTab } from './form/machines-tab';
import type { FormProps } from './form/props';
import { RunbookTab } from './form/runbook-tab';
import { UpdatesTab } from './form/updates-tab';
import { WhenTab } from './form/when-tab';

interface EditorTab {
  readonly label: string;
  /** The keys of a schedule that it edits. */
  readonly keys: readonly string[];
  readonly Form: (props: FormProps) => ReactElement | null;
}

const when = {
  label: 'When',
  keys: ['recurrence', 'timeZone', 'start', 'end', 'durationMinutes'],
  Form: WhenTab,
};
const details = { label: 'Details', keys: ['ring', 'description', 'tags'], Form: DetailsTab };
const patchingTabs: readonly EditorTab[] = [
  when,
  { label: 'Updates', keys: ['windows', 'linux', 'reboot', 'patchMode'], Form: UpdatesTab },
  { label: 'Machines', keys: ['machines', 'scopes'], Form: MachinesTab },
  details,
];
const runbookTabs: readonly EditorTab[] = [
  when,
  { label: 'Runbook', keys: ['runbook'], Form: RunbookTab },
  details,
];

export function ScheduleEditor(props: FormProps): ReactElement {
  const { schedule, path } = props;
  const tabs = services[schedule.kind].patching ? patchingTabs : runbookTabs;
  const tabOf = (place: JsonPath | null): EditorTab | undefined =>
    tabs.find(({ keys }) => keys.includes(String(place?.[path.length])));
  const [chosen, choose] = useState('When');
  const wanted = tabOf(useUi(({ revealing }) => revealing));
  if (wanted && wanted.label !== chosen) choose(wanted.label);
  const current = tabs.find(({ label }) => label === chosen) ?? when;
  const count = useProject().schedules.length;
  const findings = useFindingsAt(path);
  const findingsOn = (tab: EditorTab | undefined): Finding[] =>
    findings.filter((finding) => tabOf(pathOf(finding)) === tab);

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
          <IconButton
            label={withShortcut('Duplicate', 'duplicate-schedule')}
            icon={<Copy20Regular />}
            onClick={commands['duplicate-schedule']}
          />
          <IconButton label="Delete" icon={<Delete20Regular />} onClick={commands['delete-schedule']} />
        </div>
        <p className="sentence">{describeSchedule(schedule)}</p>
        <FindingNotes findings={findingsOn(undefined)} />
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
        <current.Form {...props} />
      </div>
    </section>
  );
}
