import { Button } from '@fluentui/react-components';
import { useMemo, type ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { importProject } from '../../../shared/migrate/import';
import { migrateEntry, runsSideBySide } from '../../../shared/migrate/migrate';
import { readSchedule } from '../../../shared/project/read/schedule';
import type { ScheduleEntry } from '../../../shared/project/schema';
import { valueOf } from '../../../shared/schedule/field';
import type { Run } from '../../../shared/schedule/rule-runs';
import { formatInZone, formatWallTime } from '../../../shared/time/format';
import { wallTimeAt, type Zone } from '../../../shared/time/zone';
import { objectionsToCarrying } from '../../../shared/workspace/effect/carrying';
import { objectionsInWords } from '../../../shared/workspace/effect/objection';
import { Note } from '../../components/note';
import { Question } from '../../components/question';
import { tell, useUi } from '../../store/ui';
import { applyChange } from '../../store/workspace/change';
import { viewerZone } from '../../store/workspace/derived';
import { workspaceNow } from '../../store/workspace/loaded';
import { isProjectBroken, useWorkingCopy } from '../../store/workspace/working-copy';

const runsShown = 12;

export interface MigrateProps {
  readonly entry: ScheduleEntry;
  /** Where it lives in code. The new schedule then goes into the project. */
  readonly code: CodeSchedule | undefined;
}

function runText(run: Run | null, zone: Zone): string {
  if (!run) return 'No run';
  const start = formatWallTime(wallTimeAt(zone, run.start), 'ccc d LLL yyyy HH:mm');
  return run.end === null ? start : `${start} to ${formatInZone(run.end, zone, 'HH:mm')}`;
}

function Points({
  title,
  points,
}: {
  readonly title: string;
  readonly points: readonly string[];
}): ReactElement | null {
  if (points.length === 0) return null;
  return (
    <section aria-label={title}>
      <strong>{title}</strong>
      <ul className="points">
        {points.map((point) => (
          <li key={point}>{point}</li>
        ))}
      </ul>
    </section>
  );
}

export function MigrateDialog({
  entry,
  code,
  onClose,
}: MigrateProps & { readonly onClose: () => void }): ReactElement {
  const now = useUi((state) => state.now);
  const file = useWorkingCopy((state) => state.file);
  const imported = useMemo(() => {
    const options = { adopt: null, into: file ?? undefined, source: workspaceNow().source };
    return code && importProject(useUi.getState().session?.folder?.name ?? '', [code], options, now);
  }, [code, file, now]);
  const index = useUi(({ selected }) => (code ? (file?.schedules.length ?? 0) : selected));
  const old = imported ? imported.file.schedules[index] : entry;
  const migration = old && migrateEntry(old, [], now);
  const migrated = migration?.entry;
  const zone = (old && valueOf(readSchedule(old, 0).zone)) ?? viewerZone;
  const project = imported?.file ?? file;
  const result = migrated &&
    project && { ...project, schedules: project.schedules.toSpliced(index, 1, migrated) };
  const objections = result ? objectionsToCarrying(workspaceNow(), result, false, now) : [];
  const apply = (next: ScheduleEntry): void => {
    if (isProjectBroken(useWorkingCopy.getState())) return tell('error', 'Mend patchwindow.json first.');
    if (!result) return;
    applyChange({ file: result, changes: [] }, { select: index });
    onClose();
    if (imported)
      tell(
        'info',
        `${next.name} is in the project now. Export it, then remove the old schedule from the code.`,
      );
  };
  return (
    <Question
      title={`Migrate ${entry.name} to Update Manager`}
      isWide
      onCancel={onClose}
      actions={
        migrated && (
          <Button
            appearance={objections.length > 0 ? 'secondary' : 'primary'}
            onClick={() => apply(migrated)}
          >
            {code ? 'Add it to the project' : 'Migrate'}
            {objections.length > 0 && ' anyway'}
          </Button>
        )
      }
    >
      {migrated ? (
        <Note severity={migration.sameDates ? 'info' : 'warning'}>
          {migration.sameDates
            ? 'Every run starts when it did.'
            : 'Update Manager cannot keep all of these dates.'}
        </Note>
      ) : (
        <Note severity="error">It cannot be migrated as it is.</Note>
      )}
      {objections.length > 0 && <Note severity="error">{objectionsInWords(objections)}</Note>}
      <div className="stack migration" tabIndex={0}>
        <Points title="What changes" points={[...(migration?.changes ?? []), ...(imported?.notes ?? [])]} />
        <Points
          title="What is lost or assumed"
          points={[
            ...(migration?.losses ?? []),
            ...(imported?.notCarried.map(({ message }) => message) ?? []),
          ]}
        />
        <Points title="What you must do" points={migration?.todo ?? []} />
        {old && migrated && (
          <table className="facts" aria-label="Old and new runs">
            <thead>
              <tr>
                <th scope="col">Automation</th>
                <th scope="col">Update Manager</th>
                <td />
              </tr>
            </thead>
            <tbody>
              {runsSideBySide(old, migrated, now, runsShown).map(({ before, after, differs }, index) => (
                <tr key={index}>
                  <td>{runText(before, zone)}</td>
                  <td>{runText(after, zone)}</td>
                  <td>{differs && <strong>Differs</strong>}</td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </div>
    </Question>
  );
}
