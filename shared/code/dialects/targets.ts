import { Unknown } from '../../evaluate/datum';
import { isDatumObject, isSet, masked, unknownIn } from '../../evaluate/datum-paths';
import { readRunbook } from '../../project/read/actions';
import { readMachine } from '../../project/read/targets';
import type { ScopeEntry } from '../../project/schema';
import { invalid, isKnown, known, type Field } from '../../schedule/field';
import type { Machine, Runbook } from '../../schedule/model';
import type { OperatingSystem } from '../../schedule/services';
import type { JsonPath } from '../../support/json';
import type { CodeSchedule } from '../code-schedule';
import { groupNameOf, homeOf } from '../read/home';
import { whereaboutsOf } from '../read/whereabouts';
import type { ResourceInstance } from '../resource-instance';
import type { FieldReader } from './field-reader';
import { idPart, lastSegmentOf } from './ids';
import type { PatchingLayout } from './layouts';
import { readFilter, type ReadScope } from './scopes';
import {
  armAssignment,
  azurermAssignment,
  queryLayouts,
  runbookLayouts,
  type AssignmentLayout,
} from './target-layouts';

/** What a schedule acts on. */
export interface Targets {
  readonly machines: Field<Machine>[];
  readonly scopes: ReadScope[];
  readonly attached: CodeSchedule['attached'][number][];
}

/** Why a resource may be missing at one of its schedule's runs. */
export type DoubtAbout = (resource: ResourceInstance) => Unknown | null;

export const assignmentLayoutOf = ({ kind }: ResourceInstance): AssignmentLayout =>
  kind === 'terraform' ? azurermAssignment : armAssignment;

function readMachineAt(
  reader: FieldReader,
  path: JsonPath,
  index: number,
  location?: string,
): Field<Machine> {
  const field = ['machines', index];
  const id = reader.at(path);
  const origin = reader.origin(field, path);
  if (!(id instanceof Unknown)) {
    const machine = readMachine({ id: masked(id), location }, origin);
    // In a template, a machine of the same group goes by its type and name alone.
    return machine.state === 'invalid' && reader.resource.kind === 'arm' && /^Microsoft\./i.test(masked(id))
      ? reader.unsettled(
          field,
          path,
          `${masked(id)} is in the resource group that the template is deployed to.`,
        )
      : machine;
  }
  if (id.cause.kind !== 'reference' || id.parts) return reader.unknown(field, id);
  const { address, attribute } = id.cause;
  const expression = [address, attribute].filter(Boolean).join('.');
  const key = expression.replace(/\.id$/, '').replace(/\W+/g, '_').replace(/_$/, '');
  const machine = readMachine({ key, expression, location }, origin);
  return isKnown(machine) ? machine : reader.unknown(field, id);
}

function readAssignedMachine(reader: FieldReader, path: JsonPath, index: number): Field<Machine> {
  const field = readMachineAt(reader, path, index, reader.plain(['location']));
  const isForVms = reader.resource.type === 'azurerm_maintenance_assignment_virtual_machine';
  if (!isForVms || !isKnown(field) || field.value.type !== 'arc') return field;
  const [text, name] =
    field.value.by === 'id'
      ? [field.value.id, field.value.name]
      : [field.value.expression, field.value.expression];
  const reason = `${name} is an Arc machine, and ${reader.resource.type} takes only Azure VMs. Assign it with azapi_resource, or take it in with a dynamic scope.`;
  return invalid(text, field.origin, reason);
}

/** The machines and queries of a software update configuration. */
export function readOwnTargets(
  reader: FieldReader,
  layout: PatchingLayout,
  os: OperatingSystem | undefined,
): Targets {
  const base = { osTypes: os && [os], machineTypes: ['vm'], tagOperator: 'All' };
  // The community module's inputs are its one query.
  const isQuery = !layout.queries && isSet(reader.at(['scope']));
  const inQuery = queryLayouts[isQuery ? 'arm' : reader.resource.kind];
  const scopes: ReadScope[] = [];
  for (const path of isQuery ? [[]] : reader.itemsOf(layout.queries))
    scopes.push(...readFilter(reader, path, inQuery, base, scopes.length));
  const machines = reader.itemsOf(layout.machines).map((path, index) => readMachineAt(reader, path, index));
  return { machines, scopes, attached: [] };
}

