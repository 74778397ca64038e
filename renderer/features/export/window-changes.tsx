import { useEffect, useState, type ReactElement } from 'react';
import type { FileChange } from '../../../shared/api/operations';
import { keptNamesIn, mergeKeptNames } from '../../../shared/export/record/kept-names';
import { changeHeadings } from '../../../shared/workspace/effect/wording';
import { PagedList } from '../../components/paged-list';
import { dropTask, runTask } from '../../store/work/tasks';
import { inWorker } from '../../store/work/worker';
import type { ExportComparison, WordedChange } from '../../worker/compare-export';
import '../../styles/window-changes.css';

const untouched: ExportComparison = {
  summary: 'No window changes: the folder holds this export.',
  schedules: [],
};

function useComparison(changes: readonly FileChange[]): ExportComparison | undefined {
  const [last, setLast] = useState<{ changes: readonly FileChange[]; comparison: ExportComparison }>();
  const isUntouched = changes.every(({ action }) => action === 'keep');
  useEffect(() => {
    if (isUntouched) return undefined;
    const files = changes.flatMap(({ path, before }) => (before === null ? [] : [[path, before] as const]));
    const keptNames = mergeKeptNames(changes.map(({ after }) => keptNamesIn(after ?? '')));
    void runTask('Comparing the windows', async (running) =>
      setLast({ changes, comparison: await inWorker(running, 'compare', { files, keptNames }) }),
    );
    return () => dropTask('Comparing the windows');
  }, [changes, isUntouched]);
  if (isUntouched) return untouched;
  return last?.changes === changes ? last.comparison : undefined;
}

interface ChangeProps {
  readonly change: WordedChange;
  readonly startsOpen: boolean;
}

function ScheduleRows({ change, startsOpen }: ChangeProps): ReactElement {
  const [isOpen, setOpen] = useState(startsOpen);
  const { name, summary, rows, moreRows } = change;
  const heading = (
    <>
      <strong>{name}</strong>: {summary}.
    </>
  );
  if (rows.length === 0) return <div className="window-change-line wrapping">{heading}</div>;
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="wrapping">{heading}</summary>
      {isOpen && (
        <table>
          <thead>
            <tr>
              {changeHeadings.map((each) => (
                <th key={each}>{each}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells, row) => (
              <tr key={row}>
                {cells.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {moreRows > 0 && <p className="window-change-line muted">And {moreRows} more.</p>}
    </details>
  );
}

function ScheduleChange(props: ChangeProps): ReactElement {
  const { name, notes } = props.change;
  return (
    <div>
      <ScheduleRows {...props} />
      {notes.length > 0 && (
        <ul className="window-change-notes wrapping" aria-label={`Notes on ${name}`}>
          {notes.map((note, index) => (
            <li key={index}>{note}</li>
          ))}
        </ul>
      )}
    </div>
  );
}

interface Props {
  readonly changes: readonly FileChange[];
  /** False while the changes are those of the project before its last edit. */
  readonly isCurrent: boolean;
}

/** What writing the export does to the windows, against what the folder holds now. */
export function WindowChanges({ changes, isCurrent }: Props): ReactElement {
  const latest = useComparison(changes);
  const comparison = isCurrent ? latest : undefined;
  const isFirst = changes.every(({ before }) => before === null);
  const schedules = isFirst ? [] : (comparison?.schedules ?? []);
  return (
    <section className="window-changes" aria-label="Changes to the windows">
      <h2>
        {isFirst && 'This is the first export to this folder. '}
        {comparison?.summary ?? 'The windows have not been compared yet.'}
      </h2>
      {schedules.length > 0 && (
        <div className="window-change-list" tabIndex={0} role="group" aria-label="Schedules that change">
          <PagedList
            path={['export']}
            items={schedules}
            show={(change) => (
              <ScheduleChange key={change.name} change={change} startsOpen={schedules.length === 1} />
            )}
          />
        </div>
      )}
    </section>
  );
}
