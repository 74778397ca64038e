import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { machineQuery } from '../../../shared/programme/coverage/list/columns';
import { PickFileButton } from '../../components/pick-file-button';
import { Question } from '../../components/question';
import { attempt } from '../../store/ui';
import { forgetList, keepList, loadList, pathToKeepAt, useInventory } from '../../store/workspace/inventory';
import { workspaceNow } from '../../store/workspace/loaded';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import { CopyBlock } from './copy-block';
import { SubscriptionsButton } from './list-notes';

export function QueryGuide(): ReactElement {
  return (
    <>
      <p>
        Run this query in the portal's Resource Graph Explorer, choose Download as CSV, and load that file.
        The output of <code>az vm list</code> and Excel workbooks work too.
      </p>
      <CopyBlock what="the query" text={machineQuery} />
    </>
  );
}

export function ListTools(): ReactElement {
  const { machines, picked } = useInventory();
  const kept = useWorkingCopy(({ file }) => file?.inventory);
  const [dialog, setDialog] = useState<'query' | 'replace' | null>(null);
  const close = (): void => setDialog(null);
  const keep = (overwrite: boolean): void =>
    attempt(
      keepList(overwrite, workspaceNow().source).then((isKept) => setDialog(isKept ? null : 'replace')),
    );
  return (
    <>
      <span className="muted small">{picked ? `${picked} (not saved with the project)` : kept}</span>
      <span className="spacer" />
      {picked && (
        <Button appearance="primary" onClick={() => keep(false)}>
          Save with the project
        </Button>
      )}
      <PickFileButton
        label="Load machine list…"
        appearance={machines ? 'secondary' : 'primary'}
        accept=".json,.xlsx,.csv,.tsv,.txt"
        onPick={loadList}
      />
      <SubscriptionsButton />
      <Button onClick={() => setDialog('query')}>Show query…</Button>
      {(picked || kept) && <Button onClick={forgetList}>Remove machine list</Button>}
      {dialog === 'query' && (
        <Question title="Get a machine list" isWide actions={null} cancelLabel="Close" onCancel={close}>
          <QueryGuide />
        </Question>
      )}
      {dialog === 'replace' && (
        <Question
          title={`Replace ${pathToKeepAt()}?`}
          actions={<Button onClick={() => keep(true)}>Replace</Button>}
          onCancel={close}
        >
          <p>The folder has a file of that name with other contents. Undo will not bring it back.</p>
        </Question>
      )}
    </>
  );
}
