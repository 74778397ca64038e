import { runsBetween } from '../../schedule/runs';
import { unique } from '../../support/collections';
import { rememberingAll, rememberingEach } from '../../support/remember';
import { dayOf, firstDayOf, monthOf, wallTimeOf, type Instant, type Month } from '../../time/calendar';
import { machinesOfAll, type Coverage } from '../coverage/coverage';
import type { ListedMachine } from '../coverage/machine';
import type { Member } from '../programme';
import type { Lapse } from './lapses';

function inEveryList([first = [], ...others]: readonly (readonly Member[])[]): readonly Member[] {
  return others.reduce((common, list) => {
    const members = new Set(list);
    return common.filter((member) => members.has(member));
  }, first);
}

function startsIn(members: readonly Member[], month: Month): Instant[] {
  const [from, to] = [wallTimeOf(firstDayOf(month)), wallTimeOf(firstDayOf(month + 1))];
  const starts = new Set<Instant>();
  for (const { timing } of members)
    for (const { start } of timing ? runsBetween(timing, from, to) : []) starts.add(start);
  return [...starts];
}

/** Finds when, in a lapse of a schedule, other schedules start that patch every one of its machines. */
export function standInsFrom(coverage: Coverage): (members: readonly Member[], lapse: Lapse) => Instant[] {
  // Where many schedules have the same machines, each is a stand-in for all the others.
  const patchersOf = rememberingEach((machines: readonly ListedMachine[]) => {
    const members = inEveryList(unique(machines.map(coverage.membersOf)));
    return { members, startsIn: rememberingAll((month: Month) => startsIn(members, month)) };
  });
  return (members, { after, before }) => {
    const patchers = patchersOf(machinesOfAll(coverage, members));
    if (patchers.members.every((member) => members.includes(member))) return [];
    const first = monthOf(dayOf(after));
    return Array.from({ length: monthOf(dayOf(before)) - first + 1 }, (_, index) => first + index)
      .flatMap(patchers.startsIn)
      .filter((start) => start > after && start < before);
  };
}
