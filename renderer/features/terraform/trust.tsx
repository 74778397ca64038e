import { Button } from '@fluentui/react-components';
import { useEffect, type ReactElement } from 'react';
import { Question } from '../../components/question';
import { readTrust, setTrust, useTrust } from '../../store/terraform/trust';
import { attempt, useUi } from '../../store/ui';

export function TrustDialog(): ReactElement | null {
  const answer = useTrust((state) => state.answer);
  const folder = useUi(({ session }) => session?.folder?.path);
  if (!answer) return null;
  return (
    <Question
      title="Do you trust the code in this folder?"
      onCancel={() => answer(false)}
      actions={
        <Button appearance="primary" onClick={() => answer(true)}>
          Trust and run
        </Button>
      }
    >
      <code className="wrapping">{folder}</code>
      <p>
        Terraform downloads and runs the providers that this code names, and can start other programs, with
        your rights and credentials. Bicep reads any file that the code names.
      </p>
      <p className="muted">
        Patchwindow remembers your answer. You can stop trusting the folder in the Terraform panel.
      </p>
    </Question>
  );
}

export function StopTrustingButton(): ReactElement | null {
  const isTrusted = useTrust((state) => state.isTrusted);
  useEffect(() => attempt(readTrust()), []);
  if (!isTrusted) return null;
  return (
    <Button size="small" appearance="subtle" onClick={() => attempt(setTrust(false))}>
      Stop trusting this folder
    </Button>
  );
}
