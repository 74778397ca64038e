import { Unknown, type Datum, type DatumObject } from '../../evaluate/datum';
import { datumAt, isDatumList, isDatumObject } from '../../evaluate/datum-paths';
import { formatPath, type JsonPath } from '../../support/json';
import { refuse, refusedAt } from '../../support/user-error';
import type { ResourceInstance } from '../resource-instance';

// A module that is not at hand may take a maintenance window under azurerm's own names. Its defaults stay unknown,
// except that a window without an end is taken to have none.

const windowKeys = {
  start_date_time: /start_?date_?time$/i,
  expiration_date_time: /expiration_?date_?time$/i,
  duration: /duration$/i,
  time_zone: /time_?zone$/i,
  recur_every: /recur_?every$/i,
};

function windowsIn(datum: Datum, path: JsonPath): JsonPath[] {
  if (isDatumList(datum)) return datum.flatMap((item, index) => windowsIn(item, [...path, index]));
  if (!isDatumObject(datum)) return [];
  const entries = Object.entries(datum);
  if (entries.some(([key, value]) => windowKeys.recur_every.test(key) && value !== null)) return [path];
  return entries.flatMap(([key, value]) => windowsIn(value, [...path, key]));
}

/** The only key that fits, so that no choice is made between two. */
function keyFitting(body: DatumObject, path: JsonPath, pattern: RegExp): JsonPath | undefined {
  const holder = datumAt(body, path);
  const [key, other] = Object.keys(isDatumObject(holder) ? holder : {}).filter(
    (each) => pattern.test(each) && datumAt(holder, [each]) !== null,
  );
  return key === undefined || other !== undefined ? undefined : [...path, key];
}

/** Each argument of the resource, with the input that stands for it. */
function routesFor({ body }: ResourceInstance, window: JsonPath): Map<string, JsonPath | undefined> {
  const around = String(window.at(-1)).endsWith('window') ? window.slice(0, -1) : window;
  const beside = (pattern: RegExp): JsonPath | undefined => keyFitting(body, around, pattern);
  const patches = beside(/^install_patches$/);
  const inPatches = (pattern: RegExp): JsonPath | undefined => patches && keyFitting(body, patches, pattern);
  return new Map([
    ['name', beside(/^(maintenance_(config(uration)?_)?|schedule_)?name$/)],
    ['scope', beside(/^(maintenance_)?scope$/)],
    ['in_guest_user_patch_mode', beside(/^in_guest_user_patch_mode$/)],
    ['install_patches[0].reboot', inPatches(/^reboot(_setting)?$/)],
    ...['linux', 'windows'].map(
      (os) => [`install_patches[0].${os}[0]`, inPatches(new RegExp(`^${os}$`))] as const,
    ),
    ...Object.entries(windowKeys).map(
      ([key, pattern]) => [`window[0].${key}`, keyFitting(body, window, pattern)] as const,
    ),
  ]);
}

function scheduleAt(call: ResourceInstance, window: JsonPath): ResourceInstance {
  const place = call.placeOf(window);
  const unknownFor = (reason: string): Unknown =>
    new Unknown(`The code of ${call.type} is not here, ${reason}.`, place, { kind: 'other' });
  const unknown = unknownFor('and its inputs do not settle this');
  const routes = routesFor(call, window);
  const routeOf = (path: JsonPath): JsonPath | undefined => {
    const length = path.findIndex((_, index) => routes.get(formatPath(path.slice(0, index + 1)))) + 1;
    const start = routes.get(formatPath(path.slice(0, length)));
    return start && [...start, ...path.slice(length)];
  };
  const at = (...path: JsonPath): Datum => datumAt(call.body, routeOf(path) ?? null) ?? unknown;
  const blocksFor = (os: string): Datum =>
    isDatumObject(at('install_patches', 0, os, 0)) ? [at('install_patches', 0, os, 0)] : unknown;
  const dates = Object.keys(windowKeys).filter(
    (key) => key !== 'expiration_date_time' || routeOf(['window', 0, key]),
  );
  const fixed = (): never => refuse(place, unknown.reason);
  return {
    ...call,
    kind: 'terraform',
    type: 'azurerm_maintenance_configuration',
    address: formatPath([call.address, ...window]),
    body: {
      ...Object.fromEntries(['name', 'scope', 'in_guest_user_patch_mode'].map((key) => [key, at(key)])),
      install_patches: [
        {
          reboot: at('install_patches', 0, 'reboot'),
          linux: blocksFor('linux'),
          windows: blocksFor('windows'),
        },
      ],
      window: [Object.fromEntries(dates.map((key) => [key, at('window', 0, key)]))],
    },
    doubt: call.doubt ?? unknownFor('so this is only what its inputs say'),
    placeOf: (path) => call.placeOf(routeOf(path) ?? window),
    assign: (path, value) => {
      const route = routeOf(path);
      return route ? call.assign(route, value) : fixed;
    },
    whyFixed: (path) => {
      const route = routeOf(path);
      return route ? call.whyFixed(route) : refusedAt(place, unknown.reason);
    },
    remove: () => fixed,
    duplicate: () => fixed,
  };
}

/** The maintenance configurations that a call's inputs describe. */
export function schedulesInInputs(call: ResourceInstance): ResourceInstance[] {
  return windowsIn(call.body, []).map((window) => scheduleAt(call, window));
}
