import { Button, Textarea } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { bodyPathsOf, ignoredPathsOf, setIgnoredPaths } from '../../../../shared/modules/azapi/ignore';
import { remedyFor, type ErrorRemedy } from '../../../../shared/modules/azapi/pasted-error';
import { readOnlyPathsIn, removeReadOnly } from '../../../../shared/modules/azapi/read-only';
import { azapiLineOf, hasTypeData } from '../../../../shared/modules/azapi/resource';
import { readTypeTable, type TypeTable } from '../../../../shared/modules/azapi/type-table';
import { lintSettingsName } from '../../../../shared/modules/lint/settings';
import type { Module, Resource } from '../../../../shared/modules/tree/module';
import { messageOf } from '../../../../shared/support/user-error';
import { counted } from '../../../../shared/support/words';
import { toggled } from '../../../components/choices';
import { Disclosure } from '../../../components/disclosure';
import { FormRow } from '../../../components/field';
import { Note } from '../../../components/note';
import { textOfFile } from '../../../components/picked-file';
import { useLint } from '../../../store/checks/lint';
import { addPickedTypes } from '../../../store/checks/linting';
import { change } from '../../../store/edit/modules';
import { Tick } from '../controls/buttons';
import { FileButton } from '../controls/file-button';

interface Props {
  readonly module: Module;
  readonly resource: Resource;
}

type TypedProps = Props & { readonly types: readonly TypeTable[] };

function ReadOnly({ module, resource, types }: TypedProps): ReactElement {
  const paths = readOnlyPathsIn(module, resource, types);
  if (!hasTypeData(resource, types)) {
    const pick = async (files: readonly File[]): Promise<void> => {
      for (const file of files) addPickedTypes(readTypeTable(await textOfFile(file), file.name));
    };
    return (
      <FormRow
        label="Read-only"
        hint="Patchwindow does not know which properties of this resource type and API version are read-only."
        notes={
          <Disclosure summary="Where to get a types.json">
            Download the one for this API version from the generated folder of the GitHub repository
            Azure/bicep-types-az. A file that you choose here is used until the window closes. To keep it,
            save it in your repository and list it under azapiTypes in {lintSettingsName}.
          </Disclosure>
        }
      >
        <FileButton label="Use a types.json…" accept=".json" onPick={pick} />
      </FormRow>
    );
  }
  return (
    <FormRow label="Read-only" hint={paths.length === 0 && 'The body sets no read-only property.'}>
      {paths.length > 0 && (
        <Button
          size="small"
          className="add-button"
          title={paths.join('\n')}
          onClick={() => change(() => removeReadOnly(module.folder, resource.address, paths, types))}
        >
          Remove {counted(paths.length, 'read-only value')}
        </Button>
      )}
    </FormRow>
  );
}

function PastedError({ module, resource, types }: TypedProps): ReactElement {
  const [text, setText] = useState('');
  const read = (): ErrorRemedy | string => {
    try {
      return remedyFor(module, text, types, resource.address);
    } catch (error) {
      return messageOf(error);
    }
  };
  const remedy = text.trim() ? read() : undefined;
  const apply = ({ apply: operation }: ErrorRemedy): void => {
    if (change(() => operation)) setText('');
  };
  return (
    <FormRow label="Provider error">
      <Textarea
        data-own-undo
        className="code-input"
        aria-label="Provider error"
        placeholder="If a plan fails with “it's read only”, paste the error here to get a fix"
        value={text}
        onChange={(_, { value }) => setText(value)}
      />
      {typeof remedy === 'string' && <span className="hint">{remedy}</span>}
      {typeof remedy === 'object' && (
        <Note
          severity="info"
          actions={
            remedy.remove.length + remedy.ignore.length > 0 && (
              <Button size="small" onClick={() => apply(remedy)}>
                Apply this fix
              </Button>
            )
          }
        >
          {remedy.explanation}
        </Note>
      )}
    </FormRow>
  );
}

export function AzapiForm({ module, resource }: Props): ReactElement {
  const types = useLint(({ options }) => options.types);
  const { line, reason } = azapiLineOf(module, resource);
  const ignored = ignoredPathsOf(resource);
  const form = line === '1.x' ? 'ignore_body_changes' : 'lifecycle.ignore_changes';
  return (
    <>
      <ReadOnly module={module} resource={resource} types={types} />
      <FormRow
        label="Ignore in body"
        hint={
          <span title={reason}>
            Tick the properties that a pipeline or a policy changes. They are listed in {form}, so that
            Terraform leaves them alone.
          </span>
        }
      >
        <div className="tick-list">
          {bodyPathsOf(module, resource).map((path) => (
            <div key={path} style={{ paddingLeft: (path.split('.').length - 1) * 14 }}>
              <Tick
                label={path.split('.').at(-1) ?? path}
                fullLabel={path}
                checked={ignored.includes(path)}
                write={() =>
                  setIgnoredPaths(module.folder, resource.address, toggled(ignored, path), line, types)
                }
              />
            </div>
          ))}
        </div>
      </FormRow>
      <PastedError module={module} resource={resource} types={types} />
    </>
  );
}
