import type { ReactElement, ReactNode } from 'react';
import type { Severity } from '../../shared/diagnostics/finding';
import { SeverityIcon } from './severity-icon';

interface Props {
  readonly severity: Severity;
  readonly children: ReactNode;
  readonly actions?: ReactNode;
  /** Of the finding that it shows. */
  readonly code?: string;
  readonly isAlert?: boolean;
}

export function Note({ severity, children, actions, code, isAlert }: Props): ReactElement {
  return (
    <div className={`note note-${severity}`} data-code={code} role={isAlert ? 'alert' : undefined}>
      <SeverityIcon severity={severity} />
      <div className="stack tight">
        <span className="wrapping">{children}</span>
        {actions && <div className="row wrap">{actions}</div>}
      </div>
    </div>
  );
}
