import { namesExtraRun, withoutDateEnding } from '../schedule/extra-runs';
import { groupBy } from '../support/collections';
import type { Member } from './programme';

/** A schedule, then the one-off copies that make its extra runs in code. In a project it holds them itself. */
export type WithCopies = readonly [Member, ...Member[]];

function keyOf({ code, schedule }: Member, name: string): string {
  return JSON.stringify([code?.root.path, name, schedule.kind, code?.azure]);
}

const isCopy = ({ code, schedule }: Member): boolean => code !== null && namesExtraRun(schedule.name);

/** Each member once, in order. A copy whose original is not there stands alone. */
export function withCopies(members: readonly Member[]): WithCopies[] {
  const copies = groupBy(members.filter(isCopy), (copy) =>
    keyOf(copy, withoutDateEnding(copy.schedule.name)),
  );
  const originals = members
    .filter((member) => !isCopy(member))
    .map((member): WithCopies => {
      if (!member.code || copies.size === 0) return [member];
      const key = keyOf(member, member.schedule.name);
      const own = copies.get(key) ?? [];
      copies.delete(key);
      return [member, ...own];
    });
  return [...originals, ...[...copies.values()].flat().map((copy): WithCopies => [copy])];
}
