import { whyTimingIsUnknown } from '../schedule/timing';
import { groupBy, sortedBy, unique } from '../support/collections';
import { withCopies } from './copies';
import { placeOf, type Member, type Programme } from './programme';

/** A schedule as a calendar or a diff names it. */
export interface NamedSchedule {
  readonly name: string;
  /** Its resource group in lower case, or empty where that is not known. */
  readonly group: string;
  /** Tells it from others of its name, wherever the source lies. Empty when there are none. */
  readonly qualifier: string;
  /** Unique in the programme, and the same after a change of its dates, or of where its files lie. */
  readonly identity: string;
  readonly member: Member;
  /** In code, the one-off copies that make its extra runs. */
  readonly copies: readonly Member[];
}

const groupOf = (programme: Programme, member: Member): string =>
  placeOf(programme, member).resourceGroup?.toLowerCase() ?? '';

/** The paths without the folders that all of them lie in. */
function withoutCommonStart(paths: readonly string[]): string[] {
  const steps = paths.map((path) => (path === '.' ? [] : path.split('/')));
  const first = steps[0] ?? [];
  const parting = first.findIndex((step, index) => steps.some((other) => other[index] !== step));
  return steps.map((each) => each.slice(parting < 0 ? first.length : parting).join('/'));
}

function qualifiersOf(namesakes: readonly Member[]): string[] {
  if (namesakes.length === 1) return [''];
  const roots = unique(namesakes.flatMap(({ code }) => code?.root.path ?? []));
  const short = withoutCommonStart(roots);
  const shortRoots = new Map(roots.map((root, index) => [root, short[index]]));
  const inRoot = groupBy(namesakes, ({ code }) => code?.root.path);
  const sizes = groupBy(namesakes, ({ code }) => code?.root.key);
  return namesakes.map(({ code }, index) => {
    const isAlone = sizes.get(code?.root.key)?.length === 1;
    if (!code) return isAlone ? '' : `number ${index + 1}`;
    const hasRival = inRoot.get(code.root.path)?.length !== sizes.get(code.root.key)?.length;
    const words = [
      shortRoots.get(code.root.path),
      hasRival ? code.root.environment : '',
      isAlone ? '' : code.resource.address,
    ];
    return words.filter(Boolean).join(' ') || 'in code';
  });
}

/** In order of name, so that the order in the files plays no part. */
export function namedSchedulesIn(programme: Programme): NamedSchedule[] {
  const sorted = sortedBy(withCopies(programme.members), ([{ schedule }]) => schedule.name);
  return [...groupBy(sorted, ([{ schedule }]) => schedule.name)].flatMap(([name, namesakes]) => {
    const qualifiers = qualifiersOf(namesakes.map(([member]) => member));
    const inGroup = groupBy(namesakes, ([member]) => groupOf(programme, member));
    const named = namesakes.map(([member, ...copies], index): NamedSchedule => {
      const group = groupOf(programme, member);
      const qualifier = qualifiers[index] ?? '';
      // Azure knows a schedule by its group and name. Without a group, a project's name keeps two projects apart.
      const home = group || (member.code ? '' : programme.project?.file.name);
      const identity = JSON.stringify([home, name, inGroup.get(group)?.length === 1 ? '' : qualifier]);
      return { name, group, qualifier, identity, member, copies };
    });
    return sortedBy(named, ({ qualifier }) => qualifier);
  });
}

/** "prod", or "prod (envs/eu)" where another has its name. */
export function labelOf({ name, qualifier }: NamedSchedule): string {
  return qualifier ? `${name} (${qualifier})` : name;
}

/** Why its windows cannot be worked out, or null. A disabled schedule is known to have none. */
export function whyUndated({ member: { timing, schedule } }: NamedSchedule): string | null {
  return timing || schedule.isDisabled ? null : unique(Object.values(whyTimingIsUnknown(schedule))).join(' ');
}
