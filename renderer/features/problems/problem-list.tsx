import type { ReactElement } from 'react';
import type { TerraformDiagnostic } from '../../../shared/api/terraform';
import type { Finding } from '../../../shared/diagnostics/finding';
import { EmptyState } from '../../components/empty-state';
import { FixButtons } from '../../components/findings';
import { SeverityIcon } from '../../components/severity-icon';
import { reveal } from '../../store/schedules';
import { useTerraform } from '../../store/terraform';
import { pathOf } from '../../store/values';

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
  if (origin?.kind === 'code') return origin.line === null ? origin.file : `${origin.file}:${origin.line}`;
  return schedule ?? (origin ? 'Project' : 'Terraform');
}

export function Problem({ finding }: { readonly finding: Finding }): ReactElement {
  const path = pathOf(finding);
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
    <li className="problem">
      {path ? (
        <button type="button" className="list-item" onClick={() => reveal(path)}>
          {content}
        </button>
      ) : (
        <div className="list-item">{content}</div>
      )}
      <FixButtons finding={finding} />
    </li>
  );
}

export function ProblemList({ problems }: { readonly problems: readonly Finding[] }): ReactElement {
  if (problems.length === 0)
    return (
      <EmptyState title="No problems">The checks look 36 months ahead, and follow every edit.</EmptyState>
    );
  return (
    <ul className="problems" aria-label="Problems" tabIndex={0}>
      {problems.map((finding, index) => (
        <Problem key={index} finding={finding} />
      ))}
    </ul>
  );
}
