import { copiesOf } from '../code/read/copies';
import type { Member } from './programme';

/** A schedule, then the one-off copies that make its extra runs in code. In a project it holds them itself. */
export type WithCopies = readonly [Member, ...Member[]];

/** Each member once, in order. A copy whose original is not there stands alone. */
export function withCopies(members: readonly Member[]): WithCopies[] {
  const codes = members.flatMap(({ code }) => code ?? []);
  const alone = new Map(members.map((member) => [member.code, member]));
  const grouped = members.map((member): WithCopies => {
    const copies = member.code ? copiesOf(member.code, codes) : [];
    const own = copies.flatMap((copy) => alone.get(copy) ?? []);
    for (const copy of copies) alone.delete(copy);
    return [member, ...own];
  });
  return grouped.filter(([{ code }]) => alone.has(code));
}
