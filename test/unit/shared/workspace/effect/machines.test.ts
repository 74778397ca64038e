import { describe, expect, it } from 'vitest';
import { plainText } from '../../../../../shared/workspace/effect/words';
import { fleet, inCode, inProject, reported, sentences } from '../../../../support/effect';
import { automation, schedule, vmId } from '../../../../support/projects';
import { scoped } from '../../../../support/scoped';

const machines = fleet('dev-1', 'prod-1', 'prod-2', 'prod-lin');
const tagged = (ring, changes = {}) =>
  schedule({ name: ring, scopes: [{ name: 'own', tags: { ring: [ring] } }], ...changes });
const between = (before, after, list = machines) =>
  reported(inProject(before, {}, list), inProject(after, {}, list));
const rows = ({ settings }) =>
  settings.map(({ label, before, after }) => [label, plainText(before), plainText(after)]);
const actions = ({ schedules }) =>
  schedules.flatMap(({ resources }) => resources.map(({ action, type, cause }) => [action, type, cause]));

describe('the machines of a change', () => {
  it('lead the report when the dev schedule is pointed at production', () => {
    const pointed = tagged('dev', { scopes: [{ name: 'own', tags: { ring: ['prod'] } }], reboot: 'Always' });
    const report = between([tagged('a', { durationMinutes: 100 }), tagged('dev')], [tagged('a'), pointed]);
    const [first] = report.schedules;
    expect([report.differs, plainText(first.name)]).toEqual([true, 'dev']);
    expect(sentences(report.alarms)).toEqual(['This leaves 1 machine with no schedule: dev-1.']);
    expect([first.machines.gained.names, first.machines.lost.names]).toEqual([
      ['prod-1', 'prod-2', 'prod-lin'],
      ['dev-1'],
    ]);
    expect(rows(first)).toContainEqual(['Reboot setting', 'IfRequired', 'Always']);
  });

  it('are not left without a schedule when another takes them in', () => {
    const both = tagged('prod', { scopes: [{ name: 'own', tags: { ring: ['prod', 'dev'] } }] });
    expect(between([tagged('dev'), tagged('prod')], [both]).alarms).toEqual([]);
  });

  it('follow the systems that have updates', () => {
    const [{ machines: changed }] = between([tagged('prod')], [tagged('prod', { windows: {} })]).schedules;
    expect([changed.lost.names, changed.gained.count]).toEqual([['prod-lin'], 0]);
  });

  it('are unknown without a list, and the wider scope is still named', () => {
    const [wider] = between(
      [tagged('prod')],
      [tagged('prod', { scopes: [{ name: 'own', locations: ['westeurope'] }] })],
      null,
    ).schedules;
    expect(wider.scopes).toEqual({ widened: ['own'], narrowed: ['own'] });
    expect(sentences(wider.consequences)).toContain(
      'There is no machine list, so it is unknown which machines those are.',
    );
  });

  it('are not called lost when their scope can no longer be worked out', () => {
    const hidden = `variable "ring" {}\n${scoped('prod', { ring: 'var.ring' })}`;
    const report = reported(
      inCode({ 'main.tf': scoped('prod') }, machines),
      inCode({ 'main.tf': hidden }, machines),
    );
    expect(report).toMatchObject({ differs: true, unscheduled: { surely: { count: 0 } } });
    expect(report.schedules).toMatchObject([{ scopes: { narrowed: [] }, machines: { lost: { count: 0 } } }]);
  });

  it('stay the same when one scope is cut in two', () => {
    const scopes = (...rings) => rings.map((ring) => ({ name: ring.join('-'), tags: { ring } }));
    const [cut] = between(
      [tagged('prod', { scopes: scopes(['a', 'b']) })],
      [tagged('prod', { scopes: scopes(['a'], ['b']) })],
      null,
    ).schedules;
    expect(cut.scopes).toEqual({ widened: [], narrowed: [] });
  });

  it('include one that is only named', () => {
    const report = between(
      [schedule({ machines: [vmId('a'), vmId('b')] })],
      [schedule({ machines: [vmId('a')] })],
      null,
    );
    expect(sentences(report.alarms)).toEqual(['This leaves 1 machine with no schedule: b.']);
    expect(actions(report)).toEqual([['destroyed', 'assignment', undefined]]);
  });
});

