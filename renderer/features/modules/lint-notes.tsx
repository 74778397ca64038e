import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { isAlwaysOn } from '../../../shared/modules/lint/codes';
import { lintModule } from '../../../shared/modules/lint/lint';
import type { CodeFinding } from '../../../shared/modules/lint/rule';
import { suppress } from '../../../shared/modules/lint/suppress';
import { UserError } from '../../../shared/support/user-error';
import { FormDialog, TextRow } from '../../components/form-dialog';
import { Note } from '../../components/note';
import { useLint } from '../../store/checks/lint';
import { change, commit } from '../../store/edit/modules';
import { useModuleView } from '../../store/views/module-view';
import { useWorkingCopy } from '../../store/workspace/working-copy';

const askWhy = (suppressing: CodeFinding | null): void => useModuleView.setState({ suppressing });

/** The list may have been a moment behind the code, and the comment must go above the right line. */
function asItIsNow(finding: CodeFinding): CodeFinding {
  const { tree } = useWorkingCopy.getState();
  const module = tree.at(finding.folder);
  const distance = ({ line }: CodeFinding): number => Math.abs(line - finding.line);
  const [nearest] = (module ? lintModule(tree, module, useLint.getState().options) : [])
    .filter(
      ({ code, path, message }) =>
        code === finding.code && path === finding.path && message === finding.message,
    )
    .sort((a, b) => distance(a) - distance(b));
  if (!nearest) throw new UserError('This problem is no longer there.');
  return nearest;
}

function ReasonDialog({ finding }: { readonly finding: CodeFinding }): ReactElement {
  const [reason, setReason] = useState('');
  return (
    <FormDialog
      title={`Suppress ${finding.code} here`}
      action="Suppress"
      onClose={() => askWhy(null)}
      submit={() => commit(suppress(asItIsNow(finding), reason))}
    >
      <p className="wrapping">{finding.message}</p>
      <TextRow
        label="Reason"
        value={reason}
        onChange={setReason}
        hint="The reason is saved in a comment above the line, which turns this rule off there."
      />
    </FormDialog>
  );
}

/** It stands apart from the lists, whose rows come and go as the linter catches up. */
export function SuppressDialog(): ReactElement | null {
  const finding = useModuleView(({ suppressing }) => suppressing);
  return finding && <ReasonDialog finding={finding} />;
}

export function LintActions({ finding }: { readonly finding: CodeFinding }): ReactElement {
  return (
    <>
      {finding.fixes.map(({ label, isSafe, apply }) => (
        <Button
          key={label}
          size="small"
          title={
            isSafe
              ? undefined
              : 'This fix may affect code that calls the module. Review the changes before you save.'
          }
          onClick={() => change(() => apply)}
        >
          {label}
        </Button>
      ))}
      {!isAlwaysOn(finding.code) && (
        <Button size="small" appearance="subtle" onClick={() => askWhy(finding)}>
          Suppress…
        </Button>
      )}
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
