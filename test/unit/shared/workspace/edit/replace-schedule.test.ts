import { describe, expect, it } from 'vitest';
import { automation, jobSchedule } from '../../../../support/dialect-samples';
import { findingsOf, fixed, on, runsInAzure, withSettings } from '../../../../support/paused-code';
import { line, rewritten } from '../../../../support/rewrite';

// On Sundays and Mondays at 22:00 in Berlin.
const running = automation.replace('2027-02-01', '2026-11-01');
const linked = { 'main.tf': running + jobSchedule };
const within = (code, lines) => code.replace(/}\n$/, `${lines}\n}\n`);
const skip = 'skipRuns+=2027-01-03';
const looped = {
  'main.tf':
    `locals {\n  jobs = {\n    nightly = "2026-11-01T22:00:00+01:00"\n    other   = "2026-11-01T22:00:00+01:00"\n  }\n}\n${running}${jobSchedule}`
      .replace('name                    = "nightly"', 'for_each = local.jobs\n  name = each.key')
      .replace('= "2026-11-01T22:00:00+01:00"\n  week', '= each.value\n  week')
      .replace('schedule.nightly.name', 'schedule.nightly[each.key].name\n  for_each = local.jobs'),
};
const called = {
  'm/main.tf': `variable "name" {}\n${running.replace('= "nightly"', '= var.name')}${jobSchedule}`,
  'main.tf':
    'module "m" {\n  source   = "./m"\n  for_each = toset(["nightly", "other"])\n  name     = each.key\n}\n',
};