describe('the resources of a change', () => {
  const code = (label, values, more = '') =>
    inCode({ 'main.tf': scoped(label, { name: '"mc"', ...values }) + more });
  const moved = (type) => `moved {\n  from = ${type}.a\n  to = ${type}.b\n}\n`;

  it('are updated in place for a setting', () => {
    expect(actions(reported(code('a'), code('a', { reboot: '"Never"' })))).toEqual([]);
  });

  it('are replaced for another region', () => {
    expect(actions(reported(code('a'), code('a', { location: '"uksouth"' })))).toEqual([
      ['replaced', 'update-manager', 'location'],
      ['replaced', 'scope', 'schedule'],
    ]);
  });

  it('are replaced for another address, unless moved blocks say so', () => {
    const blocks =
      moved('azurerm_maintenance_configuration') + moved('azurerm_maintenance_assignment_dynamic_scope');
    expect(actions(reported(code('a'), code('b', { ring: '"a"' })))[0]).toEqual([
      'replaced',
      'update-manager',
      'address',
    ]);
    expect(reported(code('a'), code('b', { ring: '"a"' }, blocks)).differs).toBe(false);
  });

  it('stay behind when a template no longer has them', () => {
    const arm = { export: { format: 'arm' } };
    expect(actions(reported(inProject([schedule()], arm), inProject([], arm)))).toEqual([
      ['left', 'update-manager', undefined],
    ]);
  });

  it("include the link when a runbook's parameter changes", () => {
    const job = (size) => automation({ runbook: { name: 'Resize', parameters: { size } } });
    const report = between([job('small')], [job('large')]);
    expect(report.differs).toBe(true);
    expect(actions(report).map(([action, type]) => `${action} ${type}`)).toContain('replaced link');
  });

  it('go with the last call of their module, which is no new root', () => {
    const window = { 'window/main.tf': scoped('a') };
    const call = 'module "window" {\n  source = "./window"\n}\n';
    const report = reported(
      inCode({ ...window, 'main.tf': call }),
      inCode({ ...window, 'main.tf': 'locals {}\n' }),
    );
    expect(report.schedules.map(({ status }) => status)).toEqual(['removed']);
  });
});

describe('a change of the code around the fields', () => {
  const assigned = (id) =>
    `${scoped('a')}resource "azurerm_maintenance_assignment_virtual_machine" "a" {
  location                     = "westeurope"
  maintenance_configuration_id = azurerm_maintenance_configuration.a.id
  virtual_machine_id           = ${id}.id
}
`;
  const found = `${assigned('data.azurerm_virtual_machine.a')}data "azurerm_virtual_machine" "a" {\n  name = "vm-1"\n}\n`;
  const created = `${assigned('azurerm_windows_virtual_machine.a')}resource "azurerm_windows_virtual_machine" "a" {
  name       = "vm-1"
  patch_mode = "AutomaticByPlatform"
  bypass_platform_safety_checks_on_user_schedule_enabled = true
}
`;
  const inProvider = `variable "sub" {
  sensitive = true
  default   = "first"
}
provider "azurerm" {
  subscription_id = var.sub
}
${scoped('a')}`;
  const withEvents = `${scoped('a')}resource "azurerm_eventgrid_system_topic" "a" {
  source_resource_id = azurerm_maintenance_configuration.a.id
}
resource "azurerm_eventgrid_system_topic_event_subscription" "a" {
  included_event_types = ["Microsoft.Maintenance.PreMaintenanceEvent"]
}
`;

  it.each([
    [
      scoped('a').replace('window {', 'visibility = "Custom"\n  window {'),
      'Custom',
      'Public',
      'visibility changes from Custom to Public.',
    ],
    [found, 'vm-1', 'vm-2', 'The assignment of data.azurerm_virtual_machine.a is destroyed.'],
    [created, 'vm-1', 'vm-2', 'The assignment of azurerm_windows_virtual_machine.a is destroyed.'],
    [created, 'AutomaticByPlatform', 'Manual', 'This leaves 1 machine with no schedule: vm-1.'],
    [inProvider, 'first', 'second', 'The secret var.sub has another value.'],
    [
      withEvents,
      'PreM',
      'PostM',
      'azurerm_eventgrid_system_topic_event_subscription.a changes. It carries pre or post events.',
    ],
  ])('is reported, in case %#', (code, from, to, sentence) => {
    const before = inCode({ 'main.tf': code });
    const { differs, alarms, schedules } = reported(before, inCode({ 'main.tf': code.replace(from, to) }));
    expect(sentences([...alarms, ...schedules.flatMap(({ consequences }) => consequences)])).toContain(
      sentence,
    );
    expect(differs).toBe(true);
    expect(reported(before, inCode({ 'main.tf': `# A comment.\n${code}` })).differs).toBe(false);
  });
});
