import { Unknown, type DatumObject } from '../../../evaluate/datum';
import { isDatumObject } from '../../../evaluate/datum-paths';
import { flatText, gapMark } from '../../../evaluate/terraform/text';
import { stringValue } from '../../../evaluate/terraform/value';
import type { Value } from '../../../evaluate/terraform/value-model';
import { isList, type JsonPath } from '../../../support/json';
import type { ResourceInstance } from '../../resource-instance';
import { opened } from '../../write/terraform/trace';
import type { BlockBody, Settle } from './body';
import { blameOf, datumOf, otherCause } from './unknowns';

/** Where Azure has something outside the body, and the argument that gives it. */
const outerArguments = new Map(
  Object.entries({ name: 'name', location: 'location', tags: 'tags', parentId: 'parent_id' }),
);

/** `type@version`. Undefined unless the type is known; the version need not be. */
export function armTypeOf(written: Value | undefined): string | undefined {
  const [type] = written?.type.kind === 'string' ? flatText(written).split('@') : [];
  return type && !type.includes(gapMark) ? type : undefined;
}

function contentOf(resource: ResourceInstance, body: BlockBody): DatumObject {
  const written = body.value('body');
  if (!written || written.kind === 'null') return {};
  const value = opened(written);
  const place = resource.placeOf(['body']);
  if ('entries' in value)
    return Object.fromEntries(Array.from(value.entries, ([key, part]) => [key, datumOf(part, place)]));
  const {
    reason,
    place: at,
    cause,
  } = value.kind === 'unknown'
    ? blameOf(value, place)
    : new Unknown('The body is not a JSON object.', place, otherCause);
  return { properties: new Unknown(reason, at, cause) };
}

/** An azapi resource as Azure gets it. */
export function asArm(
  resource: ResourceInstance,
  body: BlockBody,
  type: string,
  settle: Settle,
): ResourceInstance {
  const settled = settle(() => contentOf(resource, body));
  const content = isDatumObject(settled) ? settled : {};
  const outer = [...outerArguments].filter(
    ([key, argument]) => (resource.body[argument] ?? null) !== null || !(key in content),
  );
  const argumentFor = new Map([...outer, ['apiVersion', 'type']]);
  const routed = (path: JsonPath): JsonPath => {
    const argument = argumentFor.get(String(path[0]));
    return path.length === 0 ? path : argument ? [argument, ...path.slice(1)] : ['body', ...path];
  };
  const version = flatText(body.value('type') ?? stringValue('')).slice(type.length + 1);
  const ignoredInBody = resource.body['ignore_body_changes'];
  return {
    ...resource,
    kind: 'arm',
    type,
    body: {
      ...content,
      ...Object.fromEntries(
        outer.flatMap(([key, argument]) =>
          argument in resource.body ? [[key, resource.body[argument] ?? null]] : [],
        ),
      ),
      apiVersion: version.includes(gapMark) ? (resource.body['type'] ?? null) : version,
    },
    ignoredChanges: [
      ...resource.ignoredChanges,
      ...(isList(ignoredInBody) ? ignoredInBody : []).flatMap((path) =>
        typeof path === 'string' ? [`body.${path}`] : [],
      ),
    ],
    placeOf: (path) => resource.placeOf(routed(path)),
    whyFixed: (path) => resource.whyFixed(routed(path)),
    assign: (path, value) =>
      resource.assign(
        routed(path),
        path[0] === 'apiVersion' && typeof value === 'string' ? `${type}@${value}` : value,
      ),
  };
}
