import { Button, Checkbox, Input } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import { commandLine, terraformRequest, terraformSteps } from '../../../shared/api/terraform';
import { toggled } from '../../components/choices';
import { FormRow } from '../../components/field';
import { Question } from '../../components/question';
import { SeverityIcon } from '../../components/severity-icon';
import { run, useTerraform } from '../../store/terraform/runs';
import { attempt } from '../../store/ui';
import { WebhookNote } from '../events/webhook-note';

export function PlanDialog({
  tool,
  onClose,
}: {
  readonly tool: string;
  readonly onClose: () => void;
}): ReactElement {
  const { root, workspace, varFiles, survey } = useTerraform();
  const request = { command: 'plan', root, workspace, varFiles } as const;
  const problem = terraformRequest.safeParse(request).error?.issues[0]?.message;
  const start = (): void => {
    onClose();
    attempt(run('plan'));
  };
  return (
    <Question
      title="Plan"
      onCancel={onClose}
      actions={
        <Button appearance="primary" disabled={problem !== undefined} onClick={start}>
          Run plan
        </Button>
      }
    >
      <FormRow label="Workspace" hint={problem}>
        <Input
          aria-label="Workspace"
          placeholder="The workspace that is selected now"
          value={workspace}
          onChange={(_, { value }) => useTerraform.setState({ workspace: value.trim() })}
        />
      </FormRow>
      <FormRow
        label="Variable files"
        hint={survey?.varFiles.length === 0 && 'This folder has no .tfvars files.'}
      >
        {survey?.varFiles.map((file) => (
          <Checkbox
            key={file}
            label={file}
            checked={varFiles.includes(file)}
            onChange={() => useTerraform.setState({ varFiles: toggled(varFiles, file) })}
          />
        ))}
      </FormRow>
      <p>
        This will run in <code>{root}</code>:
      </p>
      <pre className="command">{terraformSteps(request).map((args) => commandLine(tool, args, request))}</pre>
      <div className="note note-info">
        <SeverityIcon severity="info" />
        Plan needs Azure credentials (az login, or ARM_ environment variables), and you must run Init first.
        It reads from Azure and changes no resource.
      </div>
      <WebhookNote root={root} />
    </Question>
  );
}
