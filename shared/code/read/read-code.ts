import { datumAt } from '../../evaluate/datum-paths';
import type { Source } from '../../modules/tree/tree';
import { groupBy } from '../../support/collections';
import { once, rememberingEach, rememberingLastOfEach } from '../../support/remember';
import { matchSpelling } from '../../support/spelling';
import { finish, type Steps } from '../../support/steps';
import type { CodeSchedule } from '../code-schedule';
import type { CodeSchedules } from '../code-schedules';
import { layoutOf } from '../dialects/layouts';
import type { ResourceInstance, Root, RootEnvironment } from '../resource-instance';
import { contentOf } from './content';
import { noInputs } from './environments/choose';
import { hasSuppliedStart, isMarkedAsExport, manifestsIn } from './exported';
import { Joiner, whyUnjoined, type ScheduleResource } from './join';
import { readRootsInSteps, type ChoicesFor, type ReadOptions } from './read-roots';
import { readCodeSchedule } from './read-schedule';
import { RootReader } from './root-reader';
import { sortOut, type Sorted } from './sort-out';

/** The scope of a maintenance configuration that is known not to patch guests. */
const otherScopeOf = rememberingEach(({ resource, dialect }: ScheduleResource): string | undefined => {
  const layout = layoutOf(dialect, resource.type);
  const scope = layout.family === 'maintenance' ? datumAt(resource.body, layout.scope) : null;
  return typeof scope === 'string' && !matchSpelling(scope, ['InGuestPatch']) ? scope : undefined;
});

// A schedule whose resource and links are as before is the same object, and so is all that is derived from it.
const scheduleOf = rememberingLastOfEach(
  (
    holder: ScheduleResource,
    isExported: boolean,
    isSupplied: boolean,
    _count: number,
    ...links: ResourceInstance[]
  ): CodeSchedule => {
    const code = readCodeSchedule(holder, links, isSupplied);
    return isExported ? { ...code, start: { ...code.start, isExported } } : code;
  },
);

interface Joined {
  readonly linksOf: ReadonlyMap<ScheduleResource, ResourceInstance[]>;
  readonly unjoined: CodeSchedules['unjoined'];
}

function join(sorted: readonly Sorted[]): Joined {
  const holders = sorted.flatMap((each) => each.holders);
  const joiner = new Joiner(holders);
  const linksOf = new Map(holders.map((holder): [ScheduleResource, ResourceInstance[]] => [holder, []]));
  const unjoined: Joined['unjoined'][number][] = [];
  const fromAfar = new Set<string>();
  for (const { root, links } of sorted)
    for (const link of links) {
      const meant = joiner.holdersOf(link, root);
      const [first] = meant;
      // An ID from another root may fit one block in several of its environments.
      const isOne = meant.every(
        (each) => each.root.path === first?.root.path && each.resource.address === first.resource.address,
      );
      if (!first || !isOne) {
        unjoined.push({ root, link, message: whyUnjoined(link, meant), place: link.placeOf([]) });
        continue;
      }
      if (first.root !== root && root.isOneOfSeveral) {
        const identity = contentOf([root.path, link.address, link.body]);
        if (fromAfar.has(identity)) continue;
        fromAfar.add(identity);
      }
      for (const holder of meant) linksOf.get(holder)?.push(link);
    }
  return { linksOf, unjoined };
}

/**
 * A root is read with only `terraform.tfvars` too, in case that is deployed. A schedule that this gives is
 * no more than a default if an environment has one of its name, or supplies its name.
 */
function withoutOverridden(
  roots: readonly Root[],
  schedules: readonly CodeSchedule[],
): Pick<CodeSchedules, 'roots' | 'schedules'> {
  const isBare = ({ environment, isOneOfSeveral }: Root): boolean =>
    isOneOfSeveral && environment === undefined;
  if (!roots.some(isBare)) return { roots, schedules };
  const named = groupBy(
    schedules.filter(({ root }) => !isBare(root)),
    ({ root }) => root.path,
  );
  const names = new Set(
    [...named.values()].flat().map(({ root, schedule }) => `${root.path} ${schedule.name}`),
  );
  const stays = ({ root, schedule, unknowns, resource }: CodeSchedule): boolean =>
    !isBare(root) ||
    !named.has(root.path) ||
    (!names.has(`${root.path} ${schedule.name}`) &&
      !unknowns.has('name') &&
      resource.doubt?.cause.kind !== 'input' &&
      resource.doubt?.cause.kind !== 'secret');
  const left = schedules.filter(stays);
  const used = new Set(left.map(({ root }) => root));
  return {
    roots: roots.filter((root) => !isBare(root) || used.has(root) || !named.has(root.path)),
    schedules: left,
  };
}

