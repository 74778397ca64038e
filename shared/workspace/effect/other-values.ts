import { layoutOf, type Layout } from '../../code/dialects/layouts';
import { Unknown, type Datum } from '../../evaluate/datum';
import { gap, isDatumList, isDatumObject, masked } from '../../evaluate/datum-paths';
import { soundsSecret } from '../../modules/lint/secret';
import { unique } from '../../support/collections';
import { formatPath, isList, isRecord, type JsonPath } from '../../support/json';
import { rememberingEach } from '../../support/remember';
import { listInWords } from '../../support/words';
import { isExported, type Compared } from './sides';
import { say, value, type Words } from './words';

// What a schedule's resource sets besides its fields, such as a pre task or the machines outside Azure.

const textOf = (path: JsonPath): string => formatPath(path).toLowerCase();

/** They say where or how it is deployed. The place is compared as a field. */
const notSent = [
  'id',
  'parentid',
  'type',
  'apiversion',
  'location',
  'resourcegroup',
  'subscriptionid',
  'dependson',
  'comments',
  'metadata',
  'copy',
  'condition',
  'resources',
  'resource_group_name',
  'automation_account_name',
  'automation_account_id',
  'timeouts',
  'depends_on',
  'enable_telemetry',
];

function pathsIn(part: unknown): JsonPath[] {
  if (isList(part)) return [part.filter((key) => typeof key === 'string' || typeof key === 'number')];
  return isRecord(part)
    ? Object.entries(part).flatMap(([key, inner]) => (key === 'block' ? [] : pathsIn(inner)))
    : [];
}

const pathsRead = rememberingEach((layout: Layout) => new Set([...notSent, ...pathsIn(layout).map(textOf)]));

function collect(
  datum: Datum,
  path: JsonPath,
  read: ReadonlySet<string>,
  found: Map<string, string>,
): Map<string, string> {
  if (datum === null || (path.length > 0 && read.has(textOf(path)))) return found;
  const isPlain = (each: Datum): boolean => typeof each !== 'object' || each instanceof Unknown;
  const items = isDatumList(datum) ? datum : [datum];
  if (items.every(isPlain)) {
    if (items.length > 0)
      found.set(formatPath(path), listInWords(items.map(masked).sort()).replaceAll(gap, '…'));
  } else {
    const members = isDatumObject(datum) ? Object.entries(datum) : items.entries();
    for (const [key, inner] of members) collect(inner, [...path, key], read, found);
  }
  return found;
}

/** Only code of one dialect spells these in one way, and an export sets none. */
export function compareOtherValues(before: Compared, after: Compared): Words[] {
  const [old, fresh] = [before.member.code, after.member.code];
  if (!old || !fresh || old.resource === fresh.resource) return [];
  if (old.dialect !== fresh.dialect || before.from !== after.from || [before, after].some(isExported))
    return [];
  const read = pathsRead(layoutOf(old.dialect, old.resource.type));
  const [were, are] = [
    collect(old.resource.body, [], read, new Map()),
    collect(fresh.resource.body, [], read, new Map()),
  ];
  return unique([...were.keys(), ...are.keys()])
    .filter((path) => were.get(path) !== are.get(path))
    .map((path) =>
      soundsSecret(path.split('.').at(-1) ?? '')
        ? say`${value(path)} changes.`
        : say`${value(path)} changes from ${value(were.get(path) ?? 'nothing')} to ${value(are.get(path) ?? 'nothing')}.`,
    );
}
