import { Unknown } from '../../datum';
import { fail } from '../expression';
import { fillGaps, joinText, unknownsOf, withGaps, type TextPart } from '../text';
import { Members, unknownAt, type NamedValue, type TemplateValue } from '../value';
import type { FunctionCall, Functions } from './call';

/** The address that the template itself is deployed from. A link that starts with it leads to a file beside it. */
export class OwnAddress extends Unknown {}

export const leftToAzure = (call: FunctionCall, name = call.name): Unknown =>
  unknownAt(call.place, `${name}() gets its value from Azure, when the template is deployed.`);

/** Functions whose values are not in the files. `list…` functions are of this kind too. */
export const isLeftToAzure = (name: string): boolean =>
  /^(list.*|references?|tenant|managementGroup|environment|deployer|providers|pickZones|resourceInfo|newGuid|guid|uniqueString)$/i.test(
    name,
  );

/** The arguments before the type, and the ID from `/providers` on. */
function splitAtType(call: FunctionCall, from = 0): { before: TextPart[]; path: TextPart[] } {
  const args = call.args.map((arg) => call.spell(arg)).slice(from);
  const at = args.findIndex((arg) => typeof arg === 'string' && /^[\w.]+\.\w+\/./.test(arg));
  const type = args[at];
  if (typeof type !== 'string') {
    call.each((index) => call.known(index));
    fail(`${call.name}() names no resource type.`);
  }
  const [namespace = '', ...types] = type.split('/').filter(Boolean);
  const joined = joinText(args.slice(at + 1).flatMap((name, index) => (index ? ['/', name] : [name])));
  const unknowns = unknownsOf(joined);
  const names = withGaps(joined)
    .split('/')
    .map((name) => fillGaps(name, unknowns));
  if (names.length !== types.length) {
    call.each((index) => call.known(index));
    fail(`${call.name}() needs one name for each level of ${type}.`);
  }
  const path = types.flatMap((each, index) => [`/${each}/`, names[index] ?? '']);
  return { before: args.slice(0, at), path: [`/providers/${namespace}`, ...path] };
}

const subscriptionPath = (call: FunctionCall, id?: TextPart): TextPart =>
  joinText(['/subscriptions/', id ?? leftToAzure(call, 'subscription')]);
const groupPath = (call: FunctionCall, subscription?: TextPart, name?: TextPart): TextPart =>
  joinText([
    subscriptionPath(call, subscription),
    '/resourceGroups/',
    name ?? leftToAzure(call, 'resourceGroup'),
  ]);

/** An object of Azure's, of which one member is known in part. */
function azureObject(
  call: FunctionCall,
  unknown: readonly string[],
  key: string,
  value: TemplateValue,
): Members {
  return new Members([
    ...unknown.map((name): NamedValue => [name, call.result(leftToAzure(call))]),
    [key, value],
  ]);
}

function deployment(call: FunctionCall): Members {
  const { reason, place, cause } = leftToAzure(call);
  const link = azureObject(
    call,
    ['id', 'contentVersion'],
    'uri',
    call.result(new OwnAddress(reason, place, cause)),
  );
  const properties = azureObject(call, ['template', 'parameters', 'mode'], 'templateLink', call.result(link));
  return azureObject(call, ['name', 'location'], 'properties', call.result(properties));
}

function uri(call: FunctionCall): TextPart {
  const base = call.part(0);
  if (base instanceof Unknown) return joinText([base, call.part(1)]);
  const folder = /^\w+:\/\/[^/]*$/.test(base) ? base : base.slice(0, base.lastIndexOf('/'));
  // Microsoft's documentation and its tools disagree on the rest.
  if (/^(\/|\.|\w+:)/.test(call.text(1)))
    call.misfit(1, 'a plain relative path for it to be worked out here');
  return `${folder}/${call.text(1)}`;
}

export const azure: Functions = {
  deployment,
  uri,
  subscription: (call) =>
    azureObject(
      call,
      ['subscriptionId', 'tenantId', 'displayName'],
      'id',
      call.result(subscriptionPath(call)),
    ),
  resourceGroup: (call) =>
    azureObject(
      call,
      ['name', 'type', 'location', 'managedBy', 'tags', 'properties'],
      'id',
      call.result(groupPath(call)),
    ),
  resourceId(call) {
    const { before, path } = splitAtType(call);
    return joinText([groupPath(call, before.at(-2), before.at(-1)), ...path]);
  },
  subscriptionResourceId(call) {
    const { before, path } = splitAtType(call);
    return joinText([subscriptionPath(call, before[0]), ...path]);
  },
  tenantResourceId: (call) => joinText(splitAtType(call).path),
  extensionResourceId: (call) => joinText([call.part(0), ...splitAtType(call, 1).path]),
};
