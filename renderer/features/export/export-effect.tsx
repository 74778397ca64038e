import type { ReactElement } from 'react';
import type { FileChange } from '../../../shared/api/operations';
import { exportedBefore } from '../../../shared/export/record/exported-before';
import { useJob } from '../../store/work/use-job';
import { inWorker } from '../../store/work/worker';
import { EffectView } from '../effect/effect-view';

interface Props {
  readonly changes: readonly FileChange[];
  /** False while the changes are those of the project before its last edit. */
  readonly isCurrent: boolean;
}

/** What writing the export does in Azure, against what the folder holds now. */
export function ExportEffect({ changes, isCurrent }: Props): ReactElement {
  const isUntouched = changes.every(({ action }) => action === 'keep');
  const isFirst = changes.every(({ before }) => before === null);
  const latest = useJob('Comparing with the last export', isUntouched ? undefined : changes, (running) =>
    inWorker(running, 'compare', exportedBefore(changes)),
  );
  const { report, problem } = (isCurrent && latest) || {};
  const summary =
    isCurrent && isUntouched
      ? 'Nothing changes. The export folder is up to date.'
      : (report?.summary ?? problem);
  return (
    <section className="export-effect" aria-label="What the export changes">
      <h2>
        {isFirst && 'This is the first export to this folder. '}
        {summary ?? 'Working out what this export changes…'}
      </h2>
      {report && !isFirst && <EffectView report={report} />}
    </section>
  );
}
