import { Button } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { isFetchable } from '../../../../shared/api/modules';
import { codeIn, setIn } from '../../../../shared/modules/design/blocks';
import { setInput } from '../../../../shared/modules/design/calls';
import { namesOf } from '../../../../shared/modules/design/code';
import { copyNameFor } from '../../../../shared/modules/design/copies';
import { offersFor } from '../../../../shared/modules/design/wires';
import { takeOver, wire } from '../../../../shared/modules/design/wrapper';
import type { Operation } from '../../../../shared/modules/tree/editor';
import {
  isRequired,
  type Declaration,
  type Module,
  type ModuleCall,
} from '../../../../shared/modules/tree/module';
import { counted } from '../../../../shared/support/words';
import { quote } from '../../../../shared/syntax/hcl/print';
import { choicesOf } from '../../../components/choices';
import { FormRow } from '../../../components/field';
import { Note } from '../../../components/note';
import { WorkButton } from '../../../components/work';
import { change } from '../../../store/edit/modules';
import { fetchModule } from '../../../store/terraform/fetched';
import { LiveDropdown } from '../controls/live-dropdown';
import { LiveInput } from '../controls/live-input';
import type { TabProps } from '../props';
import { referencesIn } from '../references';
import { InputsForm } from '../use/inputs-form';

type Props = TabProps & { readonly call: ModuleCall };

function InputSource({
  tree,
  module,
  call,
  brick,
  variable,
}: Props & { readonly brick: Module; readonly variable: Declaration }): ReactElement {
  const { name } = variable;
  const code = codeIn(call, name) ?? '';
  const own = name === 'tags' ? 'local.tags' : `var.${copyNameFor(module, call, brick, name)}`;
  const offers = offersFor(tree, module, call, variable);
  const choices = [
    { value: own, label: name === 'tags' ? 'This module’s tags' : 'A variable of this module' },
    { value: '', label: isRequired(variable) ? 'Not set' : 'The Brick’s default' },
    ...choicesOf(offers),
    ...([own, '', ...offers].includes(code) ? [] : [{ value: code, label: 'The value below' }]),
  ];
  const write = (value: string): Operation =>
    value === own
      ? takeOver(module.folder, call.name, [name])
      : wire(module.folder, call, name, value || undefined);
  return <LiveDropdown label={`Source of ${name}`} choices={choices} value={code} write={write} />;
}

function MissingCode({ call: { address } }: Pick<Props, 'call'>): ReactElement {
  if (address.kind === 'local' || !isFetchable(address.text))
    return (
      <Note severity="info">
        This module’s code is outside the open folder, so its inputs cannot be shown.
      </Note>
    );
  const fetchIt = (): Promise<void> =>
    fetchModule(address.text, (address.kind === 'registry' && address.version) || undefined);
  return (
    <FormRow
      label="Inputs"
      hint="To show the inputs, Terraform must download the module to a temporary folder."
    >
      <WorkButton work={fetchIt}>Download the module</WorkButton>
    </FormRow>
  );
}

export function CallForm(props: Props): ReactElement {
  const { tree, module, call } = props;
  const { address } = call;
  const brick = tree.calleeOf(call);
  const unset = namesOf(brick?.variables ?? []).filter((name) => codeIn(call, name) === undefined);
  return (
    <>
      <FormRow label="Source">
        <LiveInput
          isCode
          label="Source"
          value={address.text}
          write={(text) => setIn(call, 'source', quote(text.trim()))}
        />
      </FormRow>
      {address.kind === 'registry' && (
        <FormRow label="Version">
          <LiveInput
            label="Version"
            value={address.version ?? ''}
            write={(text) => setIn(call, 'version', text.trim() ? quote(text.trim()) : undefined)}
          />
        </FormRow>
      )}
      {brick ? (
        <InputsForm
          module={brick}
          holder={call}
          suggestions={referencesIn(module)}
          write={(name, code) => setInput(call, name, code)}
          sourceOf={(variable) => <InputSource {...props} brick={brick} variable={variable} />}
        />
      ) : (
        <MissingCode key={address.text} call={call} />
      )}
      {unset.length > 0 && (
        <Button
          size="small"
          className="add-button"
          title={unset.join('\n')}
          onClick={() => change(() => takeOver(module.folder, call.name, unset))}
        >
          Add variables for {counted(unset.length, 'unset input')}
        </Button>
      )}
    </>
  );
}
