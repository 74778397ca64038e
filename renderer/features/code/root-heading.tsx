import { Options16Regular } from '@fluentui/react-icons';
import { type ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { unique } from '../../../shared/support/collections';
import { rememberingEach } from '../../../shared/support/remember';
import { IconButton } from '../../components/icon-button';
import { useUi } from '../../store/ui';
import { useProgramme } from '../../store/workspace/programme';
import { placeLabelOf } from './roots-dialog';

const charactersInALine = 28;

/** With its slash. Terragrunt's units lie deep, and what tells them apart comes last. */
const folderSharedBy = rememberingEach((schedules: readonly CodeSchedule[]): string => {
  const paths = unique(schedules.map(({ root }) => root.path));
  const above = paths[0]?.split('/').slice(0, -1) ?? [];
  const folders = above.map((_, index) => `${above.slice(0, index + 1).join('/')}/`);
  return folders.findLast((folder) => paths.every((path) => path.startsWith(folder))) ?? '';
});

/** It stands over the schedules of one root and environment, of which `code` is any. */
export function RootHeading({ code }: { readonly code: CodeSchedule }): ReactElement {
  const label = placeLabelOf(code);
  const shared = folderSharedBy(useProgramme().inCode.schedules);
  return (
    <div className="row root-heading">
      <span className="spacer wrapping" title={label}>
        {label.length > charactersInALine && shared ? `…/${label.slice(shared.length)}` : label}
      </span>
      <IconButton
        label={`Inputs of ${label}`}
        size="small"
        icon={<Options16Regular />}
        onClick={() => useUi.setState({ openRoot: code.root.key })}
      />
    </div>
  );
}
