import type { CodeSchedule } from '../../code/code-schedule';
import { extrasAboutMachines } from '../../code/dialects/automation';
import { withOwnLinks } from '../../code/own-links';
import { openAssignmentsIn, unseenLinksOf } from '../../code/unseen-links';
import type { ProjectFile } from '../../project/schema';
import { isKnown } from '../../schedule/field';
import type { Instant } from '../../time/calendar';
import { projectAlone, type Workspace } from '../workspace';
import { effect, type ScheduleEffect } from './effect';
import { withChosenEnvironments, withSchedules } from './environments';
import { inOrder, nameOf, type Ground } from './guard';
import type { Objection } from './objection';
import { scopesNamed } from './sentences';
import { say, value } from './words';

/** A project names machines in its own way, so they are only counted. Scopes are compared by their filters. */
function aboutCarrying(change: ScheduleEffect): Ground[] {
  const { before, after, aims } = change;
  if (!before || !after) return [];
  const [name, old, fresh] = [nameOf(change), before.member.schedule, after.member.schedule];
  const missing = old.machines.length - fresh.machines.length;
  const losses = [
    missing > 0 && say`${name} would lose ${missing} of the machines that are assigned to it.`,
    aims.narrowed.length > 0 &&
      say`${name} would leave out machines that ${scopesNamed(aims.narrowed)} took in.`,
    fresh.scopes.length < old.scopes.length &&
      old.scopes.some((scope) => !isKnown(scope)) &&
      say`${name} would lose a dynamic scope that cannot be worked out.`,
  ];
  const gain =
    aims.widened.length > 0 && say`${name} would take in more machines through ${scopesNamed(aims.widened)}.`;
  return [
    ...losses.flatMap((sentence) => (sentence ? { kind: 'machine-lost' as const, sentence } : [])),
    ...(gain ? [{ kind: 'machine-gained' as const, sentence: gain }] : []),
  ];
}

/** No field holds these machines, so the effect does not see them go. */
function unseenLosses(code: CodeSchedule, isAdopted: boolean): Objection[] {
  const name = value(code.schedule.name);
  const sentences = (isAdopted ? [] : unseenLinksOf(code)).map(
    ({ address }) => say`${name} would lose any machines that ${value(address)} assigns to it.`,
  );
  if (code.extras.some((extra) => extrasAboutMachines.includes(extra)))
    sentences.push(say`${name} would lose its machines outside Azure, which a project cannot hold.`);
  return sentences.map((sentence) => ({ kind: 'machine-lost', schedule: name, sentence }));
}

/**
 * For `import` and `migrate`, whose project is to stand for the schedules of a workspace. They report each setting that
 * they adjust, and a schedule that they leave out stays in its code. But none may come out with other machines.
 * `replacesProject`: the file is the workspace's own, migrated, so the next export destroys what it lacks.
 */
export function objectionsToCarrying(
  from: Workspace,
  file: ProjectFile,
  replacesProject: boolean,
  now: Instant,
): Objection[] {
  const into = projectAlone({ file });
  const names = new Set(file.schedules.map(({ name }) => name));
  const isDropped = ({ before, after }: ScheduleEffect): boolean =>
    replacesProject && !after && before?.from === 'project' && !names.has(before.name);
  // What other roots assign to an adopted schedule stays in their code, and holds as before.
  const adopted = new Set(file.schedules.flatMap(({ name, adopt }) => (adopt ? name : [])));
  const carried = from.inCode.schedules.filter(({ schedule }) => names.has(schedule.name));
  const unseen = carried.flatMap((code) => unseenLosses(code, adopted.has(code.schedule.name)));
  const [open] = openAssignmentsIn(from.inCode);
  if (open && carried.some(({ schedule: { kind, name } }) => kind === 'update-manager' && !adopted.has(name)))
    unseen.push({
      kind: 'machine-lost',
      schedule: null,
      sentence: say`${value(open.address)} may assign machines to one of these schedules, and is not carried over. An adopted schedule would keep them.`,
    });
  const chosen = withChosenEnvironments(from);
  const before = withSchedules(
    chosen,
    chosen.inCode.schedules.map((code) => (adopted.has(code.schedule.name) ? withOwnLinks(code) : code)),
  );
  const others = inOrder(effect(before, into, { from: now, to: now }), (change) =>
    isDropped(change)
      ? [
          {
            kind: 'machine-lost',
            sentence: say`${nameOf(change)} would be dropped from the project, and the next export would remove it.`,
          },
        ]
      : aboutCarrying(change),
  );
  return [...unseen, ...others];
}
