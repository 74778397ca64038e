import { Button } from '@fluentui/react-components';
import { useMemo, type ReactElement } from 'react';
import type { CodeSchedule } from '../../../shared/code/code-schedule';
import { importProject, type Imported } from '../../../shared/migrate/import';
import {
  migratedAlready,
  migrateEntry,
  runsSideBySide,
  withMigrated,
  type Migration,
  type RunPair,
} from '../../../shared/migrate/migrate';
import { readSchedule } from '../../../shared/project/read/schedule';
import type { ProjectFile, ScheduleEntry } from '../../../shared/project/schema';
import { valueOf } from '../../../shared/schedule/field';
import type { Run } from '../../../shared/schedule/rule-runs';
import type { Instant } from '../../../shared/time/calendar';
import { formatInZone, formatWallTime } from '../../../shared/time/format';
import { wallTimeAt, type Zone } from '../../../shared/time/zone';
import { objectionsToCarrying } from '../../../shared/workspace/effect/carrying';
import { objectionsInWords, type Objection } from '../../../shared/workspace/effect/objection';
import type { Workspace } from '../../../shared/workspace/workspace';
import { Note } from '../../components/note';
import { Question } from '../../components/question';
import { tell, useUi } from '../../store/ui';
import { applyChange } from '../../store/workspace/change';
import { viewerZone } from '../../store/workspace/derived';
import { useWorkspace } from '../../store/workspace/loaded';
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

/** The legacy schedule as an entry of the project, which for one in code means importing it first. */
function inProject(
  { contents: { file, name }, source }: Workspace,
  { entry, code }: MigrateProps,
  selected: number,
  now: Instant,
): Omit<Imported, 'file'> & { file: ProjectFile | null; old: ScheduleEntry | undefined } {
  if (!code) return { file, old: file?.schedules[selected] ?? entry, notCarried: [], notes: [] };
  const imported = importProject(name, [code], { adopt: null, into: file ?? undefined, source }, now);
  return { ...imported, old: imported.file.schedules[file?.schedules.length ?? 0] };
}

interface Proposal {
  readonly migration: Migration;
  readonly runs: readonly RunPair[];
  readonly zone: Zone;
  /** The project with the new schedule, and that schedule's position. Null if it cannot be migrated. */
  readonly result: { readonly file: ProjectFile; readonly index: number } | null;
  readonly objections: readonly Objection[];
}

function proposalFor(workspace: Workspace, subject: MigrateProps, selected: number, now: Instant): Proposal {
  const { file, old, notCarried, notes } = inProject(workspace, subject, selected, now);
  const losses = notCarried.map(({ message }) => message);
  const migration = old
    ? migrateEntry(old, notCarried, now)
    : { entry: null, changes: [], losses, sameDates: false, todo: [] };
  const { entry, changes } = migration;
  const result =
    file && old && entry
      ? { file: withMigrated(file, new Map([[old, entry]])), index: file.schedules.indexOf(old) }
      : null;
  return {
    migration: { ...migration, changes: [...changes, ...notes] },
    runs: old && entry ? runsSideBySide(old, entry, now, runsShown) : [],
    zone: (old && valueOf(readSchedule(old, 0).zone)) ?? viewerZone,
    result,
    objections: result ? objectionsToCarrying(workspace, result.file, false, now) : [],
  };
}

function RunTable({ runs, zone }: Pick<Proposal, 'runs' | 'zone'>): ReactElement | null {
  if (runs.length === 0) return null;
  return (
    <table className="facts" aria-label="Old and new runs">
      <thead>
        <tr>
          <th scope="col">Automation</th>
          <th scope="col">Update Manager</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {runs.map(({ before, after, differs }, index) => (
          <tr key={index}>
            <td>{runText(before, zone)}</td>
            <td>{runText(after, zone)}</td>
            <td>{differs && <strong>Differs</strong>}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

type DialogProps = MigrateProps & { readonly onClose: () => void };

function ProposalDialog({ entry, code, onClose }: DialogProps): ReactElement {
  const now = useUi((state) => state.now);
  const selected = useUi((state) => state.selected);
  const workspace = useWorkspace((whole) => whole);
  const { migration, runs, zone, result, objections } = useMemo(
    () => proposalFor(workspace, { entry, code }, selected, now),
    [workspace, entry, code, selected, now],
  );
  const apply = ({ file, index }: NonNullable<Proposal['result']>): void => {
    if (isProjectBroken(useWorkingCopy.getState()))
      return tell('error', 'patchwindow.json has an error. Fix it in your editor first.');
    applyChange({ file, changes: [] }, { select: index });
    onClose();
    if (code)
      tell(
        'info',
        `${migration.entry?.name} is in the project now. Export it, then remove the old schedule from the code.`,
      );
  };
  return (
    <Question
      title={`Migrate ${entry.name} to Update Manager`}
      isWide
      onCancel={onClose}
      actions={
        result && (
          <Button appearance={objections.length > 0 ? 'secondary' : 'primary'} onClick={() => apply(result)}>
            {code ? 'Add it to the project' : 'Migrate'}
            {objections.length > 0 && ' anyway'}
          </Button>
        )
      }
    >
      {result ? (
        <Note severity={migration.sameDates ? 'info' : 'warning'}>
          {migration.sameDates
            ? 'Every run keeps its start time.'
            : 'Update Manager cannot keep all of these dates.'}
        </Note>
      ) : (
        <Note severity="error">This schedule cannot be migrated. The reasons are below.</Note>
      )}
      {objections.length > 0 && <Note severity="error">{objectionsInWords(objections)}</Note>}
      <div className="stack migration" tabIndex={0}>
        <Points title="What changes" points={migration.changes} />
        <Points title="What is lost or assumed" points={migration.losses} />
        <Points title="What you must do" points={migration.todo} />
        <RunTable runs={runs} zone={zone} />
      </div>
    </Question>
  );
}

export function MigrateDialog(props: DialogProps): ReactElement {
  const { entry, code, onClose } = props;
  const done = useWorkingCopy(({ file }) => code && migratedAlready(code, file));
  if (!done) return <ProposalDialog {...props} />;
  return (
    <Question
      title={`${entry.name} was migrated already`}
      onCancel={onClose}
      cancelLabel="Close"
      actions={null}
    >
      <p>
        The project has the Update Manager schedule {done.name}. Export it, then remove the old schedule from
        the code.
      </p>
    </Question>
  );
}
