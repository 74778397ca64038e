import { Button, Tab, TabList } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { worstFirst } from '../../../shared/diagnostics/finding';
import { syntaxCode } from '../../../shared/modules/lint/codes';
import { capitalised } from '../../../shared/support/words';
import { Note } from '../../components/note';
import { SeverityIcon } from '../../components/severity-icon';
import { useModuleFindings } from '../../store/checks/lint';
import { saveAll } from '../../store/disk/unsaved';
import { run, useTerraform } from '../../store/terraform/runs';
import { attempt, useUi } from '../../store/ui';
import { homeOf, useModuleView, type ModuleTab } from '../../store/views/module-view';
import { BricksTab } from './bricks/bricks-tab';
import { OutputsTab } from './outputs/outputs-tab';
import type { TabProps } from './props';
import { ResourcesTab } from './resources/resources-tab';
import { roleMeanings } from './roles';
import { SettingsTab } from './settings/settings-tab';
import { UseTab } from './use/use-tab';
import { VariablesTab } from './variables/variables-tab';
import { VersionTab } from './version/version-tab';

const forms: Readonly<Record<ModuleTab, (props: TabProps) => ReactElement>> = {
  Variables: VariablesTab,
  Resources: ResourcesTab,
  Bricks: BricksTab,
  Outputs: OutputsTab,
  Settings: SettingsTab,
  Use: UseTab,
  Version: VersionTab,
};

/** Terraform reads the disk, so the changes are saved first. */
function validate(folder: string): Promise<void> {
  return saveAll(() => {
    useTerraform.setState({ root: folder });
    useUi.setState({ panel: 'terraform' });
    return run('validate');
  });
}

export function ModuleEditor({ tree, module }: TabProps): ReactElement {
  const role = tree.roleOf(module);
  const tabs: ModuleTab[] = [
    'Variables',
    ...(role !== 'wrapper' || module.dataSources.length > 0 ? (['Resources'] as const) : []),
    ...(role !== 'brick' || module.calls.length > 0 ? (['Bricks'] as const) : []),
    'Outputs',
    'Settings',
    'Use',
    'Version',
  ];
  const tab = useModuleView((state) => (tabs.includes(state.tab) ? state.tab : 'Variables'));
  const isRunning = useTerraform(({ running }) => running !== null);
  const findings = worstFirst(useModuleFindings(module.folder));
  const Form = forms[tab];
  return (
    <section className="editor" aria-label="Module">
      <div className="editor-heading">
        <div className="row">
          <h2 className="module-name spacer wrapping">{module.name}</h2>
          <Button
            disabledFocusable={isRunning}
            title="Saves your changes, then runs terraform validate"
            onClick={() => attempt(validate(module.folder))}
          >
            Validate module
          </Button>
        </div>
        <p className="muted small wrapping" title={roleMeanings[role]}>
          {capitalised(role)} in {module.folder === '.' ? 'this folder' : module.folder}
        </p>
        {/^terraform-\w+-patchwindow-/.test(module.name) && (
          <Note severity="info">
            This module was written by Export. If you change it here, the next export asks before it
            overwrites your change.
          </Note>
        )}
        {findings
          .filter(({ code }) => code === syntaxCode)
          .slice(0, 2)
          .map(({ path, line, column, message }, index) => (
            <Note
              key={index}
              severity="error"
              code={syntaxCode}
            >{`${path}:${line}:${column} ${message}`}</Note>
          ))}
      </div>
      <TabList className="tab-strip" size="small" selectedValue={tab}>
        {tabs.map((name) => {
          const worst = findings.find(({ path, range }) => homeOf(module, path, range).tab === name);
          return (
            <Tab
              key={name}
              value={name}
              icon={worst && <SeverityIcon severity={worst.severity} />}
              onClick={() => useModuleView.setState({ tab: name })}
            >
              {name}
            </Tab>
          );
        })}
      </TabList>
      <div key={tab} className="form" role="tabpanel" aria-label={tab}>
        <Form tree={tree} module={module} />
      </div>
    </section>
  );
}
