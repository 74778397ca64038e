import {
  CheckmarkCircle16Regular,
  DismissCircle16Filled,
  Info16Regular,
  Warning16Filled,
} from '@fluentui/react-icons';
import type { ReactElement } from 'react';
import type { Severity } from '../../shared/diagnostics/finding';

const icons = { error: DismissCircle16Filled, warning: Warning16Filled, info: Info16Regular };

/** Null stands for "nothing wrong". */
export function SeverityIcon({ severity }: { readonly severity: Severity | null }): ReactElement {
  if (!severity) return <CheckmarkCircle16Regular className="severity severity-none" />;
  const Icon = icons[severity];
  return <Icon className={`severity severity-${severity}`} aria-label={severity} />;
}
