import { Button } from '@fluentui/react-components';
import { useState, type ReactElement } from 'react';
import { assumptions, type Assumption } from '../../../shared/schedule/assumptions';
import { valueOf } from '../../../shared/schedule/field';
import type { ListedRun } from '../../../shared/schedule/listed-runs';
import { comingPauses, type Pause } from '../../../shared/schedule/pauses';
import type { Timing } from '../../../shared/schedule/timing';
import { unique } from '../../../shared/support/collections';
import { minuteOfDay, wallTimeOf } from '../../../shared/time/calendar';
import { formatInZone } from '../../../shared/time/format';
import { dayAt } from '../../../shared/time/zone';
import { EmptyState } from '../../components/empty-state';
import type { RunOwner } from '../../store/edit/run-changes';
import { useUi } from '../../store/ui';
import { viewerZone } from '../../store/workspace/derived';
import { PauseItem } from './pause-item';
import { RunDialog, type RunRequest } from './run-dialog';
import { RunItem } from './run-item';
import { useFreezesOn, useListedRuns, useOwnerOfRuns } from './use-listed-runs';

const pageSize = 12;
const mostFrozen = 3;

function Assumptions({ names }: { readonly names: readonly Assumption[] }): ReactElement | null {
  if (names.length === 0) return null;
  return (
    <div className="assumptions small">
      <strong>What these dates assume</strong>
      {names.map((name) => (
        <span key={name}>
          {assumptions[name].label}: <span className="muted">{assumptions[name].detail}</span>
        </span>
      ))}
    </div>
  );
}

/** The last run of a long freeze, where this is the last of it that is listed. */
function unlistedUpTo(run: ListedRun, later: readonly ListedRun[]): ListedRun | undefined {
  const pause = run.leftOut?.pause;
  if (!pause || later.length === 0 || later.some(({ leftOut }) => leftOut?.pause === pause)) return undefined;
  return pause.last.start > run.start && pause.last.start !== later[0]?.start ? pause.last : undefined;
}

export function RunList({
  timing,
  owner: shown,
}: {
  readonly timing: Timing;
  readonly owner: RunOwner;
}): ReactElement {
  const { zone } = timing;
  const now = useUi((state) => state.now);
  const [count, setCount] = useState(pageSize);
  const [request, setRequest] = useState<RunRequest | null>(null);
  const owner = useOwnerOfRuns(shown);
  const freezes = useFreezesOn(shown.schedule);
  const found = useListedRuns(timing, shown.code, { from: now, most: count + 1, mostFrozen });
  const runs = found.slice(0, count);
  const ask = (time: RunRequest['time'], isMove: boolean): void =>
    setRequest({ owner, zone: valueOf(owner.schedule.zone) ?? zone, time, isMove });
  const tomorrow = wallTimeOf(dayAt(zone, now) + 1, minuteOfDay(timing.start));
  const last = runs.at(-1);
  if (!last)
    return <EmptyState title="No coming runs">Move the start or the end on the When tab.</EmptyState>;

  const pauses = comingPauses(timing, now);
  const near = pauses.filter(({ first }) => first.start <= last.start);
  // The next one shows however far off it is, so that it is not forgotten.
  const far = pauses[near.length];
  const pauseItem = (pause: Pause): ReactElement => (
    <PauseItem key={`pause ${pause.first.start}`} pause={pause} timing={timing} owner={shown} />
  );
  const items = runs.flatMap((run, index) => {
    const since = runs[index - 1]?.start ?? -Infinity;
    const unlisted = unlistedUpTo(run, found.slice(index + 1));
    return [
      ...near.filter(({ first }) => first.start > since && first.start <= run.start).map(pauseItem),
      <RunItem
        key={run.start}
        run={run}
        zone={zone}
        owner={owner}
        freezes={freezes}
        onMove={() => ask(run.nominal, !run.leftOut)}
      />,
      unlisted && (
        <li key={`after ${run.start}`} className="runs-unlisted hint">
          The runs up to {formatInZone(unlisted.start, zone)} are frozen too.
        </li>
      ),
    ];
  });
  const assumed = unique<Assumption>([
    ...runs.flatMap((run) => (run.leftOut ? [] : run.assumptions)),
    ...(pauses.some(({ applyFrom }) => applyFrom !== null) ? (['moved-start'] as const) : []),
  ]);
  return (
    <>
      <Assumptions names={assumed} />
      <ol className="runs" aria-label="Coming runs">
        {items}
      </ol>
      <div className="row">
        <span className="hint spacer">Your time zone is {viewerZone.name}.</span>
        <Button size="small" onClick={() => ask(tomorrow, false)}>
          Add a run…
        </Button>
        {found.length > count && (
          <Button size="small" onClick={() => setCount(count + 2 * pageSize)}>
            Show more
          </Button>
        )}
      </div>
      {far && (
        <div>
          <strong className="small">The next pause after these runs</strong>
          <ul>{pauseItem(far)}</ul>
        </div>
      )}
      {request && <RunDialog {...request} onClose={() => setRequest(null)} />}
    </>
  );
}
