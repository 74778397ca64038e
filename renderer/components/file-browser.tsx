import { Badge } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import type { FileChange } from '../../shared/api/operations';
import { groupBy } from '../../shared/support/collections';
import { CodeView } from './code-view';
import { VirtualList } from './virtual-list';

const marks = {
  create: { label: 'New', color: 'success' },
  update: { label: 'Changed', color: 'brand' },
  delete: { label: 'Removed', color: 'danger' },
} as const;

function Mark({ change: { action, handEdited } }: { readonly change: FileChange }): ReactElement | null {
  if (action === 'keep') return null;
  const { label, color } = handEdited
    ? ({ label: 'Edited by hand', color: 'warning' } as const)
    : marks[action];
  return (
    <Badge appearance="tint" size="small" shape="rounded" color={color}>
      {label}
    </Badge>
  );
}

const folderOf = ({ path }: FileChange): string => path.slice(0, path.lastIndexOf('/') + 1);

function mostWorthReading(changes: readonly FileChange[]): FileChange | undefined {
  const isCode = ({ path }: FileChange): boolean => !path.endsWith('.md');
  return (
    changes.find(({ handEdited }) => handEdited) ??
    changes.find(({ action, path }) => action !== 'keep' && /(^|\/)schedules\.tf$/.test(path)) ??
    changes.find((each) => each.action !== 'keep' && isCode(each)) ??
    changes.find(isCode)
  );
}

interface Props {
  readonly changes: readonly FileChange[];
  /** Shown beside the name of the file that is open. */
  readonly actionsFor?: (change: FileChange) => ReactElement;
}

export function FileBrowser({ changes, actionsFor }: Props): ReactElement {
  const [chosen, choose] = useState('');
  const current = changes.find(({ path }) => path === chosen) ?? mostWorthReading(changes);
  const isDiff = current?.action === 'update' || current?.action === 'delete';
  // The files at the top have no heading, so below a folder's they would seem to be in it.
  const rows = [...groupBy(changes, folderOf)]
    .sort(([a], [b]) => Number(b === '') - Number(a === ''))
    .flatMap(([folder, files]) => (folder ? [folder, ...files] : files));
  const show = (row: FileChange | string): ReactElement =>
    typeof row === 'string' ? (
      <div className="file-folder" title={row}>
        {row.replace(/^modules\/terraform-(\w+)-patchwindow-(.*)\/$/, '$2 ($1)')}
      </div>
    ) : (
      <button
        type="button"
        className="list-item"
        title={row.path}
        aria-current={row === current}
        onClick={() => choose(row.path)}
      >
        <span className="spacer">{row.path.slice(folderOf(row).length)}</span>
        <Mark change={row} />
      </button>
    );
  return (
    <div className="file-browser">
      <VirtualList className="file-list" label="Files" items={rows} rowHeight={28} show={show} hasArrowKeys />
      {current && (
        <div className="file-content">
          <div className="file-heading">
            <code>{current.path}</code>
            <Mark change={current} />
            {actionsFor?.(current)}
          </div>
          <CodeView
            key={current.path}
            label="File contents"
            fileName={current.path}
            text={current.after ?? ''}
            before={isDiff ? current.before : null}
          />
        </div>
      )}
    </div>
  );
}
