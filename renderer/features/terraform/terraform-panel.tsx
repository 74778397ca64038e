import { Button, Popover, PopoverSurface, PopoverTrigger, Spinner } from '@fluentui/react-components';
import { Settings16Regular } from '@fluentui/react-icons';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import type { TerraformCommand, TerraformResult } from '../../../shared/api/terraform';
import { exportedRoots } from '../../../shared/export/options';
import { unique } from '../../../shared/support/collections';
import { counted } from '../../../shared/support/words';
import { choicesOf, Dropdown } from '../../components/choices';
import { EmptyState } from '../../components/empty-state';
import { SeverityIcon } from '../../components/severity-icon';
import { ask } from '../../store/host';
import { chooseRoot, run, survey, useTerraform } from '../../store/terraform/runs';
import { attempt } from '../../store/ui';
import { useProject } from '../../store/workspace/derived';
import { PlanDialog } from './plan-dialog';
import { ToolSetting } from './tool-setting';
import { StopTrustingButton } from './trust';

const labels = {
  validate: 'Validate',
  'fmt-check': 'Check format',
  fmt: 'Format files',
  init: 'Init',
  plan: 'Plan',
};

function summaryOf(command: TerraformCommand, { outcome, changes, diagnostics }: TerraformResult): string {
  if (outcome === 'succeeded' && changes)
    return `Plan: ${changes.add} to add, ${changes.change} to change, ${changes.destroy} to destroy`;
  return `${labels[command]} ${outcome}${diagnostics.length > 0 ? `: ${counted(diagnostics.length, 'problem')}` : ''}`;
}

function Status(): ReactElement {
  const { running, last, outdated } = useTerraform();
  return (
    <span className="row spacer" role="status">
      {running && (
        <>
          <Spinner size="extra-tiny" aria-label={`${labels[running]} is running`} />
          <Button size="small" onClick={() => attempt(ask('terraform.cancel', null))}>
            Cancel
          </Button>
        </>
      )}
      {outdated && <span className="muted">The code has changed since {labels[outdated]} ran.</span>}
      {last && (
        <>
          <SeverityIcon
            severity={({ succeeded: null, failed: 'error', cancelled: 'info' } as const)[last.result.outcome]}
          />
          <strong>{summaryOf(last.command, last.result)}</strong>
        </>
      )}
    </span>
  );
}

function Output(): ReactElement {
  const output = useTerraform((state) => state.output);
  const element = useRef<HTMLPreElement>(null);
  useEffect(() => {
    if (output.length > 0) element.current?.scrollTo(0, element.current.scrollHeight);
  }, [output]);
  return (
    <pre ref={element} className="terraform-output" role="log" aria-label="Terraform output" tabIndex={0}>
      {output.join('\n') || (
        <span className="muted">
          Choose a command above to see its output here. Validate needs no Azure login. Patchwindow never runs
          apply.
        </span>
      )}
    </pre>
  );
}

export function TerraformPanel(): ReactElement | null {
  const { survey: found, root, running } = useTerraform();
  const [out = ''] = exportedRoots(useProject().file);
  const [open, setOpen] = useState<'plan' | 'setting' | null>(null);
  useEffect(() => attempt(survey(out)), [out]);

  if (!found) return null;
  if (!found.tool) {
    return (
      <EmptyState title="Terraform was not found">
        <span>
          Everything else works without it. Install it with <code>winget install Hashicorp.Terraform</code>,{' '}
          <code>brew install opentofu</code>, or from developer.hashicorp.com/terraform/install.
        </span>
        <ToolSetting />
        <StopTrustingButton />
      </EmptyState>
    );
  }
  if (found.roots.length === 0 && root === '')
    return (
      <EmptyState title="No Terraform code in this folder yet">
        Export the project or save a module first. Then you can validate and plan it here.
        <StopTrustingButton />
      </EmptyState>
    );

  return (
    <div className="terraform-panel">
      <div className="row terraform-toolbar">
        <Dropdown
          label="Root module"
          choices={choicesOf(unique([...found.roots, root]), (path) => (path === '.' ? 'This folder' : path))}
          value={root}
          onChange={(path) => running === null && chooseRoot(path)}
        />
        {(['validate', 'fmt-check', 'fmt', 'init'] as const).map((command) => (
          <Button
            key={command}
            size="small"
            disabled={running !== null}
            onClick={() => attempt(run(command))}
          >
            {labels[command]}
          </Button>
        ))}
        <Button size="small" disabled={running !== null} onClick={() => setOpen('plan')}>
          Plan…
        </Button>
        <Status />
        <StopTrustingButton />
        <Popover
          trapFocus
          open={open === 'setting'}
          onOpenChange={(_, data) => setOpen(data.open ? 'setting' : null)}
        >
          <PopoverTrigger>
            <Button size="small" appearance="subtle" icon={<Settings16Regular />} title={found.tool.path}>
              Using {found.tool.name}
            </Button>
          </PopoverTrigger>
          <PopoverSurface aria-label="Terraform program">
            <ToolSetting onDone={() => setOpen(null)} />
          </PopoverSurface>
        </Popover>
      </div>
      <Output />
      {open === 'plan' && <PlanDialog tool={found.tool.name} onClose={() => setOpen(null)} />}
    </div>
  );
}
