import { readingsOf, type CodeSchedule } from '../../code/code-schedule';
import type { CodeSchedules } from '../../code/code-schedules';
import { ringKeysOf } from '../../code/read/kept';
import type { Edit } from '../../diagnostics/finding';
import { inProject, within, type Origin } from '../../diagnostics/origin';
import type { ProjectFile } from '../../project/schema';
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

/**
 * A schedule whose name ends in a date, as an extra run's does, shares the entry of the name without it. One with
 * a namesake in another environment among `others` gets an entry of its own.
 */
export function ringOriginInCode(
  file: ProjectFile | null | undefined,
  code: CodeSchedule,
  { schedules: others, home = '.' }: Pick<CodeSchedules, 'schedules' | 'home'>,
): Origin {
  const { root, schedule } = code;
  const own = readingsOf(code).map((each) => each.root.key);
  const isNamesake = (other: CodeSchedule): boolean =>
    other.root.path === root.path && !own.includes(other.root.key) && other.schedule.name === schedule.name;
  const all = ringKeysOf(code, home);
  const keys = root.isOneOfSeveral && others.some(isNamesake) ? all.slice(0, 2) : all;
  return inProject('ringOf', keys.find((key) => Object.hasOwn(file?.ringOf ?? {}, key)) ?? keys.at(-1) ?? '');
}

/** Where a schedule's ring is written. */
export function ringOriginOf({ project, inCode }: Programme, { schedule: { origin }, code }: Member): Origin {
  return code ? ringOriginInCode(project?.file, code, inCode) : within(origin, 'ring');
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

/** Its schedules now have no ring. */
export function removingRing({ rings, project }: Programme, ring: string): Edit[] {
  // The freeze would stop holding for these schedules or, with its list emptied, hold for all.
  const freeze = project?.file.freezes?.find((each) => each.rings?.some((name) => isRing(name, ring)));
  if (freeze)
    throw new UserError(
      `The freeze ${quoted(freeze.name || freeze.from)} applies to the ring ${ring}. Remove the ring from that freeze first.`,
    );
  return [
    orderOf(rings.filter((each) => each !== ring)),
    ...placesOfMembers(project?.file, ring).map((origin) => ({ origin, value: undefined })),
  ];
}
