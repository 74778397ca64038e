import { describe, expect, it } from 'vitest';
import { checkCodeSchedules } from '../../../../shared/checks/check';
import { armMaintenance, automationBlock, codeIn, shown, templateOf } from '../../../support/code';
import { readFiles } from '../../../support/folders';
import { now } from '../../../support/projects';
import { rewriteFor, rewritten } from '../../../support/rewrite';

const example = (name) => readFiles(`test/fixtures/reading/${name}`)['main.tf'];
const findingsIn = (files, code) =>
  checkCodeSchedules(codeIn(files), now).filter((finding) => finding.code === code);
const fixed = (files, code) => rewritten(files, rewriteFor(findingsIn(files, code)[0].fixes[0])).after;

describe('keys that a window does not have', () => {
  it('are named beside the rule that Azure refuses, and the fix takes their place', () => {
    const files = { 'main.tf': example('invented-window-keys') };
    const [{ message, fixes }] = findingsIn(files, 'recurrence-invalid');
    expect(message).toContain('no key dayOfWeek or weekOfMonth');
    expect(fixes.map(({ label }) => label)).toEqual(['Use Month First Monday']);
    const after = fixed(files, 'recurrence-invalid');
    expect(after['main.tf']).not.toMatch(/weekOfMonth|dayOfWeek/);
    expect(shown(after)).toMatchObject({ runs: ['2027-01-04T22:00:00+00:00', expect.any(String)] });
  });

  it.each([
    [{ recurEvery: 'Week', daysOfWeek: ['Monday', 'Thursday'] }, 'key-misspelt', 'Week Monday,Thursday'],
    [{ recurEvery: '2Months', dayOfMonth: 15 }, 'recurrence-invalid', '2Months day15'],
    [
      { recurEvery: 'Month', weekNumber: 2, weekday: 'Tuesday', offsetDays: 4 },
      'recurrence-invalid',
      'Month Second Tuesday Offset4',
    ],
    [{ recurEvery: 'Month', occurrence: -1, day: 'Sunday' }, 'recurrence-invalid', 'Month Last Sunday'],
  ])('%j gets %s, which offers %s', (window, code, rule) => {
    const after = fixed(templateOf([armMaintenance(window)]), code);
    const { maintenanceWindow } = JSON.parse(after['azuredeploy.json']).resources[0].properties;
    expect(maintenanceWindow).toEqual(armMaintenance({ recurEvery: rule }).properties.maintenanceWindow);
  });

  it('are named when they say nothing about days, and Azure’s own are not, in any letter case', () => {
    const { findings } = shown(templateOf([armMaintenance({ endTime: '04:00', ExpirationDateTime: '' })]));
    expect(findings).toMatchObject([
      {
        code: 'key-misspelt',
        message: 'A maintenance window has no key endTime. Remove that key.',
        fixes: [],
      },
    ]);
  });
});

it('refuses an Arc machine in the assignment that azurerm has for VMs', () => {
  const code = example('provider-would-refuse');
  expect(shown(code).findings).toMatchObject([
    { code: 'machine-invalid', message: expect.stringContaining('edge-1 is an Arc'), origin: { line: 23 } },
  ]);
  const byReference = code.replace(/"\/subscriptions.*"/, 'azurerm_arc_machine.edge.id');
  expect(shown(`${byReference}resource "azurerm_arc_machine" "edge" {}`).codes).toEqual(['machine-invalid']);
});

describe('capitals in the name of a runbook parameter', () => {
  const link = `resource "azurerm_automation_job_schedule" "this" {
    schedule_name = "job"
    runbook_name  = "Drain"
    parameters    = { Ring = "prod", size = "2" }
  }`;

  it.each([
    ['a link of its own', automationBlock() + link],
    ['a job_schedule block', example('inline-job-schedule').replace('{ ring', '{ Ring')],
  ])('are refused in %s, and an edit of the runbook lowers them', (_, code) => {
    expect(findingsIn(code, 'runbook-invalid')).toMatchObject([
      { severity: 'error', message: expect.stringContaining('"Ring" as "ring"') },
    ]);
    const { after } = rewritten({ 'main.tf': code }, 'runbook.runOn=workers');
    expect(findingsIn(after, 'runbook-invalid')).toEqual([]);
  });

  it('are taken by a template', () => {
    const type = 'Microsoft.Automation/automationAccounts';
    const times = { frequency: 'Day', interval: 1, startTime: '2027-02-01T02:00:00Z' };
    const properties = { schedule: { name: 'job' }, runbook: { name: 'Drain' }, parameters: { Ring: 'a' } };
    const { codes, entry } = shown(
      templateOf([
        { type: `${type}/schedules`, name: 'account/job', properties: times },
        { type: `${type}/jobSchedules`, name: 'account/link', properties },
      ]),
    );
    expect([entry.runbook.name, codes.includes('runbook-invalid')]).toEqual(['Drain', false]);
  });
});

describe('a configuration that does not patch', () => {
  const code = example('vm-on-non-patching-scope');
  const assignment = code.slice(code.indexOf('resource "azurerm_maintenance_assignment'));
  const patching = code
    .slice(code.indexOf('resource "azurerm_maintenance_configuration'))
    .replace('"Host"', '"InGuestPatch"')
    .replaceAll(/\bmc\b/g, 'updates');

  it('is a warning where a machine is assigned to it', () => {
    expect(findingsIn(code, 'not-patching')).toMatchObject([
      { severity: 'warning', message: expect.stringMatching(/scope Host.*never patches \S*vm1/) },
    ]);
  });

  it.each([
    ['nothing is assigned', code.replace(assignment, '')],
    ['the machine has a patch schedule too', code + patching],
  ])('is a note where %s', (_, text) => {
    expect(findingsIn(text, 'not-patching')).toMatchObject([{ severity: 'info' }]);
  });
});

describe('a lasting diff', () => {
  it('comes from several tags blocks, unless their changes are ignored', () => {
    const code = example('several-tag-blocks');
    expect(shown(code).findings).toMatchObject([{ code: 'value-drifts', severity: 'warning' }]);
    const ignoring = code.replace('  filter {', '  lifecycle { ignore_changes = [filter[0].tags] }\n$&');
    expect([shown(ignoring).codes, shown(example('scope-resource-type')).codes]).toEqual([[], []]);
  });

  it('comes from the zone UTC in Automation, and the fix writes Etc/UTC', () => {
    const after = fixed({ 'main.tf': example('automation-utc-name') }, 'value-drifts');
    expect(after['main.tf']).toContain('"Etc/UTC"');
    expect(findingsIn(after, 'value-drifts')).toEqual([]);
  });
});
