import { maintenanceApiVersion, scopeFilter } from '../../schedule/arm-assignments';
import { resourceTypesOf } from '../../schedule/azure-values';
import type { Machine, Scope } from '../../schedule/model';
import { attributes, block, code, comment, ref, unlessEmpty, type ValueNode } from '../../syntax/hcl/nodes';
import { addResource, takesAzapi } from './new-resource';
import type { EditedSchedule } from './revision';
import { idExpressionOf } from './schedule-id';

// A new assignment for a schedule in Terraform.

const type = `Microsoft.Maintenance/configurationAssignments@${maintenanceApiVersion}`;

function locationOf({ current: { resource, azure }, body }: EditedSchedule, machine: Machine): ValueNode {
  const isAtHand = !resource.parent && resource.kind !== 'module';
  const location = machine.location ?? (isAtHand ? code(`${resource.address}.location`) : azure.location);
  if (location === undefined)
    throw body.refusal(
      [],
      "An assignment needs the machine's region, and that of the schedule is not known. Give the machine a location.",
    );
  return location;
}

export function addMachineInTerraform(subject: EditedSchedule, machine: Machine, label: string): void {
  const isAzapi = takesAzapi(subject);
  if (machine.type === 'arc' && !isAzapi) throw subject.body.refusal([], noArcMachine);
  const [location, id] = [locationOf(subject, machine), idExpressionOf(subject)];
  const machineId = machine.by === 'id' ? machine.id : ref(machine.expression);
  if (!isAzapi)
    return addResource(subject, 'azurerm_maintenance_assignment_virtual_machine', label, [
      attributes({ location, maintenance_configuration_id: code(id), virtual_machine_id: machineId }),
    ]);
  addResource(subject, 'azapi_resource', label, [
    attributes({ type, name: code(`basename(${id})`), parent_id: machineId, location, ignore_casing: true }),
    attributes({ body: { properties: { maintenanceConfigurationId: code(id), resourceId: machineId } } }),
    comment('Azure answers without the region.'),
    block('lifecycle', [], attributes({ ignore_changes: [ref('location')] })),
  ]);
}

export const noArcMachine = 'azurerm cannot assign an Arc machine. Use a dynamic scope, or azapi.';

export function addScopeInTerraform(subject: EditedSchedule, scope: Scope, name: string): void {
  const id = idExpressionOf(subject);
  if (takesAzapi(subject))
    return addResource(subject, 'azapi_resource', name, [
      attributes({
        type,
        name,
        parent_id: code(`"/subscriptions/\${split("/", ${id})[2]}"`),
        ignore_casing: true,
      }),
      attributes({
        body: { properties: { maintenanceConfigurationId: code(id), filter: scopeFilter(scope) } },
      }),
    ]);
  addResource(subject, 'azurerm_maintenance_assignment_dynamic_scope', name, [
    attributes({ name, maintenance_configuration_id: code(id) }),
    block(
      'filter',
      [],
      attributes({
        resource_types: resourceTypesOf(scope),
        resource_groups: unlessEmpty(scope.resourceGroups),
        locations: unlessEmpty(scope.locations),
        os_types: unlessEmpty(scope.osTypes),
        tag_filter: scope.tags.length > 0 ? scope.tagOperator : undefined,
      }),
      ...scope.tags.map(({ name: tag, values }) => block('tags', [], attributes({ tag, values }))),
    ),
  ]);
}
