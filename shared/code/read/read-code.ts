import { datumAt } from '../../evaluate/datum-paths';
import type { Source } from '../../modules/tree/tree';
import { rememberingEach } from '../../support/remember';
import { matchSpelling } from '../../support/spelling';
import { finish, type Steps } from '../../support/steps';
import type { CodeSchedule } from '../code-schedule';
import type { CodeSchedules } from '../code-schedules';
import { layoutOf } from '../dialects/layouts';
import { wants } from '../dialects/recognise';
import type { CodeFiles, ResourceInstance, ReadProblem, Root, RootInputs } from '../resource-instance';
import { readArmRoots } from './arm/roots';
import { otherEnvironments } from './environments';
import { isExportedFile, isMarkedAsExport } from './exported';
import { filesOf } from './files';
import { Joiner, whyUnjoined, type ScheduleResource } from './join';
import { readCodeSchedule } from './read-schedule';
import { sortOut } from './sort-out';
import { terraformRootsInSteps } from './terraform/roots';
import { unreadTofuFiles } from './tofu';

/** The scope of a maintenance configuration that is known not to patch guests. */
function otherScopeOf({ resource, dialect }: ScheduleResource): string | undefined {
  const layout = layoutOf(dialect, resource.type);
  const scope = layout.family === 'maintenance' ? datumAt(resource.body, layout.scope) : null;
  return typeof scope === 'string' && !matchSpelling(scope, ['InGuestPatch']) ? scope : undefined;
}

/**
 * `only` is the path of the one root to read. `projectName` saves the time of working out that project's export,
 * which `withoutExportOf` would drop.
 */
export function* readCodeInSteps(
  source: Source,
  inputsOf: (root: string) => RootInputs,
  only?: string,
  projectName?: string,
  refuse?: CodeFiles['refuse'],
): Steps<CodeSchedules> {
  const { files, asked } = filesOf(source);
  const skips = (path: string): boolean =>
    projectName !== undefined && isExportedFile(path, source, projectName);
  const modules = yield* terraformRootsInSteps({ ...files, skips, refuse }, inputsOf, wants, only);
  // A template that Terraform deploys is read only through that deployment.
  const templates = readArmRoots(
    { ...files, refuse, paths: files.paths.filter((path) => !asked.has(path) && !skips(path)) },
    inputsOf,
    wants,
    only,
  );
  const sorted = [...modules, ...templates, ...unreadTofuFiles(files.paths, only)].map(sortOut);
  const holders = sorted.flatMap((each) => each.holders);
  const joiner = new Joiner(holders);
  const linksOf = new Map(holders.map((holder): [ScheduleResource, ResourceInstance[]] => [holder, []]));
  for (const { root, links, problems } of sorted) {
    for (const link of links) {
      const meant = joiner.holdersOf(link, root);
      const [holder, other] = meant;
      if (holder && !other) linksOf.get(holder)?.push(link);
      // The user's own assignment may point at an exported schedule.
      else if (projectName !== undefined)
        return yield* readCodeInSteps(source, inputsOf, only, undefined, refuse);
      else problems.push({ message: whyUnjoined(link, meant), place: link.placeOf([]) });
    }
  }
  const hasOtherEnvironments = rememberingEach((root: Root) =>
    otherEnvironments(root, inputsOf(root.path), source).some(({ varFile }) => varFile !== undefined),
  );
  const withSurroundings = (code: CodeSchedule): CodeSchedule => ({
    ...code,
    start: {
      ...code.start,
      ...(isMarkedAsExport(code, source) && { isExported: true }),
      ...(code.dialect === 'azurerm-automation' &&
        hasOtherEnvironments(code.root) && { hasOtherEnvironments: true }),
    },
  });
  const schedules: CodeSchedule[] = [];
  const leftOut: ReadProblem[] = [];
  for (const [holder, links] of linksOf) {
    yield 0.9 + (0.1 * schedules.length) / holders.length;
    const scope = otherScopeOf(holder);
    const { resource } = holder;
    if (scope === undefined) schedules.push(withSurroundings(readCodeSchedule(holder, links, files)));
    else
      leftOut.push({
        message: `${resource.address} has the scope ${scope}, not InGuestPatch, so it is not listed.`,
        place: resource.placeOf([]),
      });
  }
  const wanted = [...asked].filter((path) => !source.files.has(path) && !source.unreadable?.has(path));
  return { roots: sorted.map(({ root }) => root), schedules, leftOut, wanted };
}

export function readCode(...given: Parameters<typeof readCodeInSteps>): CodeSchedules {
  return finish(readCodeInSteps(...given));
}
