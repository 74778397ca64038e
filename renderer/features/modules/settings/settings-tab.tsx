import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { worstFirst } from '../../../../shared/diagnostics/finding';
import { codeIn, setIn } from '../../../../shared/modules/design/blocks';
import {
  commonVariables,
  ensureCommonVariable,
  ensureTagsLocal,
  ownTagsOf,
  withOwnTags,
} from '../../../../shared/modules/design/common';
import { readmeStateOf, refreshReadme } from '../../../../shared/modules/design/readme';
import { removeVariable } from '../../../../shared/modules/design/variables';
import { named } from '../../../../shared/modules/tree/module';
import { commonVariableNames } from '../../../../shared/modules/tree/principles';
import { FormRow, Section } from '../../../components/field';
import { useModuleFindings } from '../../../store/checks/lint';
import { change } from '../../../store/edit/modules';
import { homeOf } from '../../../store/views/module-view';
import { AddButton, Tick } from '../controls/buttons';
import { CodeInput } from '../controls/live-input';
import { ValueEditor } from '../controls/value-editor';
import { LintNotes } from '../lint-notes';
import type { TabProps } from '../props';
import { RulesSection } from './rules-section';
import { VersionsSection } from './versions-section';

const mostNotes = 20;
const readmeHints = {
  kept: 'The README’s tables of inputs and outputs are updated as you edit.',
  unmarked: 'The README has no terraform-docs tables of inputs and outputs yet.',
  other: 'The README’s terraform-docs section is not in table format, so run terraform-docs to update it.',
};

function TagsLocal({ module }: Pick<TabProps, 'module'>): ReactElement {
  const local = named(module.locals, 'tags');
  if (!local) {
    return (
      <FormRow
        label="local.tags"
        hint="It merges var.tags with tags that say which module created each resource."
      >
        <AddButton onClick={() => change(() => ensureTagsLocal(module.folder))}>Add local.tags</AddButton>
      </FormRow>
    );
  }
  const code = codeIn(local, 'tags') ?? '';
  const own = ownTagsOf(code);
  return (
    <FormRow label="local.tags" hint={own !== undefined && 'These tags are merged with those in var.tags.'}>
      {own === undefined ? (
        <CodeInput label="local.tags" isRequired code={code} write={(value) => setIn(local, 'tags', value)} />
      ) : (
        <ValueEditor
          label="Tag"
          type="map(string)"
          code={own}
          write={(value) => setIn(local, 'tags', withOwnTags(code, value ?? '{}'))}
        />
      )}
    </FormRow>
  );
}

export function SettingsTab({ tree, module }: TabProps): ReactElement {
  const { folder } = module;
  const findings = worstFirst(useModuleFindings(folder)).filter(
    ({ path, range }) => homeOf(module, path, range).tab === 'Settings',
  );
  const readme = readmeStateOf(tree, module);
  return (
    <>
      {findings.length > 0 && (
        <Section title="Problems">
          <LintNotes findings={findings.slice(0, mostNotes)} />
        </Section>
      )}
      <Section title="Common variables and tags">
        <div className="tick-list">
          {commonVariableNames.map((name) => (
            <div key={name} className="row">
              <Tick
                label={name}
                checked={named(module.variables, name) !== undefined}
                write={(has) => (has ? ensureCommonVariable : removeVariable)(folder, name)}
              />
              <span className="hint cut">{commonVariables[name].description}</span>
            </div>
          ))}
        </div>
        <TagsLocal module={module} />
      </Section>
      <VersionsSection tree={tree} module={module} />
      <Section
        title="README"
        action={
          <Button size="small" onClick={() => change(() => refreshReadme(folder))}>
            {readme === 'unmarked' ? 'Add the tables' : 'Regenerate the tables'}
          </Button>
        }
      >
        <p className="hint">{readmeHints[readme]}</p>
      </Section>
      <RulesSection />
    </>
  );
}
