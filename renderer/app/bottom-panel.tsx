import { Button } from '@fluentui/react-components';
import { ChevronDown16Regular, WindowConsole20Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { worstFirst } from '../../shared/diagnostics/finding';
import { zoneTableVersion } from '../../shared/time/zone-names';
import { EmptyState } from '../components/empty-state';
import { IconButton } from '../components/icon-button';
import { onDemand } from '../components/on-demand';
import { SeverityIcon } from '../components/severity-icon';
import { useIsReadingHalted } from '../features/code/unread-code';
import { ProblemList, useDiagnostics } from '../features/problems/problem-list';
import { useChecks, useFindings } from '../store/checks/findings';
import { useLint, useLintProblems } from '../store/checks/lint';
import { useUi, type Panel } from '../store/ui';
import { useInventory } from '../store/workspace/inventory';
import { useWorkingCopy } from '../store/workspace/working-copy';
import { togglePanel } from './commands';
import { TaskLine } from './task-line';

const LintProblems = onDemand(async () => (await import('../features/modules/lint-problems')).LintProblems);
const TerraformPanel = onDemand(
  async () => (await import('../features/terraform/terraform-panel')).TerraformPanel,
);

/** Whether the view's problems are all there. */
function useIsComplete(inModules: boolean): boolean {
  const isUnread = useWorkingCopy(({ codeStatus }) => codeStatus !== 'read');
  const { isCurrent } = useChecks();
  const isHalted = useIsReadingHalted();
  const isLinted = useLint((state) => state.isComplete);
  const namesList = useWorkingCopy(({ file }) => Boolean(file?.inventory?.trim()));
  const lacksList = useInventory(({ machines }) => machines === null) && namesList;
  return !isUnread && !isHalted && (inModules ? isLinted : isCurrent && !lacksList);
}

export function BottomPanel(): ReactElement {
  const panel = useUi((state) => state.panel);
  const inModules = useUi(({ view }) => view === 'modules');
  const [findings, lint, diagnostics] = [useFindings(), useLintProblems(), useDiagnostics()];
  // Each view lists its own, so that a repository's style notes never bury a schedule's errors.
  const problems = worstFirst([...(inModules ? lint : findings), ...diagnostics]);
  const isComplete = useIsComplete(inModules);
  const list =
    !isComplete && problems.length === 0 ? (
      <EmptyState title="The checks are not complete">
        There may be problems that are not listed yet.
      </EmptyState>
    ) : inModules ? (
      <LintProblems findings={lint} diagnostics={diagnostics} />
    ) : (
      <ProblemList problems={worstFirst([...findings, ...diagnostics])} />
    );
  const toggle = (name: Panel, label: string, icon: ReactElement): ReactElement => (
    <Button
      size="small"
      appearance="subtle"
      className="panel-toggle"
      icon={icon}
      aria-expanded={panel === name}
      onClick={() => togglePanel(name)}
    >
      {label}
    </Button>
  );
  return (
    <section className="bottom-panel" aria-label="Problems and Terraform">
      <div className="bottom-bar">
        {toggle(
          'problems',
          `Problems (${problems.length}${isComplete ? '' : ' so far'})`,
          <SeverityIcon severity={problems[0]?.severity ?? (isComplete ? null : 'info')} />,
        )}
        {toggle('terraform', 'Terraform', <WindowConsole20Regular />)}
        <span className="spacer" />
        <TaskLine />
        <span className="muted small">Time zone data {zoneTableVersion}</span>
        {panel && (
          <IconButton
            label="Hide the panel"
            size="small"
            icon={<ChevronDown16Regular />}
            onClick={() => togglePanel(panel)}
          />
        )}
      </div>
      {panel && <div className="bottom-content">{panel === 'problems' ? list : <TerraformPanel />}</div>}
    </section>
  );
}
