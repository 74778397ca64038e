import { Button, Input } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { itemOf } from '../../../shared/support/typed-list';
import { messageOf } from '../../../shared/support/user-error';
import { ask } from '../../store/host';
import { survey, useTerraform } from '../../store/terraform/runs';

export function ToolSetting({ onDone }: { readonly onDone?: () => void }): ReactElement {
  const [path, setPath] = useState(useTerraform.getState().survey?.setting ?? '');
  const [problem, setProblem] = useState('');
  const apply = async (): Promise<void> => {
    // Windows copies a path with quotes around it.
    await ask('terraform.setPath', itemOf(path));
    await survey('');
    setProblem('');
    onDone?.();
  };
  return (
    <form
      className="stack tight tool-setting"
      data-own-undo
      onSubmit={(event) => {
        event.preventDefault();
        apply().catch((error: unknown) => setProblem(messageOf(error)));
      }}
    >
      <div className="row">
        <Input
          className="spacer"
          aria-label="Path of terraform or tofu"
          placeholder="Full path of terraform or tofu"
          value={path}
          onChange={(_, { value }) => {
            setPath(value);
            setProblem('');
          }}
        />
        <Button type="submit">{path ? 'Use this program' : 'Find it on PATH'}</Button>
      </div>
      {problem && (
        <span className="field-warning" role="alert">
          {problem}
        </span>
      )}
    </form>
  );
}
