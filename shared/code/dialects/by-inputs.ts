import { Unknown, type Datum, type DatumObject } from '../../evaluate/datum';
import { datumAt, isDatumList, isDatumObject } from '../../evaluate/datum-paths';
import { formatPath, type JsonPath } from '../../support/json';
import { refuse, refusedAt } from '../../support/user-error';
import type { ResourceInstance } from '../resource-instance';

// A module that is not at hand may take a maintenance window under azurerm's own names. Its defaults stay unknown.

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

function scheduleAt(call: ResourceInstance, window: JsonPath): ResourceInstance {
  const reason = `The code of ${call.type} is not here, and its inputs do not settle this.`;
  const unknown = new Unknown(reason, call.placeOf(window), { kind: 'other' });
  const around = String(window.at(-1)).endsWith('window') ? window.slice(0, -1) : window;
  const routes = new Map([
    ['name', keyFitting(call.body, around, /^(maintenance_(config(uration)?_)?|schedule_)?name$/)],
    ...Object.entries(windowKeys).map(
      ([key, pattern]) => [`window[0].${key}`, keyFitting(call.body, window, pattern)] as const,
    ),
  ]);
  const routeOf = (path: JsonPath): JsonPath | undefined => routes.get(formatPath(path));
  const at = (...path: JsonPath): Datum | undefined =>
    routeOf(path) ? datumAt(call.body, routeOf(path) ?? null) : undefined;
  const fixed = (): never => refuse(unknown.place, reason);
  return {
    ...call,
    kind: 'terraform',
    type: 'azurerm_maintenance_configuration',
    address: formatPath([call.address, ...window]),
    body: {
      name: at('name') ?? unknown,
      scope: unknown,
      in_guest_user_patch_mode: unknown,
      install_patches: unknown,
      // A module with a default end would be of no use.
      window: [
        Object.fromEntries(
          Object.keys(windowKeys).map((key) => [
            key,
            at('window', 0, key) ?? (key === 'expiration_date_time' ? null : unknown),
          ]),
        ),
      ],
    },
    doubt:
      call.doubt ??
      new Unknown(
        `The code of ${call.type} is not here, so this is only what its inputs say.`,
        unknown.place,
        { kind: 'other' },
      ),
    placeOf: (path) => call.placeOf(routeOf(path) ?? window),
    assign: (path, value) => (routeOf(path) ? call.assign(routeOf(path) ?? [], value) : fixed),
    whyFixed: (path) =>
      routeOf(path) ? call.whyFixed(routeOf(path) ?? []) : refusedAt(unknown.place, reason),
    remove: () => fixed,
    duplicate: () => fixed,
  };
}

/** The maintenance configurations that a call's inputs describe. */
export function schedulesInInputs(call: ResourceInstance): ResourceInstance[] {
  return windowsIn(call.body, []).map((window) => scheduleAt(call, window));
}
