import { useState, type ReactElement } from 'react';
import type { TerraformDiagnostic } from '../../../shared/api/terraform';
import type { Finding } from '../../../shared/diagnostics/finding';
import { EmptyState } from '../../components/empty-state';
import { FixButtons } from '../../components/findings';
import { Question } from '../../components/question';
import { SeverityIcon } from '../../components/severity-icon';
import { VirtualList } from '../../components/virtual-list';
import { reveal } from '../../store/edit/schedules';
import { pathOf } from '../../store/edit/values';
import { useTerraform } from '../../store/terraform/runs';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import { CodePreview } from '../code/code-preview';

function toFinding({ severity, message, file, line }: TerraformDiagnostic): Finding {
  return {
    code: 'terraform',
    severity,
    message,
    origin: file === null ? null : { kind: 'code', file, line },
    fixes: [],
  };
}

/** Those of the last Terraform run. */
export function useDiagnostics(): Finding[] {
  return (useTerraform(({ last }) => last?.result.diagnostics) ?? []).map(toFinding);
}

function placeOf({ origin, schedule }: Finding): string {
  if (origin?.kind !== 'code') return schedule ?? (origin ? 'Project' : 'Terraform');
  const place = origin.line === null ? origin.file : `${origin.file}:${origin.line}`;
  // One line of a module serves many schedules.
  return origin.of && schedule ? `${schedule}, ${place}` : place;
}

export function Problem({ finding }: { readonly finding: Finding }): ReactElement {
  const path = pathOf(finding);
  const { origin } = finding;
  // What could not be read belongs to no schedule, so there is only its line to show.
  const place = origin?.kind === 'code' &&
    finding.code !== 'terraform' && { file: origin.file, line: origin.line ?? 1 };
  const hasText = useWorkingCopy(({ tree }) => place && tree.source.files.has(place.file));
  const [isShown, setShown] = useState(false);
  const content = (
    <>
      <SeverityIcon severity={finding.severity} />
      <span className="wrapping">
        <strong>{placeOf(finding)}</strong> {finding.message}{' '}
        <span className="muted small">{finding.code}</span>
      </span>
    </>
  );
  return (
    <div className="problem">
      {path || hasText ? (
        <button type="button" className="list-item" onClick={() => (path ? reveal(path) : setShown(true))}>
          {content}
        </button>
      ) : (
        <div className="list-item">{content}</div>
      )}
      <FixButtons finding={finding} />
      {isShown && place && (
        <Question
          title="In the code"
          isWide
          cancelLabel="Close"
          actions={null}
          onCancel={() => setShown(false)}
        >
          <p className="wrapping">{finding.message}</p>
          <div className="dialog-code">
            <CodePreview place={place} />
          </div>
        </Question>
      )}
    </div>
  );
}

export function ProblemList({ problems }: { readonly problems: readonly Finding[] }): ReactElement {
  if (problems.length === 0)
    return (
      <EmptyState title="No problems">The checks look 36 months ahead, and follow every edit.</EmptyState>
    );
  return (
    <VirtualList
      className="problems"
      label="Problems"
      items={problems}
      rowHeight={28}
      show={(finding) => <Problem finding={finding} />}
      isFocusable
    />
  );
}
