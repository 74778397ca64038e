import { Spinner } from '@fluentui/react-components';
import { useMemo, useState, type ReactElement } from 'react';
import { readingsOf } from '../../../shared/code/code-schedule';
import { isSavedFromAzure } from '../../../shared/code/read/saved-resource';
import type { Programme } from '../../../shared/programme/programme';
import { projectFileName } from '../../../shared/project/schema';
import { groupBy } from '../../../shared/support/collections';
import type { Part } from '../../../shared/workspace/effect/parts';
import { Dropdown, type Choice } from '../../components/choices';
import { FormRow } from '../../components/field';
import { Note } from '../../components/note';
import { Question } from '../../components/question';
import { useTasks } from '../../store/work/tasks';
import { useJob } from '../../store/work/use-job';
import { inWorker } from '../../store/work/worker';
import { useProgramme } from '../../store/workspace/programme';
import { placeLabelOf } from '../code/roots-dialog';
import { EffectView } from './effect-view';

const task = 'Comparing';

/** The project's value is its file name, which is no root's. What was saved from Azure comes last. */
function sidesIn({ project, inCode }: Programme): Choice<string>[] {
  const firsts = Array.from(
    groupBy(inCode.schedules.flatMap(readingsOf), ({ root }) => root.key).values(),
    ([first]) => first,
  );
  const saved = firsts.filter(({ root, resource }) => isSavedFromAzure(root, resource));
  return [
    ...(project?.schedules.length ? [{ value: projectFileName, label: projectFileName }] : []),
    ...[...firsts.filter((code) => !saved.includes(code)), ...saved].map((code) => ({
      value: code.root.key,
      label: placeLabelOf(code),
    })),
  ];
}

const partAt = (key: string): Part => (key === projectFileName ? { kind: 'project' } : { kind: 'root', key });

/** What `diff` says of two parts of the open folder, such as the code and a file that was saved from Azure. */
export function CompareDialog({ onClose }: { readonly onClose: () => void }): ReactElement {
  const programme = useProgramme();
  const sides = sidesIn(programme);
  const [before, setBefore] = useState(sides[0]?.value);
  const [after, setAfter] = useState(sides.at(-1)?.value);
  const asked = useMemo(
    () =>
      before && after && before !== after
        ? { programme, parts: [partAt(before), partAt(after)] as const }
        : undefined,
    [programme, before, after],
  );
  const report = useJob(task, asked, (running, { parts }) => inWorker(running, 'diff', parts));
  const halt = useTasks((tasks) => tasks.get(task)?.halt);
  return (
    <Question title="Compare" isWide onCancel={onClose} cancelLabel="Done" actions={null}>
      <div className="stack dialog-form">
        <FormRow label="Before">
          <Dropdown label="Before" choices={sides} value={before} onChange={setBefore} />
        </FormRow>
        <FormRow
          label="After"
          hint="To see what was changed in the portal, save the schedule's JSON view in this folder and choose it here."
        >
          <Dropdown label="After" choices={sides} value={after} onChange={setAfter} />
        </FormRow>
      </div>
      {!asked && <Note severity="info">Choose something different for Before and After.</Note>}
      {halt && <Note severity="error">They cannot be compared. {halt}</Note>}
      {asked && !report && !halt && <Spinner size="extra-tiny" label="Comparing" />}
      {report && (
        <section className="compared" aria-label="Differences">
          <h3>{report.summary}</h3>
          <EffectView report={report} />
        </section>
      )}
    </Question>
  );
}
