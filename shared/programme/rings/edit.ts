import type { Edit } from '../../diagnostics/finding';
import { inProject, within, type Origin } from '../../diagnostics/origin';
import type { ProjectFile } from '../../project/schema';
import { withoutDateEnding } from '../../schedule/extra-runs';
import { sameIgnoringCase } from '../../support/spelling';
import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import type { Member, Programme } from '../programme';

const isRing = (written: string | undefined, ring: string): boolean =>
  sameIgnoringCase(written?.trim() ?? '', ring);

const orderOf = (rings: string[]): Edit => ({
  origin: inProject('rings'),
  value: rings.length > 0 ? rings : undefined,
});

/** A schedule whose name ends in a date, as an extra run's does, shares the entry of the name without it. */
export function ringOriginInCode(file: ProjectFile | null | undefined, name: string): Origin {
  return inProject('ringOf', Object.hasOwn(file?.ringOf ?? {}, name) ? name : withoutDateEnding(name));
}

/** Where a schedule's ring is written. */
export function ringOriginOf({ project }: Programme, { schedule: { name, origin }, code }: Member): Origin {
  return code ? ringOriginInCode(project?.file, name) : within(origin, 'ring');
}

function placesOfMembers(file: ProjectFile | undefined, ring: string): Origin[] {
  return [
    ...(file?.schedules ?? []).flatMap((entry, index) =>
      isRing(entry.ring, ring) ? [inProject('schedules', index, 'ring')] : [],
    ),
    ...Object.entries(file?.ringOf ?? {}).flatMap(([name, given]) =>
      isRing(given, ring) ? [inProject('ringOf', name)] : [],
    ),
  ];
}

/** Where a list of entries, such as the freezes, names the ring. */
function mentionsIn(
  entries: readonly { readonly rings?: readonly string[] | undefined }[] | undefined,
  list: Origin,
  ring: string,
): Origin[] {
  return (entries ?? []).flatMap(({ rings = [] }, index) =>
    rings.flatMap((each, position) => (isRing(each, ring) ? [within(list, index, 'rings', position)] : [])),
  );
}

function freeRingName(written: string, others: readonly string[]): string {
  const name = written.trim();
  if (!name) throw new UserError('Give the ring a name.');
  const taken = others.find((ring) => sameIgnoringCase(ring, name));
  if (taken) throw new UserError(`There is a ring named ${quoted(taken)} already.`);
  return name;
}

export function addingRing({ rings }: Programme, name: string): Edit[] {
  return [orderOf([...rings, freeRingName(name, rings)])];
}

export function movingRing({ rings }: Programme, ring: string, position: number): Edit[] {
  const others = rings.filter((each) => each !== ring);
  return [orderOf([...others.slice(0, position), ring, ...others.slice(position)])];
}

/** The tags in scopes stay, since the machines still carry them. */
export function renamingRing({ rings, project }: Programme, ring: string, written: string): Edit[] {
  const name = freeRingName(
    written,
    rings.filter((each) => each !== ring),
  );
  const mentions = [
    ...mentionsIn(project?.file.freezes, inProject('freezes'), ring),
    ...mentionsIn(project?.file.export?.roots, inProject('export', 'roots'), ring),
  ];
  return [
    orderOf(rings.map((each) => (each === ring ? name : each))),
    ...[...placesOfMembers(project?.file, ring), ...mentions].map((origin) => ({ origin, value: name })),
  ];
}

/** Its schedules stay, in no ring. */
export function removingRing({ rings, project }: Programme, ring: string): Edit[] {
  // The freeze would stop holding for these schedules or, with its list emptied, hold for all.
  const freeze = project?.file.freezes?.find((each) => each.rings?.some((name) => isRing(name, ring)));
  if (freeze)
    throw new UserError(
      `The freeze ${quoted(freeze.name || freeze.from)} holds for the ring ${ring}. Take the ring out of it first.`,
    );
  return [
    orderOf(rings.filter((each) => each !== ring)),
    ...placesOfMembers(project?.file, ring).map((origin) => ({ origin, value: undefined })),
  ];
}
