import { placeIn } from '../../../evaluate/arm/assign';
import { TemplateBudget } from '../../../evaluate/arm/budget';
import {
  child,
  entriesOf,
  fixed,
  isItems,
  itemsOf,
  Members,
  objectOf,
  textAt,
  unknownAt,
  type Content,
  type NamedValue,
  type TemplateValue,
} from '../../../evaluate/arm/value';
import type { JsonPath } from '../../../support/json';
import { refuse, refusedAt } from '../../../support/user-error';
import type { ResourceInstance, Wants } from '../../resource-instance';
import { Addresses } from './addresses';

const snapshot =
  'This file is a snapshot saved from Azure, so a change to it would change nothing there. Import it into a project instead.';

const topKeys =
  /^(id|name|type|location|tags|etag|kind|systemData|resourceGroup|subscriptionId|tenantId|apiVersion)$/i;
const windowKeys = /^(startDateTime|expirationDateTime|duration|timeZone|recurEvery)$/i;

/** The resources of a file: one, a list, or a list under `value` (REST) or `data` (Resource Graph). */
function resourcesOf(file: TemplateValue): readonly TemplateValue[] {
  const list = [file, child(file, 'value'), child(file, 'data')].find(
    (each) => each && isItems(each.content()),
  );
  return list ? itemsOf(list) : [file];
}

/** Lists and some services leave the type out, and a child's name never has its parents'. The ID has both. */
function identityOf(resource: TemplateValue): { type: string; name: string } | undefined {
  const [namespace, ...segments] =
    /^\/.*\/providers\/(.+)$/i.exec(textAt(resource, 'id') ?? '')?.[1]?.split('/') ?? [];
  const level = (parity: number): string => segments.filter((_, index) => index % 2 === parity).join('/');
  if (namespace && segments.length > 0 && segments.length % 2 === 0)
    return { type: `${namespace}/${level(0)}`, name: level(1) };
  const [type, name] = [textAt(resource, 'type'), textAt(resource, 'name')];
  return type === undefined || name === undefined ? undefined : { type, name };
}

/** Undoes what `az` does to a resource. Each value keeps its place in the file. */
function restShape(resource: TemplateValue, type: string): NamedValue[] {
  const made = (content: Content, near = resource): TemplateValue => fixed(content, near.place(), snapshot);
  const all = entriesOf(resource);
  const top = all.filter(([key]) => topKeys.test(key));
  const wrapped = child(resource, 'properties');
  let properties = wrapped ? entriesOf(wrapped) : all.filter(([key]) => !topKeys.test(key));
  if (wrapped?.content() === null || properties.length === 0) {
    const reason = 'This list of resources leaves out their settings. Save each one with `show`.';
    return [...top, ['properties', made(unknownAt(resource.place(), reason))]];
  }
  const flat = new Members(properties);

  if (/\/maintenanceConfigurations$/i.test(type) && !flat.get('maintenanceWindow')) {
    const window = made(new Members(properties.filter(([key]) => windowKeys.test(key))));
    properties = [...properties.filter(([key]) => !windowKeys.test(key)), ['maintenanceWindow', window]];
  }
  if (/\/softwareUpdateConfigurations$/i.test(type)) {
    const update = flat.get('updateConfiguration');
    const duration = child(update, 'duration');
    // The command line prints a duration as Python does.
    const [, hours, minutes] = /^(\d+):(\d\d):00$/.exec(textAt(duration) ?? '') ?? [];
    if (hours) {
      const iso: NamedValue = ['duration', made(`PT${hours}H${Number(minutes)}M`, duration)];
      properties.push(['updateConfiguration', made(new Members([...entriesOf(update), iso]), update)]);
    }
    const reason = 'A list of update configurations leaves out their schedules. Save each one with `show`.';
    if (!flat.get('scheduleInfo'))
      properties.push(['scheduleInfo', made(unknownAt(resource.place(), reason))]);
  }
  return [...top, ['properties', made(new Members(properties), wrapped)]];
}

/** The wanted resources in JSON that was saved from the `az` command line, the portal or Resource Graph. */
export function savedResources(file: TemplateValue, wants: Wants): ResourceInstance[] {
  const addresses = new Addresses();
  return resourcesOf(file).flatMap((resource): ResourceInstance[] => {
    const identity = identityOf(resource);
    if (!identity || !wants('arm', identity.type)) return [];
    const entries = restShape(resource, identity.type);
    const shaped = fixed(new Members(entries), resource.place(), snapshot);
    const refusal = (path: JsonPath) => (): never => refuse(placeIn(shaped, path), snapshot);
    return [
      {
        kind: 'arm',
        type: identity.type,
        address: addresses.claim(textAt(resource, 'id') ?? `${identity.type}/${identity.name}`),
        parent: null,
        body: { ...objectOf(entries, new TemplateBudget()), ...identity },
        doubt: null,
        ignoredChanges: [],
        placeOf: (path) => placeIn(shaped, path),
        assign: refusal,
        whyFixed: (path) => refusedAt(placeIn(shaped, path), snapshot),
        remove: () => refusal([]),
        duplicate: () => refusal([]),
      },
    ];
  });
}
