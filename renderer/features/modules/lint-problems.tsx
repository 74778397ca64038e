import { Button, Checkbox } from '@fluentui/react-components';
import { useMemo, useState, type ReactElement } from 'react';
import { worstFirst, type Finding } from '../../../shared/diagnostics/finding';
import { fixTree, safeFixOf } from '../../../shared/lint/fix';
import type { CodeFinding } from '../../../shared/lint/rule';
import { changesBetween } from '../../../shared/module/draft';
import { counted } from '../../../shared/support/words';
import { EmptyState } from '../../components/empty-state';
import { SeverityIcon } from '../../components/severity-icon';
import { useLint } from '../../store/lint';
import { revealCode } from '../../store/module-view';
import { change, useModules } from '../../store/modules';
import { tell } from '../../store/ui';
import { Problem } from '../problems/problem-list';
import { LintActions } from './lint-notes';

const pageSize = 100;

/** Errors first. Within a severity, those of the module in the editor lead. */
export function useLintProblems(): CodeFinding[] {
  const findings = useLint((state) => state.findings);
  const folder = useModules((state) => state.folder);
  return useMemo(() => {
    const folders = [...findings.keys()].sort().sort((a, b) => Number(b === folder) - Number(a === folder));
    return worstFirst(folders.flatMap((each) => findings.get(each) ?? []));
  }, [findings, folder]);
}

function fixAll(): void {
  change(() => (draft) => {
    const { tree, fixed } = fixTree(draft.tree, useLint.getState().options);
    for (const { path, after } of changesBetween(draft.tree.source.files, tree.source.files))
      draft.write(path, after);
    tell('success', `Fixed ${counted(fixed.length, 'problem')}. Save to see the diff.`);
  });
}

interface Props {
  readonly findings: readonly CodeFinding[];
  /** From the last Terraform run. */
  readonly diagnostics: readonly Finding[];
}

export function LintProblems({ findings, diagnostics }: Props): ReactElement {
  const folder = useModules((state) => state.folder);
  const [isNarrowed, setNarrowed] = useState(false);
  const [limit, setLimit] = useState(pageSize);
  if (findings.length + diagnostics.length === 0)
    return <EmptyState title="No problems">The module principles are checked on every edit.</EmptyState>;
  const listed = isNarrowed ? findings.filter((finding) => finding.folder === folder) : findings;
  return (
    <div className="terraform-panel">
      <div className="row terraform-toolbar">
        <Button size="small" disabled={!findings.some(safeFixOf)} onClick={fixAll}>
          Make all safe fixes
        </Button>
        <Checkbox
          label="List this module only"
          checked={isNarrowed}
          onChange={() => setNarrowed(!isNarrowed)}
        />
      </div>
      <ul className="problems" aria-label="Problems" tabIndex={0}>
        {diagnostics.map((finding, index) => (
          <Problem key={index} finding={finding} />
        ))}
        {listed.slice(0, limit).map((finding, index) => (
          <li key={`${finding.code} ${index}`} className="problem">
            <button
              type="button"
              className="list-item"
              onClick={() => revealCode(finding.path, finding.range)}
            >
              <SeverityIcon severity={finding.severity} />
              <span className="wrapping">
                <strong>{`${finding.path}:${finding.line}`}</strong> {finding.message}{' '}
                <span className="muted small">{finding.code}</span>
              </span>
            </button>
            <LintActions finding={finding} />
          </li>
        ))}
        {listed.length > limit && (
          <li>
            <Button size="small" appearance="subtle" onClick={() => setLimit(limit + pageSize)}>
              Show more ({listed.length - limit} left)
            </Button>
          </li>
        )}
      </ul>
    </div>
  );
}
