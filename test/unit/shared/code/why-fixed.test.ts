import { describe, expect, it } from 'vitest';
import { whyNotEditable } from '../../../../shared/code/write/editable';
import { codeIn } from '../../../support/code';

const type = 'Microsoft.Maintenance/maintenanceConfigurations';
const body = (duration) => ({
  properties: {
    maintenanceScope: 'InGuestPatch',
    maintenanceWindow: {
      startDateTime: '2027-02-01 22:00',
      timeZone: 'UTC',
      recurEvery: '1Week Monday',
      duration,
    },
  },
});
const window = { start_date_time: '2027-02-01 22:00', time_zone: 'UTC', recur_every: '1Week Monday' };
const values = `
  variable "given" { default = "02:00" }
  variable "missing" { type = string }
  locals {
    hours   = "02"
    sum     = 1 + 1
    minutes = 15 * 2
  }`;
const block = (duration) => `resource "azurerm_maintenance_configuration" "a" {
  name  = "mc"
  scope = "InGuestPatch"
  window {
    ${Object.entries({ ...window, duration })
      .map(([key, value]) => `${key} = "${value}"`)
      .join('\n')}
  }
}`;
const heredoc = (json) => `<<-E\n${JSON.stringify(json, null, 2)}\nE`;
const template = (duration, more = {}) => ({
  $schema: 'https://schema.management.azure.com/schemas/2019-04-01/deploymentTemplate.json#',
  parameters: {
    given: { type: 'string', defaultValue: '02:00', allowedValues: ['02:00', '03:00'] },
    missing: { type: 'string' },
  },
  variables: { hours: '02' },
  resources: [{ type, apiVersion: '2023-04-01', name: 'mc', ...body(duration) }],
  ...more,
});
const reasonIn = (files) => whyNotEditable(codeIn(files).schedules[0], ['durationMinutes'])?.reason ?? 'open';

describe.each(
  Object.entries({
    Terraform: (duration) => ({ 'main.tf': block(duration) }),
    '.tf.json': (duration) => ({
      'main.tf.json': JSON.stringify({
        resource: {
          azurerm_maintenance_configuration: {
            a: { name: 'mc', scope: 'InGuestPatch', window: [{ ...window, duration }] },
          },
        },
      }),
    }),
    azapi: (duration) => ({
      'main.tf': `resource "azapi_resource" "a" {\ntype = "${type}@2023-04-01"\nname = "mc"\nbody = ${heredoc(body(duration))}\n}`,
    }),
    'a template in Terraform': (duration) => ({
      'main.tf': `resource "azurerm_resource_group_template_deployment" "a" {\nname = "d"\ntemplate_content = ${heredoc(template(duration))}\n}`,
    }),
  }),
)('in %s', (_, filesWith) => {
  it.each([
    ['02:00', /open/],
    ['${var.given}', /open/],
    ['${local.hours}:${local.minutes}', /open/],
    ['0${local.sum}:${local.minutes}', /is computed/],
    ['${local.sum}:${local.minutes}', /is computed/],
    ['${var.missing}', /not known/],
  ])('a duration of %s', (duration, reason) => {
    expect(reasonIn({ ...filesWith(duration), 'values.tf': values })).toMatch(reason);
  });
});

describe('in a template', () => {
  it.each([
    ['02:00', /open/],
    // Only two values are allowed, and that is enough for the field to be open.
    ["[parameters('given')]", /open/],
    ["[concat(variables('hours'), ':', add(15, 15))]", /open/],
    ["[concat(add(1, 1), ':', add(15, 15))]", /add\(\)/],
    ["[parameters('missing')]", /Give it one in a parameter file/],
  ])('a duration of %s', (duration, reason) => {
    expect(reasonIn({ 'main.json': JSON.stringify(template(duration)) })).toMatch(reason);
  });

  it('that Bicep built, nothing is open', () => {
    const built = template('02:00', { metadata: { _generator: { name: 'bicep' } } });
    expect(reasonIn({ 'main.json': JSON.stringify(built) })).toMatch(/built from Bicep/);
  });
});
