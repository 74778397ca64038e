import { isSet, masked } from '../../../evaluate/datum-paths';
import { regionName } from '../../../schedule/azure-names';
import { isKnown, knownValues, type Field } from '../../../schedule/field';
import { machineName } from '../../../schedule/fields/items';
import type { Machine, Schedule } from '../../../schedule/model';
import type { JsonPath } from '../../../support/json';
import { sameIgnoringCase } from '../../../support/spelling';
import { assignmentLayoutOf } from '../../dialects/targets';
import { whereaboutsOf } from '../../read/whereabouts';
import { attachedAs, attachedBody, copyOf, instanceKeyOf } from '../attached';
import { freeLabel, setReference } from '../blocks';
import { itemsAt } from '../collections';
import { EditedBody, type EditedSchedule } from '../revision';
import { addMachineInTemplate, isInTemplate } from '../template-assignments';
import { addMachineInTerraform, noArcMachine } from '../terraform-assignments';

const nameOf = (field: Field<Machine>): string =>
  isKnown(field) ? machineName(field.value) : field.state === 'invalid' ? field.text : '';
const shortNameOf = (machine: Machine): string => (machine.by === 'id' ? machine.name : machine.key);

function writeId(body: EditedBody, path: JsonPath, machine: Machine): void {
  if (machine.by === 'expression') setReference(body, path, machine.expression);
  else if (masked(body.get(path)).toLowerCase() !== machineName(machine)) body.set(path, machine.id);
}

function requireVirtualMachine(body: EditedBody, { type }: Machine): void {
  if (type === 'arc' && body.resource.kind === 'terraform') throw body.refusal([], noArcMachine);
}

function writeLocation(assignment: EditedBody, { location }: Machine): void {
  if (location && regionName(masked(assignment.get(['location']))) !== location)
    assignment.set(['location'], location);
}

/** Azure refuses a template's assignment for a machine outside the group that the template is deployed to. */
function requireSameGroup(assignment: EditedBody, machine: Machine): void {
  const { parent } = assignment.resource;
  if (parent?.kind !== 'arm' || machine.by !== 'id') return;
  const { subscriptionId = machine.subscription, resourceGroup = machine.resourceGroup } =
    whereaboutsOf(parent);
  if (
    !sameIgnoringCase(
      `${subscriptionId}/${resourceGroup}`,
      `${machine.subscription}/${machine.resourceGroup}`,
    )
  )
    throw assignment.refusal(
      [],
      `This is deployed to ${resourceGroup}, and ${machine.name} is in another group.`,
    );
}

function writeAssignment(assignment: EditedBody, machine: Machine): void {
  requireVirtualMachine(assignment, machine);
  for (const path of assignmentLayoutOf(assignment.resource).machine)
    if (isSet(assignment.get(path))) writeId(assignment, path, machine);
  writeLocation(assignment, machine);
  // Checked last, because the deployment may take its group from the ID.
  requireSameGroup(assignment, machine);
}

function addAssignment(subject: EditedSchedule, machine: Machine): void {
  const { revision, current } = subject;
  const label = `${current.schedule.name}_${shortNameOf(machine)}`;
  const asResource = (): void => {
    if (isInTemplate(current)) return addMachineInTemplate(subject, machine);
    addMachineInTerraform(subject, machine, label);
  };
  const sibling = attachedAs(current, 'machines').at(-1);
  if (!sibling) return asResource();
  const key = instanceKeyOf(sibling);
  const loops = sibling.address.endsWith(']');
  const newKey = key?.startsWith('/') && machine.by === 'id' ? machine.id : shortNameOf(machine);
  const asCopy = (name: string) => (): void => {
    writeAssignment(EditedBody.at(revision, copyOf(revision, sibling, name)), machine);
    if (attachedAs(subject.current, 'machines').length <= attachedAs(current, 'machines').length)
      throw subject.body.refusal(
        [],
        'A copy of its assignment would belong to another schedule. Add it in the code.',
      );
  };
  const inLoop = asCopy(newKey);
  const alone = asCopy(freeLabel(revision, label));
  // A sibling's own block may hold computed values, which a new block does without.
  revision.firstOf(loops ? [inLoop, asResource] : [alone, inLoop, asResource]);
}

/** Where a schedule keeps its machines: in a list of its own, or in an assignment each. */
interface Keeper {
  readonly add: (machine: Machine) => void;
  readonly replace: (index: number, machine: Machine) => void;
  readonly remove: (index: number) => void;
}

function keeperOf(subject: EditedSchedule): Keeper {
  const { body, layout, revision } = subject;
  if (layout.family === 'maintenance')
    return {
      add: (machine) => addAssignment(subject, machine),
      replace: (index, machine) => writeAssignment(attachedBody(subject, 'machines', index), machine),
      remove: (index) => revision.perform(attachedBody(subject, 'machines', index).resource.remove()),
    };
  const list = body.require(layout.patching?.machines ?? null, 'single machines');
  return {
    add: (machine) => writeId(body, [...list, itemsAt(body, list).length], machine),
    replace: (index, machine) => writeId(body, [...list, index], machine),
    remove: (index) => body.set([...list, index], undefined),
  };
}

export function writeMachines(subject: EditedSchedule, wanted: Schedule): void {
  const names = (): string[] => subject.current.schedule.machines.map(nameOf);
  const [old, wantedNames] = [names(), new Set(wanted.machines.map(nameOf))];
  const machines = knownValues(wanted.machines);
  const missing = machines.filter((machine) => !old.includes(machineName(machine)));
  const surplus = old.filter((name) => !wantedNames.has(name));
  for (const machine of missing) {
    const keeper = keeperOf(subject);
    const gone = surplus[0];
    // Where the old one is computed, the new one is added beside it instead.
    const isReplaced =
      gone !== undefined && !subject.revision.attempt(() => keeper.replace(names().indexOf(gone), machine));
    if (isReplaced) surplus.shift();
    else keeper.add(machine);
  }
  for (const name of surplus) keeperOf(subject).remove(names().indexOf(name));
  if (subject.layout.family !== 'maintenance') return;
  for (const machine of machines) {
    const index = names().indexOf(machineName(machine));
    if (index >= 0) writeLocation(attachedBody(subject, 'machines', index), machine);
  }
}
