import { Button } from '@fluentui/react-components';
import { ChevronDown12Regular, ChevronRight12Regular } from '@fluentui/react-icons';
import { useMemo, useState, type ReactElement } from 'react';
import type { TerraformDiagnostic } from '../../../shared/api/terraform';
import { fixForAll, grouped, type FindingGroup } from '../../../shared/checks/groups';
import { isError, type Finding } from '../../../shared/diagnostics/finding';
import { toggled } from '../../components/choices';
import { EmptyState } from '../../components/empty-state';
import { FixButtons } from '../../components/findings';
import { Question } from '../../components/question';
import { SeverityIcon } from '../../components/severity-icon';
import { VirtualList } from '../../components/virtual-list';
import { applyGroupFix } from '../../store/edit/group-fix';
import { reveal } from '../../store/edit/schedules';
import { pathOf } from '../../store/edit/values';
import { useTerraform } from '../../store/terraform/runs';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import { CodePreview } from '../code/code-preview';
import '../../styles/problems.css';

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

type Group = FindingGroup<Finding>;

interface GroupProps {
  readonly group: Group;
  readonly isOpen: boolean;
  readonly onToggle: () => void;
}

function GroupRow({ group: { title, findings }, isOpen, onToggle }: GroupProps): ReactElement {
  const [{ severity, code }] = findings;
  const fix = useMemo(() => fixForAll(findings), [findings]);
  return (
    <div className="problem">
      <button type="button" className="list-item" aria-expanded={isOpen} onClick={onToggle}>
        <SeverityIcon severity={severity} />
        <span className="wrapping">
          <strong>
            {findings.length} problems {isOpen ? <ChevronDown12Regular /> : <ChevronRight12Regular />}
          </strong>{' '}
          {title} <span className="muted small">{code}</span>
        </span>
      </button>
      {fix && (
        <Button size="small" onClick={() => applyGroupFix(fix)}>
          {fix.label}
        </Button>
      )}
    </div>
  );
}

type Row = Group | { readonly finding: Finding; readonly isInGroup: boolean };

const keyOf = ({ title, findings: [{ severity }] }: Group): string => severity + title;

export function ProblemList({ problems }: { readonly problems: readonly Finding[] }): ReactElement {
  const [turned, setTurned] = useState<readonly string[]>([]);
  if (problems.length === 0)
    return (
      <EmptyState title="No problems">
        The checks cover the next 36 months, and run after every edit.
      </EmptyState>
    );
  // Errors stop an export, so their groups begin open.
  const isOpen = (group: Group): boolean => isError(group.findings[0]) !== turned.includes(keyOf(group));
  const rows = grouped(problems).flatMap((each): Row[] =>
    'findings' in each
      ? [each, ...(isOpen(each) ? each.findings.map((finding) => ({ finding, isInGroup: true })) : [])]
      : [{ finding: each, isInGroup: false }],
  );
  const show = (row: Row): ReactElement =>
    'findings' in row ? (
      <GroupRow group={row} isOpen={isOpen(row)} onToggle={() => setTurned(toggled(turned, keyOf(row)))} />
    ) : (
      <div className={row.isInGroup ? 'problem-in-group' : undefined}>
        <Problem finding={row.finding} />
      </div>
    );
  return (
    <VirtualList className="problems" label="Problems" items={rows} rowHeight={28} show={show} isFocusable />
  );
}
