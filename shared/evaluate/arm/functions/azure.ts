import type { Place } from '../../../support/place';
import { Unknown } from '../../datum';
import { fail } from '../expression';
import { joinText, segmentsOf, type TextPart } from '../text';
import { Members, OpenMembers, unknownAt, type Content, type NamedValue } from '../value';
import type { FunctionCall, Functions } from './call';

/** The address that the template itself is deployed from. A link that starts with it leads to a file beside it. */
export class OwnAddress extends Unknown {}

export const leftToAzureAt = (place: Place, name: string): Unknown =>
  unknownAt(place, `${name}() gets its value from Azure, when the template is deployed.`);

export const leftToAzure = (call: FunctionCall, name = call.name): Unknown => leftToAzureAt(call.place, name);

/** Functions whose values are not in the files. `list…` functions are of this kind too. */
export const isLeftToAzure = (name: string): boolean =>
  /^(list.*|references|tenant|managementGroup|environment|deployer|providers|pickZones|resourceInfo|newGuid|guid|uniqueString)$/i.test(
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
  const names = segmentsOf(joined);
  if (names.length !== types.length) {
    call.each((index) => call.known(index));
    fail(`${call.name}() needs one name for each level of ${type}.`);
  }
  const path = types.flatMap((each, index) => [`/${each}/`, names[index] ?? '']);
  return { before: args.slice(0, at), path: [`/providers/${namespace}`, ...path] };
}

const subscriptionPath = (call: FunctionCall, id?: TextPart): TextPart =>
  joinText(['/subscriptions/', id ?? call.scope.target?.subscription ?? leftToAzure(call, 'subscription')]);
const groupPath = (call: FunctionCall, subscription?: TextPart, name?: TextPart): TextPart =>
  joinText([
    subscriptionPath(call, subscription),
    '/resourceGroups/',
    name ?? call.scope.target?.group ?? leftToAzure(call, 'resourceGroup'),
  ]);

/** An object of Azure's, of which some members are known, at least in part. */
function azureObject(
  call: FunctionCall,
  unknown: readonly string[],
  known: Readonly<Record<string, Content>>,
): Members {
  return new Members([
    ...unknown.map((name): NamedValue => [name, call.result(leftToAzure(call))]),
    ...Object.entries(known).map(([name, content]): NamedValue => [name, call.result(content)]),
  ]);
}

function deployment(call: FunctionCall): Members {
  const { reason, place, cause } = leftToAzure(call);
  const templateLink = azureObject(call, ['id', 'contentVersion'], {
    uri: new OwnAddress(reason, place, cause),
  });
  const properties = azureObject(call, ['template', 'parameters', 'mode'], { templateLink });
  return azureObject(call, ['name', 'location'], { properties });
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

/** Of a nested deployment, the outputs can be worked out from its template. */
function reference(call: FunctionCall): Content {
  const outputs = call.scope.outputsOf?.(call.part(0));
  if (outputs === undefined) return leftToAzure(call);
  const other = call.result(leftToAzure(call));
  const properties = new OpenMembers([['outputs', call.result(outputs)]], other);
  return call.args[2] ? new OpenMembers([['properties', call.result(properties)]], other) : properties;
}

/** Only Bicep gives this function and the next arguments, to name another subscription or group. */
function subscription(call: FunctionCall): Members {
  const id = call.args[0] ? call.part(0) : (call.scope.target?.subscription ?? leftToAzure(call));
  return azureObject(call, ['tenantId', 'displayName'], {
    subscriptionId: id,
    id: subscriptionPath(call, id),
  });
}

function resourceGroup(call: FunctionCall): Members {
  const given = call.each((index) => call.part(index));
  const name = given.at(-1) ?? call.scope.target?.group ?? leftToAzure(call);
  return azureObject(call, ['type', 'location', 'managedBy', 'tags', 'properties'], {
    name,
    id: groupPath(call, given.at(-2), name),
  });
}

export const azure: Functions = {
  deployment,
  uri,
  reference,
  subscription,
  resourceGroup,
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
