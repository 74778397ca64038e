import { Options16Regular } from '@fluentui/react-icons';
import { type ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { IconButton } from '../../components/icon-button';
import { useUi } from '../../store/ui';
import { placeLabelOf } from './roots-dialog';

/** It stands over the schedules of one root and environment, of which `code` is any. */
export function RootHeading({ code }: { readonly code: CodeSchedule }): ReactElement {
  const label = placeLabelOf(code);
  return (
    <div className="row root-heading">
      <span className="spacer wrapping">{label}</span>
      <IconButton
        label={`Inputs of ${label}`}
        size="small"
        icon={<Options16Regular />}
        onClick={() => useUi.setState({ openRoot: code.root.key })}
      />
    </div>
  );
}
