import { expect, it } from 'vitest';
import { vmId } from '../../../../support/projects';
import { rewritten } from '../../../../support/rewrite';

const configuration = {
  azurerm_maintenance_configuration: {
    this: {
      name: 'mc',
      scope: 'InGuestPatch',
      window: { start_date_time: '2027-06-01 22:00', time_zone: 'UTC', recur_every: '1Day' },
    },
  },
};
const assignment = (name) => ({
  maintenance_configuration_id: '${azurerm_maintenance_configuration.this.id}',
  virtual_machine_id: vmId(name),
});
const assignments = {
  azurerm_maintenance_assignment_virtual_machine: { a: assignment('a'), b: assignment('b') },
};
const other = { terraform_data: { bare: {} } };

// Terraform answers an empty group with "Missing block label".
it.each([
  [configuration, {}],
  [{ ...configuration, ...assignments, ...other }, { resource: other }],
  [[configuration, other], { resource: [other] }],
])('leaves no empty group when a schedule is removed (%#)', (resource, expected) => {
  const { after } = rewritten({ 'main.tf.json': JSON.stringify({ resource }, null, 2) }, { kind: 'remove' });
  expect(JSON.parse(after['main.tf.json'])).toEqual(expected);
});