/** The subscription of the provider alias or the deployment that takes an assignment away from its schedule's. */
function subscriptionAround({ kind, provider, parent }: ResourceInstance): string[] | undefined {
  const ofAlias = kind === 'terraform' && !provider?.isDefault ? provider?.subscriptionId : undefined;
  const id = ofAlias ?? (parent?.kind === 'arm' ? whereaboutsOf(parent).subscriptionId : undefined);
  return id ? [id] : undefined;
}

function surroundingsOf(reader: FieldReader, scheduleName: string): ScopeEntry {
  const written = lastSegmentOf(reader.plain(['name']) ?? '');
  const name = written.startsWith(`${scheduleName}-`) ? written.slice(scheduleName.length + 1) : written;
  const [subscription] = ['id', 'parentId'].flatMap((key) => idPart(reader.at([key]), 'subscriptions') ?? []);
  const group = groupNameOf(homeOf(reader.resource));
  return {
    name: name.slice(0, 80) || undefined,
    subscriptions: subscription ? [subscription] : subscriptionAround(reader.resource),
    resourceGroups: group ? [group] : undefined,
    tagOperator: reader.isAzurerm ? 'Any' : 'All',
  };
}

export function readAssignments(
  own: FieldReader,
  assignments: readonly ResourceInstance[],
  scheduleName: string,
  doubtAbout: DoubtAbout,
): Targets {
  const targets: Targets = { machines: [], scopes: [], attached: [] };
  const { machines, scopes, attached } = targets;
  for (const resource of assignments) {
    const reader = own.of(resource);
    const layout = assignmentLayoutOf(resource);
    const machine = layout.machine.find((path) => isSet(reader.at(path)));
    const isScope = reader.at(layout.filter) !== null || resource.type.endsWith('dynamic_scope');
    const field = isScope ? (['scopes', scopes.length] as const) : (['machines', machines.length] as const);
    attached.push({ resource, field });
    const doubt = doubtAbout(resource);
    if (isScope && doubt) scopes.push({ field: reader.unknown(field, doubt), entry: null });
    else if (isScope)
      scopes.push(
        ...readFilter(
          reader,
          layout.filter,
          layout.inFilter,
          surroundingsOf(reader, scheduleName),
          scopes.length,
        ),
      );
    else if (doubt) machines.push(reader.unknown(field, doubt));
    else if (!machine)
      machines.push(reader.unsettled(field, null, 'The assignment does not say which machine it is for.'));
    else machines.push(readAssignedMachine(reader, machine, machines.length));
  }
  return targets;
}

/** `reading` is of a job schedule, or of our own Wrapper. */
export function readRunbookLink(reader: FieldReader, doubtAbout: DoubtAbout): Field<Runbook | null> {
  const layout = runbookLayouts[reader.resource.kind];
  const origin = reader.origin(['runbook'], layout.name);
  if (reader.at(layout.name) === null) return known(null, origin);
  const written = reader.at(layout.parameters);
  const parameters = isDatumObject(written)
    ? Object.fromEntries(
        Object.keys(written).map((name) => [name, reader.referring([...layout.parameters, name])]),
      )
    : written;
  const unknown =
    unknownIn([reader.at(layout.name), parameters, reader.at(layout.runOn)]) ?? doubtAbout(reader.resource);
  if (unknown) return reader.unknown(['runbook'], unknown);
  const pairs = Object.entries(isDatumObject(parameters) ? parameters : {});
  const entry = {
    name: masked(reader.at(layout.name)),
    parameters: Object.fromEntries(
      pairs.map(([name, value]) => [name, typeof value === 'object' ? JSON.stringify(value) : value]),
    ),
    runOn: reader.plain(layout.runOn),
  };
  return readRunbook(entry, origin);
}
