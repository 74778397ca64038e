import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { isAlwaysOn } from '../../../shared/lint/codes';
import type { CodeFinding } from '../../../shared/lint/rule';
import { suppress } from '../../../shared/lint/suppress';
import { FormDialog, TextRow } from '../../components/form-dialog';
import { Note } from '../../components/note';
import { change, commit } from '../../store/modules';

function SuppressDialog({
  finding,
  onClose,
}: {
  readonly finding: CodeFinding;
  readonly onClose: () => void;
}): ReactElement {
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title={`Suppress ${finding.code} here`}
      action="Suppress"
      onClose={onClose}
      submit={() => commit(suppress(finding, reason))}
    >
      <p className="wrapping">{finding.message}</p>
      <TextRow
        label="Reason"
        value={reason}
        onChange={setReason}
        hint="It goes into a comment above the line."
      />
    </FormDialog>
  );
}

export function LintActions({ finding }: { readonly finding: CodeFinding }): ReactElement {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      {finding.fixes.map(({ label, isSafe, apply }) => (
        <Button
          key={label}
          size="small"
          title={isSafe ? undefined : 'This may change things for callers. Read the diff before you save.'}
          onClick={() => change(() => apply)}
        >
          {label}
        </Button>
      ))}
      {!isAlwaysOn(finding.code) && (
        <Button size="small" appearance="subtle" onClick={() => setAsking(true)}>
          Suppress…
        </Button>
      )}
      {isAsking && <SuppressDialog finding={finding} onClose={() => setAsking(false)} />}
    </>
  );
}

export function LintNotes({ findings }: { readonly findings: readonly CodeFinding[] }): ReactElement {
  return (
    <>
      {findings.map((finding, index) => (
        <Note
          key={`${finding.code} ${index}`}
          severity={finding.severity}
          code={finding.code}
          actions={<LintActions finding={finding} />}
        >
          {finding.message}
        </Note>
      ))}
    </>
  );
}
