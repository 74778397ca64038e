import { Button } from '@fluentui/react-components';
import { ChevronDown16Regular, WindowConsole20Regular } from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import { worstFirst } from '../../shared/diagnostics/finding';
import { zoneTableVersion } from '../../shared/time/zone-names';
import { IconButton } from '../components/icon-button';
import { SeverityIcon } from '../components/severity-icon';
import { LintProblems, useLintProblems } from '../features/modules/lint-problems';
import { ProblemList, useDiagnostics } from '../features/problems/problem-list';
import { TerraformPanel } from '../features/terraform/terraform-panel';
import { useUi, type Panel } from '../store/ui';
import { useFindings } from '../store/values';
import { togglePanel } from './commands';

export function BottomPanel(): ReactElement {
  const panel = useUi((state) => state.panel);
  const inModules = useUi(({ view }) => view === 'modules');
  const [findings, lint, diagnostics] = [useFindings(), useLintProblems(), useDiagnostics()];
  // Each view lists its own, so that a repository's style notes never bury a schedule's errors.
  const problems = worstFirst([...(inModules ? lint : findings), ...diagnostics]);
  const list = inModules ? (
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
          `Problems (${problems.length})`,
          <SeverityIcon severity={problems[0]?.severity ?? null} />,
        )}
        {toggle('terraform', 'Terraform', <WindowConsole20Regular />)}
        <span className="spacer" />
        <span className="muted small">Zone data {zoneTableVersion}</span>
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
