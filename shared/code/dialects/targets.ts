import { Unknown } from '../../evaluate/datum';
import { datumAt, isDatumObject, isSet, masked, unknownIn } from '../../evaluate/datum-paths';
import { readRunbook } from '../../project/read/actions';
import { readMachine } from '../../project/read/targets';
import type { ScopeEntry } from '../../project/schema';
import { isKnown, known, type Field } from '../../schedule/field';
import type { Machine, Runbook } from '../../schedule/model';
import { operatingSystems, type OperatingSystem } from '../../schedule/services';
import type { JsonPath } from '../../support/json';
import type { CodeSchedule } from '../code-schedule';
import { whereaboutsOf } from '../read/whereabouts';
import type { Found } from '../resource-instance';
import { idPart, lastSegmentOf } from './ids';
import type { PatchingLayout } from './layouts';
import type { Reading } from './reading';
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
export type DoubtAbout = (found: Found) => Unknown | null;

export const assignmentLayoutOf = ({ kind }: Found): AssignmentLayout =>
  kind === 'terraform' ? azurermAssignment : armAssignment;

function readMachineAt(reading: Reading, path: JsonPath, index: number, location?: string): Field<Machine> {
  const field = ['machines', index];
  const id = reading.at(path);
  const origin = reading.origin(field, path);
  if (!(id instanceof Unknown)) {
    const machine = readMachine({ id: masked(id), location }, origin);
    // In a template, a machine of the same group goes by its type and name alone.
    return machine.state === 'invalid' && reading.found.kind === 'arm' && /^Microsoft\./i.test(masked(id))
      ? reading.unsettled(
          field,
          path,
          `${masked(id)} is in the resource group that the template is deployed to.`,
        )
      : machine;
  }
  if (id.cause.kind !== 'reference' || id.parts) return reading.unknown(field, id);
  const { address, attribute } = id.cause;
  const expression = [address, attribute].filter(Boolean).join('.');
  const key = expression.replace(/\.id$/, '').replace(/\W+/g, '_').replace(/_$/, '');
  const machine = readMachine({ key, expression, location }, origin);
  return isKnown(machine) ? machine : reading.unknown(field, id);
}

/** The machines and queries of a software update configuration. */
export function readOwnTargets(
  reading: Reading,
  layout: PatchingLayout,
  os: OperatingSystem | undefined,
): Targets {
  const base = { osTypes: os && [os], tagOperator: 'All' };
  // The community module's inputs are its one query.
  const isQuery = !layout.queries && isSet(reading.at(['scope']));
  const inQuery = queryLayouts[isQuery ? 'arm' : reading.found.kind];
  const scopes: ReadScope[] = [];
  for (const path of isQuery ? [[]] : reading.itemsOf(layout.queries))
    scopes.push(...readFilter(reading, path, inQuery, base, scopes.length));
  const machines = reading.itemsOf(layout.machines).map((path, index) => readMachineAt(reading, path, index));
  return { machines, scopes, attached: [] };
}

/** The subscription of the provider alias or the deployment that takes an assignment away from its schedule's. */
function subscriptionAround({ kind, provider, parent }: Found): string[] | undefined {
  const ofAlias = kind === 'terraform' && !provider?.isDefault ? provider?.subscriptionId : undefined;
  const id = ofAlias ?? (parent?.kind === 'arm' ? whereaboutsOf(parent).subscriptionId : undefined);
  return id ? [id] : undefined;
}

function surroundingsOf(
  reading: Reading,
  { filter, inFilter, resourceTypes }: AssignmentLayout,
  scheduleName: string,
): ScopeEntry {
  const written = lastSegmentOf(reading.plain(['name']) ?? '');
  const name = written.startsWith(`${scheduleName}-`) ? written.slice(scheduleName.length + 1) : written;
  const part = (segment: string): string[] | undefined => {
    const names = ['id', 'parentId'].flatMap((key) => idPart(reading.at([key]), segment) ?? []);
    return names.length > 0 ? names.slice(0, 1) : undefined;
  };
  const types = reading.itemsOf([...filter, ...resourceTypes]).map((path) => reading.plain(path));
  if (types.length === 1 && types[0])
    reading.notes.extras.push(`The scope ${written} takes in only ${types[0]}.`);
  const others = [inFilter.resourceGroups, inFilter.locations, inFilter.tags];
  const isByTypeAlone = types.length > 0 && !others.some((path) => isSet(datumAt(reading.at(filter), path)));
  return {
    name: name.slice(0, 80) || undefined,
    subscriptions: part('subscriptions') ?? subscriptionAround(reading.found),
    resourceGroups: part('resourceGroups'),
    osTypes: isByTypeAlone ? [...operatingSystems] : undefined,
    tagOperator: reading.isAzurerm ? 'Any' : 'All',
  };
}

export function readAssignments(
  own: Reading,
  assignments: readonly Found[],
  scheduleName: string,
  doubtAbout: DoubtAbout,
): Targets {
  const targets: Targets = { machines: [], scopes: [], attached: [] };
  const { machines, scopes, attached } = targets;
  for (const found of assignments) {
    const reading = own.of(found);
    const layout = assignmentLayoutOf(found);
    const machine = layout.machine.find((path) => isSet(reading.at(path)));
    const isScope = reading.at(layout.filter) !== null || found.type.endsWith('dynamic_scope');
    const field = isScope ? (['scopes', scopes.length] as const) : (['machines', machines.length] as const);
    attached.push({ found, field });
    const doubt = doubtAbout(found);
    if (isScope && doubt) scopes.push({ field: reading.unknown(field, doubt), entry: null });
    else if (isScope)
      scopes.push(
        ...readFilter(
          reading,
          layout.filter,
          layout.inFilter,
          surroundingsOf(reading, layout, scheduleName),
          scopes.length,
        ),
      );
    else if (doubt) machines.push(reading.unknown(field, doubt));
    else if (!machine)
      machines.push(reading.unsettled(field, null, 'The assignment does not say which machine it is for.'));
    else machines.push(readMachineAt(reading, machine, machines.length, reading.plain(['location'])));
  }
  return targets;
}

/** `reading` is of a job schedule, or of our own Wrapper. */
export function readRunbookLink(reading: Reading, doubtAbout: DoubtAbout): Field<Runbook | null> {
  const layout = runbookLayouts[reading.found.kind];
  const origin = reading.origin(['runbook'], layout.name);
  if (reading.at(layout.name) === null) return known(null, origin);
  const parameters = reading.at(layout.parameters);
  const unknown =
    unknownIn([reading.at(layout.name), parameters, reading.at(layout.runOn)]) ?? doubtAbout(reading.found);
  if (unknown) return reading.unknown(['runbook'], unknown);
  const pairs = Object.entries(isDatumObject(parameters) ? parameters : {});
  const entry = {
    name: masked(reading.at(layout.name)),
    parameters: Object.fromEntries(
      pairs.map(([name, value]) => [name, typeof value === 'object' ? JSON.stringify(value) : value]),
    ),
    runOn: reading.plain(layout.runOn),
  };
  return readRunbook(entry, origin);
}
