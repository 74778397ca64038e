import { Checkbox, Spinner } from '@fluentui/react-components';
import type { ReactElement } from 'react';
import type { TextChange } from '../../../shared/modules/tree/editor';
import { objectionsInWords } from '../../../shared/workspace/effect/objection';
import { Note } from '../../components/note';
import { toReview } from '../../store/disk/review';
import { useTasks } from '../../store/work/tasks';
import { useJob } from '../../store/work/use-job';
import { inWorker } from '../../store/work/worker';
import { useWorkingCopy } from '../../store/workspace/working-copy';
import type { SaveReview } from '../../worker/review-save';
import { EffectView } from './effect-view';

const task = 'Working out what the save does';

/** Undefined until these very changes have been judged. */
export function useSaveReview(changes: readonly TextChange[]): SaveReview | undefined {
  const review = useJob(task, changes, (running) =>
    inWorker(running, 'review', toReview(useWorkingCopy.getState())),
  );
  const halt = useTasks((tasks) => tasks.get(task)?.halt);
  return halt ? { problem: `What this does to the schedules is not known. ${halt}` } : review;
}

export const needsConsent = ({ objections }: SaveReview): boolean => objections?.length !== 0;

interface Props {
  readonly review: SaveReview | undefined;
  readonly isAllowed: boolean;
  readonly onAllow: (isAllowed: boolean) => void;
}

/** What a save does in Azure, as `diff` would say it. */
export function SaveEffect({ review, isAllowed, onAllow }: Props): ReactElement {
  if (!review)
    return (
      <Spinner
        className="save-effect-wait"
        size="extra-tiny"
        label="Working out what this does to the schedules"
      />
    );
  const { report, objections, problem } = review;
  const consent = (
    <Checkbox
      label="Write it anyway"
      checked={isAllowed}
      onChange={(_, { checked }) => onAllow(checked === true)}
    />
  );
  return (
    <>
      {needsConsent(review) && (
        <Note severity="error" code="unasked" isAlert actions={consent}>
          {objections
            ? `No edit of a schedule in this window asked for this.\n${objectionsInWords(objections)}`
            : problem}
        </Note>
      )}
      {report && (
        <section className="save-effect" aria-label="What the save changes">
          <h3>{report.summary}</h3>
          <EffectView report={report} opensFirst={report.schedules.length === 1} />
        </section>
      )}
    </>
  );
}