describe("a new start of azurerm's Automation schedule", () => {
  it.each([
    [skip, '2027-01-04T22:00:00+01:00'],
    ['start=2027-07-05T22:00', '2027-07-05T22:00:00+02:00'],
    // The date has passed, so the next run takes its place.
    ['localTime=20:00', '2027-01-03T20:00:00+01:00'],
    ['timeZone=Asia/Kolkata', '2027-01-03T22:00:00+05:30'],
  ])('replaces it with its link: %s', (edit, start) => {
    const { after, notes } = rewritten(linked, edit);
    for (const text of [
      'start_time              = terraform_data.nightly_start.triggers_replace',
      'replace_triggered_by = [terraform_data.nightly_start]',
      `triggers_replace = "${start}"`,
      'to = terraform_data.nightly_start\n',
      'replace_triggered_by = [azurerm_automation_schedule.nightly]',
    ])
      expect(after['main.tf']).toContain(text);
    expect(notes.join()).toContain('The apply replaces nightly and its links');
  });

  it('is one line from then on, and comes back to a run that is still to come', () => {
    const { after } = rewritten(linked, skip);
    const back = rewritten(after, 'skipRuns=');
    expect(back.diff).toEqual(line('triggers_replace = "2027-01-0«4→3»T22:00:00+01:00"'));
    expect(findingsOf(back.after, 'pause-due', { at: on('01-03T20:30') })).toEqual([]);
  });

  it('reaches Azure although the start is ignored', () => {
    const files = {
      'main.tf': within(running, '  lifecycle {\n    ignore_changes = [start_time]\n  }') + jobSchedule,
    };
    const { after } = fixed(
      withSettings(files, { ringOf: { nightly: 'a' }, freezes: [{ from: '2027-01-01', to: '2027-01-05' }] }),
    );
    expect(after['main.tf']).toContain('replace_triggered_by = [terraform_data.nightly_start]');
    expect([runsInAzure(after, { count: 1 }), findingsOf(after, 'pause-due')]).toEqual(['01-10', []]);
  });

  it.each([
    [looped, 'terraform_data.nightly_start["KEY"]', '[azurerm_automation_schedule.nightly[each.key]]'],
    [called, 'module.m["KEY"].terraform_data.nightly_start', '[azurerm_automation_schedule.nightly]'],
  ])('replaces only the instance that moves (%#)', (files, address, reference) => {
    const importsOf = (each) => each['main.tf'].match(/(?<=to = ).*/g);
    const { after } = rewritten(files, skip, 'nightly');
    expect(importsOf(after)).toEqual([address.replace('KEY', 'nightly')]);
    expect(Object.values(after).join()).toContain(`replace_triggered_by = ${reference}`);
    expect(['nightly', 'other'].map((name) => runsInAzure(after, { name, count: 1 }))).toEqual([
      '01-04',
      '01-03',
    ]);

    const both = rewritten(after, skip, 'other').after;
    expect(importsOf(both)).toHaveLength(2);
    expect(importsOf(rewritten(both, { kind: 'remove' }, 'nightly').after)).toEqual([
      address.replace('KEY', 'other'),
    ]);
  });

  it('leaves nothing behind when the schedule is removed', () => {
    const { after } = rewritten(linked, skip);
    expect(rewritten(after, { kind: 'remove' }).after['main.tf'].trim()).toBe('');
  });

  it('never replaces an extra run with its original', () => {
    const { after } = rewritten(rewritten(linked, skip).after, 'extraRuns+=2027-01-06T10:00');
    expect(after['main.tf'].match(/\[terraform_data.nightly_start\]/g)).toHaveLength(1);
    expect(runsInAzure(after)).toBe('01-04 01-06T10:00 01-10');
  });

  it("makes do with the user's own trigger", () => {
    const own = within(running, '  lifecycle {\n    replace_triggered_by = [terraform_data.t]\n  }').replace(
      /"2026.*"/,
      'local.start',
    );
    const rest =
      'locals {\n  start = "2026-11-01T22:00:00+01:00"\n}\nresource "terraform_data" "t" {\n  input = local.start\n}\n';
    const link = within(
      jobSchedule,
      '  lifecycle {\n    replace_triggered_by = [azurerm_automation_schedule.nightly.id]\n  }',
    );
    expect(rewritten({ 'main.tf': own + link + rest }, skip).diff).toEqual(
      line('start = "«2026-11-01→2027-01-04»T22:00:00+01:00"'),
    );
  });

  const inline =
    'resource "azurerm_automation_runbook" "r" {\n  job_schedule {\n    schedule_name = "nightly"\n  }\n}\n';
  it.each([
    [
      { 'main.tf': within(running, '  lifecycle {\n    prevent_destroy = true\n  }') + jobSchedule },
      'prevent_destroy',
    ],
    [{ 'main.tf': running + within(jobSchedule, '  job_schedule_id = "0"') }, 'job_schedule_id'],
    [{ 'main.tf': linked['main.tf'] + inline }, 'azurerm_automation_runbook.r links to it'],
    [{ 'main.tf': `terraform {\n  required_version = "~> 1.3.0"\n}\n${linked['main.tf']}` }, 'Terraform 1.5'],
    [
      {
        'main.tf': `variable "env" {}\n${linked['main.tf']}`,
        'dev.tfvars': 'env = "dev"\n',
        'prod.tfvars': 'env = "prod"\n',
      },
      'environment|shares',
    ],
  ])('is refused where it would be updated in place, or lose a link (%#)', (files, reason) => {
    for (const edit of [skip, 'skipRuns+=2027-03-07', 'localTime=20:00'])
      expect(() => rewritten(files, edit, 'nightly')).toThrow(new RegExp(reason));
  });

  it.each([
    [
      { 'main.tf': within(running, '  lifecycle {\n    prevent_destroy = true\n  }') + jobSchedule },
      'prevent_destroy',
    ],
    [
      { 'main.tf': running + within(jobSchedule, '  lifecycle {\n    create_before_destroy = true\n  }') },
      'create_before_destroy',
    ],
    [{ 'main.tf': running + within(jobSchedule, '  job_schedule_id = "0"') }, 'job_schedule_id'],
    [
      {
        'main.tf': `${running}module "link" {\n  source = "./link"\n  name   = azurerm_automation_schedule.nightly.name\n}\n`,
        'link/main.tf': `variable "name" {}\n${jobSchedule.replace('azurerm_automation_schedule.nightly.name', 'var.name')}`,
      },
      'in another module',
    ],
    [
      {
        'main.tf': `variable "env" {}\n${linked['main.tf']}`,
        'dev.tfvars': 'env = "dev"\n',
        'prod.tfvars': 'env = "prod"\n',
      },
      'other environments',
    ],
  ])(
    'is not promised for a freeze, ahead of it or when it is due, if it would be refused (%#)',
    (code, reason) => {
      const files = withSettings(code, {
        rings: ['prod'],
        ringOf: { nightly: 'prod' },
        freezes: [{ from: '2027-03-07', to: '2027-03-08' }],
      });
      const message = expect.stringContaining(reason);
      expect(findingsOf(files, 'pause-invalid')).toMatchObject([{ message }]);
      const due = findingsOf(files, 'pause-due', { at: on('03-05') });
      expect(due.map((finding) => [finding.message, finding.fixes ?? []])).toEqual([[message, []]]);
    },
  );

  it('is refused for a pause when the link is not in the code', () => {
    expect(() => rewritten({ 'main.tf': running }, skip)).toThrow(
      'a link that was made elsewhere would be lost',
    );
  });
});
