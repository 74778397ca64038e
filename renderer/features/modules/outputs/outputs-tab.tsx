import { useState, type ReactElement } from 'react';
import { codeIn, removeFrom, setIn } from '../../../../shared/modules/design/blocks';
import { outputablesOf } from '../../../../shared/modules/design/outputs';
import { renameOutput } from '../../../../shared/modules/design/rename';
import type { Declaration, Module } from '../../../../shared/modules/tree/module';
import { argumentOf, isTrue } from '../../../../shared/syntax/hcl/query';
import { FormRow, Section } from '../../../components/field';
import { cardOf } from '../../../store/views/module-view';
import { AddButton, Tick } from '../controls/buttons';
import { Card } from '../controls/card';
import { CodeInput, LiveInput } from '../controls/live-input';
import { ProseInput } from '../controls/prose-input';
import type { TabProps } from '../props';
import { NewOutputDialog } from './new-output-dialog';

function OutputForm({
  module,
  output,
}: {
  readonly module: Module;
  readonly output: Declaration;
}): ReactElement {
  return (
    <>
      <FormRow label="Name">
        <LiveInput
          isCode
          label="Output name"
          value={output.name}
          write={(name) => renameOutput(module.folder, output.name, name)}
        />
      </FormRow>
      <FormRow label="Description">
        <ProseInput
          label="Description"
          code={codeIn(output, 'description')}
          write={(code) => setIn(output, 'description', code, ['value'])}
        />
      </FormRow>
      <FormRow label="Value">
        <CodeInput
          label="Value"
          isRequired
          code={codeIn(output, 'value')}
          suggestions={outputablesOf(module).map(({ address }) => address)}
          write={(code) => setIn(output, 'value', code)}
        />
        <Tick
          label="Sensitive"
          checked={isTrue(argumentOf(output.block, 'sensitive'))}
          write={(is) => setIn(output, 'sensitive', is ? 'true' : undefined)}
        />
      </FormRow>
    </>
  );
}

export function OutputsTab({ tree, module }: TabProps): ReactElement {
  const [isAdding, setAdding] = useState(false);
  return (
    <Section title="Outputs" action={<AddButton onClick={() => setAdding(true)}>Add output</AddButton>}>
      {module.outputs.length === 0 && (
        <p className="hint">
          This module has no outputs yet. Output whole resources, so that callers can read any attribute.
        </p>
      )}
      <div className="stack tight">
        {module.outputs.map((output) => (
          <Card
            key={cardOf(output)}
            placed={output}
            title={output.name}
            summary={codeIn(output, 'value')}
            remove={() => removeFrom(output.file, output.block)}
          >
            <OutputForm module={module} output={output} />
          </Card>
        ))}
      </div>
      {isAdding && <NewOutputDialog tree={tree} module={module} onClose={() => setAdding(false)} />}
    </Section>
  );
}
