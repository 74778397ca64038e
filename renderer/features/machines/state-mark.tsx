import type { ReactElement } from 'react';
import type { Severity } from '../../../shared/diagnostics/finding';
import { labelOfStatus, type Double } from '../../../shared/programme/coverage/doubles';
import type { MachineStatus } from '../../../shared/programme/coverage/status';
import { SeverityIcon } from '../../components/severity-icon';

export interface MachineRow extends MachineStatus {
  readonly double: Double | undefined;
}

const severities = { uncovered: 'warning', misconfigured: 'warning', unknown: 'info' } as const;

/** Two schedules can be meant, such as a daily one for definitions beside a monthly one. An overlap never is. */
function severityOf({ state, double }: MachineRow): Severity | null {
  if (state !== 'covered') return severities[state];
  if (!double) return null;
  return double.overlaps.length > 0 ? 'warning' : 'info';
}

export function StateMark({ status }: { readonly status: MachineRow }): ReactElement {
  return (
    <span className="state-mark">
      <SeverityIcon severity={severityOf(status)} />
      {labelOfStatus(status, status.double)}
    </span>
  );
}
