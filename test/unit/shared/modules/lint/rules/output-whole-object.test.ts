import { ruleTable } from '../linting';

const resources = `resource "azurerm_lb" "one" {}
resource "azurerm_network_interface" "nic" { for_each = var.a }
resource "azurerm_virtual_machine" "vm" {
  for_each = var.a
  nic_id   = azurerm_network_interface.nic[each.key].id
}
`;
const outputs = (...values) => ({
  'resources.tf': resources,
  'main.tf': values.map((value, index) => `output "o${index + 1}" { value = ${value} }\n`).join(''),
});

ruleTable('output-whole-object', {
  'one property': {
    files: outputs('azurerm_lb.one.id'),
    found: ['1 The output o1 is one property of azurerm_lb.one. Output the whole resource, so'],
  },
  'one property, however it is picked': {
    files: outputs(
      '"${azurerm_lb.one.ip[0].address}"',
      'try(azurerm_network_interface.nic["a"].id, null)',
      '{ for key, nic in azurerm_network_interface.nic : key => nic.id }',
      'one(azurerm_lb.one[*]).id',
    ),
    found: ['1 ', '2 ', '3 ', '4 '],
  },
  'beside a whole that is not sensitive': {
    files: outputs('azurerm_lb.one', 'azurerm_lb.one.id'),
    found: [
      '2 The output o2 is one property of azurerm_lb.one. Remove it, because callers can read it from the output o1.',
    ],
  },
  'beside a whole that is sensitive': {
    files: {
      ...outputs('azurerm_lb.one.id'),
      'more.tf': 'output "lb" {\n  value     = azurerm_lb.one\n  sensitive = true\n}\n',
    },
  },
  'resources that belong together, apart': {
    files: outputs('azurerm_network_interface.nic', 'azurerm_virtual_machine.vm'),
    found: [
      '2 Each azurerm_virtual_machine.vm belongs with one azurerm_network_interface.nic. Output them together, as one map.',
    ],
  },
  'resources that belong together, as one map': {
    files: outputs(
      '{ for key, vm in azurerm_virtual_machine.vm : key => { id = vm.id, nic = azurerm_network_interface.nic[key].id } }',
    ),
  },
  'wholes and instances': { files: outputs('azurerm_lb.one', 'azurerm_network_interface.nic["a"]') },
  'computed values': { files: outputs('"https://${azurerm_lb.one.name}"', 'local.a', 'var.a') },
  'a data source or a random value': {
    files:
      'data "a_b" "c" {}\nresource "random_id" "a" {}\noutput "a" { value = data.a_b.c.id }\noutput "b" { value = random_id.a.hex }\n',
  },
  'a deployment': {
    name: 'prod',
    files: { ...outputs('azurerm_lb.one.id'), 'providers.tf': 'provider "azurerm" {}\n' },
  },
});
