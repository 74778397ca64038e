import { Button, Checkbox } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { Finding } from '../../../shared/diagnostics/finding';
import { fixTree, safeFixOf } from '../../../shared/modules/lint/fix';
import type { CodeFinding } from '../../../shared/modules/lint/rule';
import { changesBetween } from '../../../shared/modules/tree/editor';
import { counted } from '../../../shared/support/words';
import { EmptyState } from '../../components/empty-state';
import { SeverityIcon } from '../../components/severity-icon';
import { VirtualList } from '../../components/virtual-list';
import { useLint } from '../../store/checks/lint';
import { change } from '../../store/edit/modules';
import { tell } from '../../store/ui';
import { revealCode, useModuleView } from '../../store/views/module-view';
import { Problem } from '../problems/problem-list';
import { LintActions } from './lint-notes';

function fixAll(only: string | undefined): void {
  change(() => (editor) => {
    const { tree, fixed } = fixTree(editor.tree, useLint.getState().options, only);
    for (const { path, after } of changesBetween(editor.tree.source.files, tree.source.files))
      editor.write(path, after);
    tell(
      'success',
      `Fixed ${counted(fixed.length, 'problem')}. Choose Save to review the changes before they are written.`,
    );
  });
}

function LintProblem({ finding }: { readonly finding: CodeFinding }): ReactElement {
  return (
    <div className="problem">
      <button type="button" className="list-item" onClick={() => revealCode(finding.path, finding.range)}>
        <SeverityIcon severity={finding.severity} />
        <span className="wrapping">
          <strong>{`${finding.path}:${finding.line}`}</strong> {finding.message}{' '}
          <span className="muted small">{finding.code}</span>
        </span>
      </button>
      <LintActions finding={finding} />
    </div>
  );
}

interface Props {
  readonly findings: readonly CodeFinding[];
  /** From the last Terraform run. */
  readonly diagnostics: readonly Finding[];
}

export function LintProblems({ findings, diagnostics }: Props): ReactElement {
  const folder = useModuleView((state) => state.folder);
  const [isNarrowed, setNarrowed] = useState(false);
  if (findings.length + diagnostics.length === 0)
    return <EmptyState title="No problems">Your modules are checked again after every edit.</EmptyState>;
  const only = isNarrowed && folder !== null ? folder : undefined;
  const listed = only === undefined ? findings : findings.filter((finding) => finding.folder === only);
  return (
    <div className="terraform-panel">
      <div className="row terraform-toolbar">
        <Button
          size="small"
          disabledFocusable={!listed.some(safeFixOf)}
          title="Makes the listed fixes that keep existing module calls working"
          onClick={() => fixAll(only)}
        >
          Make all safe fixes
        </Button>
        <Checkbox
          label="List this module only"
          checked={isNarrowed}
          onChange={() => setNarrowed(!isNarrowed)}
        />
      </div>
      <VirtualList
        className="problems"
        label="Problems"
        items={[...diagnostics, ...listed]}
        rowHeight={28}
        show={(finding) =>
          'origin' in finding ? <Problem finding={finding} /> : <LintProblem finding={finding} />
        }
        isFocusable
      />
    </div>
  );
}
