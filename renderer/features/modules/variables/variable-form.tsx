import { Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { codeIn, declared } from '../../../../shared/modules/design/blocks';
import {
  addValidation,
  setVariableArgument,
  validationsOf,
} from '../../../../shared/modules/design/edit-validations';
import { renameVariable } from '../../../../shared/modules/design/rename';
import { renameAttribute } from '../../../../shared/modules/design/rename-attribute';
import { shapeOf } from '../../../../shared/modules/design/type-code';
import type { Operation } from '../../../../shared/modules/tree/editor';
import { isRequired, type Declaration, type Module } from '../../../../shared/modules/tree/module';
import { counted } from '../../../../shared/support/words';
import { parseExpression } from '../../../../shared/syntax/hcl/parse';
import { quote } from '../../../../shared/syntax/hcl/print';
import { argumentOf, isFalse, isTrue } from '../../../../shared/syntax/hcl/query';
import { FormRow } from '../../../components/field';
import { Note } from '../../../components/note';
import { change } from '../../../store/edit/modules';
import { AddButton, Tick } from '../controls/buttons';
import { LiveInput, type WriteCode } from '../controls/live-input';
import { ProseInput } from '../controls/prose-input';
import { TypeEditor } from '../controls/type-editor';
import { ValueEditor } from '../controls/value-editor';
import { VerdictNote, verdictOn } from '../controls/verdict';
import { ValidationForm } from './validation-form';

export interface VariableProps {
  readonly module: Module;
  readonly variable: Declaration;
}

function TryValue({ module, variable }: VariableProps): ReactElement {
  const [typed, setTyped] = useState<string | null>(null);
  const isText = shapeOf(codeIn(variable, 'type')).kind === 'string';
  const parsed =
    typed === null || (typed === '' && !isText) ? null : parseExpression(isText ? quote(typed) : typed);
  return (
    <FormRow
      label="Try a value"
      hint={typed === null && 'See whether Terraform would accept a value. It is not saved.'}
    >
      <Input
        data-own-undo
        className={isText ? undefined : 'code-input'}
        aria-label="Try a value"
        placeholder={isText ? 'Any text' : 'Write it as in a .tfvars file'}
        value={typed ?? ''}
        onChange={(_, { value }) => setTyped(value)}
      />
      <div role="status">
        {parsed?.problem && <span className="hint">{parsed.problem.message}</span>}
        {parsed?.expression && (
          <VerdictNote
            isAsked
            verdict={verdictOn(module, variable.name, new Map([[variable.name, parsed.expression]]))}
          />
        )}
      </div>
    </FormRow>
  );
}

export function VariableForm({ module, variable }: VariableProps): ReactElement {
  const { folder } = module;
  const write =
    (name: Parameters<typeof setVariableArgument>[2]): WriteCode =>
    (code) =>
      setVariableArgument(folder, variable, name, code);
  const type = codeIn(variable, 'type');
  const validations = validationsOf(variable);
  const [retyped, setRetyped] = useState({ type, lost: 0 });
  const writeType =
    (code: string): Operation =>
    (editor) => {
      write('type')(code)(editor);
      const changed = declared(editor.module(folder).variables, variable.name);
      setRetyped({ type: codeIn(changed, 'type'), lost: validations.length - validationsOf(changed).length });
    };
  const loss = retyped.type === type && retyped.lost > 0 && (
    <Note severity="info" isAlert>
      Removed {counted(retyped.lost, 'validation')} that this type could not pass. Undo goes back to the old
      type.
    </Note>
  );
  return (
    <>
      <FormRow label="Name">
        <LiveInput
          isCode
          label="Variable name"
          value={variable.name}
          write={(name) => renameVariable(folder, variable.name, name)}
        />
      </FormRow>
      <FormRow label="Description">
        <ProseInput label="Description" code={codeIn(variable, 'description')} write={write('description')} />
      </FormRow>
      <FormRow label="Type" notes={loss}>
        <TypeEditor
          label="Type"
          code={type ?? 'any'}
          write={writeType}
          rename={(path, to) => renameAttribute(folder, variable.name, path, to)}
        />
      </FormRow>
      <FormRow
        label="Default"
        notes={!isRequired(variable) && <VerdictNote verdict={verdictOn(module, variable.name, new Map())} />}
      >
        <ValueEditor
          label="Default"
          type={type}
          code={codeIn(variable, 'default')}
          placeholder="No default, so it is required"
          write={write('default')}
        />
        <div className="row wrap">
          <Tick
            label="Default is null"
            checked={codeIn(variable, 'default') === 'null'}
            write={(is) => write('default')(is ? 'null' : undefined)}
          />
          <Tick
            label="Nullable"
            checked={!isFalse(argumentOf(variable.block, 'nullable'))}
            write={(is) => write('nullable')(is ? undefined : 'false')}
          />
          <Tick
            label="Sensitive"
            checked={isTrue(argumentOf(variable.block, 'sensitive'))}
            write={(is) => write('sensitive')(is ? 'true' : undefined)}
          />
        </div>
      </FormRow>
      <FormRow label="Validations">
        {validations.map((validation, index) => (
          <ValidationForm
            key={`${index} of ${validations.length}`}
            module={module}
            variable={variable}
            validation={validation}
            index={index}
          />
        ))}
        <AddButton onClick={() => change(() => addValidation(variable))}>Add validation</AddButton>
      </FormRow>
      <TryValue module={module} variable={variable} />
    </>
  );
}
