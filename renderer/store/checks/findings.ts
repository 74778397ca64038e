import { useEffect } from 'react';
import { create } from 'zustand';
import { checkMember, scheduleIndexOf, scheduleKeyOf } from '../../../shared/checks/check';
import { worstFirst, type Finding } from '../../../shared/diagnostics/finding';
import type { Coverage } from '../../../shared/programme/coverage/coverage';
import type { Member, Programme } from '../../../shared/programme/programme';
import { rememberingEach, rememberingLast } from '../../../shared/support/remember';
import { finish } from '../../../shared/support/steps';
import { minuteMs, type Instant } from '../../../shared/time/calendar';
import { checkInSteps, type Findings } from '../../../shared/workspace/check';
import type { Workspace } from '../../../shared/workspace/workspace';
import { pauseMs } from '../edit/pause';
import { useUi } from '../ui';
import { dropTask, inSlices, rest, runTask } from '../work/tasks';
import { inWorker } from '../work/worker';
import { useSelectedCode } from '../workspace/code-schedules';
import { useInventory } from '../workspace/inventory';
import { workspaceNow } from '../workspace/loaded';
import { useCoverage, useProgramme } from '../workspace/programme';
import { useBlamingNewName } from './shared-name';

// A small programme is checked at each keystroke. In a large one only the schedule in the editor is, and the
// worker checks the rest at a pause. The page's first checks run on cold code, so they too do not hold up drawing.

const mostAtOnce = { schedules: 50, machines: 1000 };

interface Checked {
  readonly programme: Programme;
  readonly coverage: Coverage;
  readonly findings: Findings;
}

const useChecked = create<Checked | null>(() => null);
const useIsWarm = create(() => false);

export function useIsLarge(): boolean {
  const machines = useInventory((state) => state.machines?.length ?? 0);
  return useProgramme().members.length > mostAtOnce.schedules || machines > mostAtOnce.machines;
}

/** It is no task, as it is too short to show or cancel. A check that throws does so again while drawing. */
async function warmUp(workspace: Workspace, signal: AbortSignal): Promise<void> {
  const running = { signal, report: () => undefined };
  await rest(running)
    .then(() => inSlices(running, checkInSteps(workspace, useUi.getState().now)))
    .catch(() => undefined);
  if (!signal.aborted) useIsWarm.setState(true, true);
}

/** Keeps coming the findings that are not worked out while drawing. */
export function useChecksInBackground(): void {
  const [programme, coverage, isLarge, isWarm] = [useProgramme(), useCoverage(), useIsLarge(), useIsWarm()];
  const isShown = useUi(({ view }) => view !== 'modules');
  // The clock alone starts them once an hour, so that an idle window is idle.
  const hour = useUi(({ now }) => Math.floor(now / (60 * minuteMs)));
  useEffect(() => {
    if (!isLarge || !isShown) return dropTask('Checking the programme');
    void runTask('Checking the programme', async (running) => {
      await rest(running, pauseMs);
      useChecked.setState({ programme, coverage, findings: await inWorker(running, 'check', null) });
    });
  }, [programme, coverage, isLarge, isShown, hour]);
  useEffect(() => {
    const control = new AbortController();
    if (!isWarm && !isLarge && isShown) void warmUp(workspaceNow(), control.signal);
    return () => control.abort();
  }, [programme, coverage, isLarge, isWarm, isShown]);
  useEffect(() => () => useChecked.setState(null, true), []);
}

const withoutFixes = rememberingEach((finding: Finding): Finding => ({ ...finding, fixes: [] }));

/**
 * Earlier findings stand in until new ones come, so that they do not flicker. They name schedules by position, so
 * they lose their fixes, and go if another schedule has taken the place. Those of `edited` by itself are new.
 */
function standIns(checked: Checked | null, { project }: Programme, edited: Member | undefined, now: Instant) {
  const [before, after] = [checked?.programme.project?.file.schedules, project?.file.schedules];
  const editedAt = scheduleIndexOf(edited?.schedule.origin ?? null);
  const stands = (finding: Finding): boolean => {
    const index = scheduleIndexOf(finding.origin);
    const isOfEdited = edited?.code
      ? scheduleKeyOf(finding.origin) === edited.code.key
      : index !== undefined && index === editedAt;
    if (isOfEdited && checked?.findings.own.has(finding)) return false;
    return index === undefined || before?.[index]?.name === after?.[index]?.name;
  };
  const kept = (findings: readonly Finding[] = []): Finding[] => findings.filter(stands).map(withoutFixes);
  const own = edited ? checkMember(edited, now) : [];
  return {
    ofProject: worstFirst([...(edited?.code ? [] : own), ...kept(checked?.findings.ofProject)]),
    ofCode: worstFirst([...(edited?.code ? own : []), ...kept(checked?.findings.ofCode)]),
    ofProgramme: kept(checked?.findings.ofProgramme),
  };
}

const lastStandIns = rememberingLast(standIns);
const lastChecks = rememberingLast((programme: Programme, coverage: Coverage, now: Instant) =>
  finish(checkInSteps({ programme, coverage: () => coverage }, now)),
);

/** Unless `isCurrent`, some findings may be missing and others over. */
type Checks = Omit<Findings, 'own'> & { readonly isCurrent: boolean };

function useAllChecks(): Checks {
  const [programme, coverage, isLarge, isWarm] = [useProgramme(), useCoverage(), useIsLarge(), useIsWarm()];
  const checked = useChecked();
  const now = useUi((state) => state.now);
  const selected = useUi((state) => state.selected);
  const code = useSelectedCode();
  if (isWarm && !isLarge) return { ...lastChecks(programme, coverage, now), isCurrent: true };
  if (checked?.coverage === coverage) return { ...checked.findings, isCurrent: true };
  const { members } = programme;
  const edited = code ? members.find((member) => member.code?.key === code.key) : members[selected];
  return { ...lastStandIns(checked, programme, edited, now), isCurrent: false };
}

export function useChecks(): Checks {
  const checks = useAllChecks();
  return { ...checks, ofProject: useBlamingNewName(checks.ofProject) };
}

const joined = rememberingLast((...lists: (readonly Finding[])[]) => worstFirst(lists.flat()));

/** Of the project, of the schedules in code, and of the programme that they make. */
export function useFindings(): readonly Finding[] {
  const { ofProject, ofCode, ofProgramme } = useChecks();
  return joined(ofProject, ofCode, ofProgramme);
}