function* schedulesIn(
  source: Source,
  roots: readonly Root[],
): Steps<Pick<CodeSchedules, 'roots' | 'schedules' | 'leftOut' | 'unjoined'>> {
  const sorted = roots.map(sortOut);
  const { linksOf, unjoined } = join(sorted);
  const isSupplied = rememberingEach((root: Root) => hasSuppliedStart(root, source));
  const schedules: CodeSchedule[] = [];
  const leftOut = new Map<string, CodeSchedules['leftOut'][number]>();
  for (const [holder, links] of linksOf) {
    yield 0.9 + (0.1 * schedules.length) / linksOf.size;
    const scope = otherScopeOf(holder);
    const { root, resource } = holder;
    if (scope === undefined)
      schedules.push(
        scheduleOf(holder, isMarkedAsExport(holder, source), isSupplied(root), links.length, ...links),
      );
    else {
      const message = `${resource.address} has the scope ${scope}, not InGuestPatch, so it is not listed.`;
      leftOut.set(`${root.path} ${message}`, { message, place: resource.placeOf([]), links });
    }
  }
  const shown = withoutOverridden(
    sorted.map(({ root }) => root),
    schedules,
  );
  const isShown = new Set(shown.roots);
  return {
    ...shown,
    leftOut: [...leftOut.values()],
    unjoined: unjoined.filter(({ root }) => isShown.has(root)),
  };
}

/** The schedules of each root, once for each of its environments that is chosen. */
export function* readCodeInSteps(
  source: Source,
  choicesFor: ChoicesFor = () => noInputs,
  options: ReadOptions = {},
): Steps<CodeSchedules> {
  const { roots, unchosen, ...ofFiles } = yield* readRootsInSteps(source, choicesFor, options);
  const found = yield* schedulesIn(source, roots);
  // The user's own assignment may point at an exported schedule.
  if (found.unjoined.length > 0 && options.projectName !== undefined && manifestsIn(source).length > 0)
    return yield* readCodeInSteps(source, choicesFor, {
      ...options,
      projectName: undefined,
      untouched: undefined,
    });
  const everyRoot = once((): RootEnvironment[] => {
    const own = [...roots, ...unchosen];
    if (options.only === undefined) return own;
    const paths = new Set(own.map(({ path }) => path));
    const rest = finish(readRootsInSteps(source, choicesFor));
    return [...own, ...[...rest.roots, ...rest.unchosen].filter(({ path }) => !paths.has(path))];
  });
  return { ...found, ...ofFiles, everyRoot };
}

export function readCode(...given: Parameters<typeof readCodeInSteps>): CodeSchedules {
  return finish(readCodeInSteps(...given));
}

const readBefore = rememberingEach<Source, WeakMap<readonly RootEnvironment[], CodeSchedules>>(
  () => new WeakMap(),
);

/**
 * These roots and environments, from a source that may have been edited since they were found. A module that
 * has lost its last call is no new root. Ask with the same list, and the answer is the same object.
 */
export function readAgain(source: Source, list: readonly RootEnvironment[]): CodeSchedules {
  const known = readBefore(source).get(list);
  if (known) return known;
  const reader = new RootReader(source);
  const readings = list.map((at) => reader.read(at));
  const found = finish(
    schedulesIn(
      source,
      readings.flatMap(({ root }) => root ?? []),
    ),
  );
  const wanted = readings.flatMap(({ root, missing }) => (root?.language === 'terraform' ? missing : []));
  const inCode = { ...found, offered: new Map(), wanted: [...new Set(wanted)], everyRoot: () => list };
  readBefore(source).set(list, inCode);
  return inCode;
}
