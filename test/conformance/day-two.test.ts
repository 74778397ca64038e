import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { deployed } from '../support/deployed';
import { lacks } from '../support/needs';
import { automation, monthWeekday, project, schedule, subscription, vmId, weekly } from '../support/projects';

const suite = 'day two with the real provider against the mock';
const override = 'modules/terraform-azurerm-patchwindow-maintenance-configuration/reboot_override.tf';
const inOneLine = (output) => output.replaceAll(/\s+/g, ' ');

/** The provider holds an Automation start against the real clock, so the tests run far ahead of it. */
async function deployedIn2040(tool) {
  const life = await deployed(tool);
  life.travelTo('2040-01-05T12:00Z');
  return life;
}

describe.skipIf(lacks(suite, 'terraform')).each(['terraform', 'tofu'])(`${suite}: %s`, (tool) => {
  it('keeps a scope that changes schedule or tags, and shows an edit in the portal', async () => {
    const life = await deployedIn2040(tool);
    const [one, two] = [{ role: ['db'] }, { role: ['db'], tier: ['1', '2'] }];
    const scope = (name, tags) => ({ name, assignmentName: name, tags });
    const scopeOf = (name) => life.held(new RegExp(`assignments/${name}$`))[0].properties;
    const summary = (name) => [
      scopeOf(name).maintenanceConfigurationId.split('/').at(-1),
      scopeOf(name).filter.tagSettings.tags,
    ];
    const before = [scope('moves', one), scope('grows', one), scope('shrinks', two)];
    await life.export(
      project([schedule({ scopes: before }), schedule({ name: 'late', scopes: [scope('stays', two)] })]),
    );
    await life.apply();

    const scopes = [scope('moves', one), scope('grows', two), scope('shrinks', one), scope('stays', two)];
    await life.export(project([schedule(), schedule({ name: 'renamed', scopes })]));
    await life.apply();
    for (const { name, tags } of scopes) {
      const id = `configurationAssignments/${name}`;
      expect(life.written().filter((write) => write.endsWith(id))).toEqual([`DELETE ${id}`, `PUT ${id}`]);
      expect(summary(name)).toEqual(['renamed', tags]);
    }
    expect(await life.plan()).toBe('empty');

    for (const name of ['moves', 'grows']) scopeOf(name).filter.tagSettings.tags.role = ['edited'];
    expect(inOneLine(await life.apply())).toContain('The tags of grows were changed outside Terraform');
    expect(life.written()).toEqual(['PUT configurationAssignments/moves']);
    expect(summary('moves')).toEqual(['renamed', one]);

    await life.apply(
      '-replace=module.patchwindow_scopes.azurerm_maintenance_assignment_dynamic_scope.many_tags["grows"]',
    );
    expect(summary('grows')).toEqual(['renamed', two]);
  });

  it('never updates an Automation schedule in place, and says what was edited in the portal', async () => {
    const life = await deployedIn2040(tool);
    const job = automation({
      timeZone: 'UTC',
      recurrence: weekly(1, 'Monday', 'Friday'),
      runbook: { name: 'Patch' },
    });
    const monthly = automation({
      name: 'monthly',
      end: '2045-01-01T00:00',
      recurrence: { kind: 'monthDays', days: [1] },
    });
    const last = automation({ name: 'last', recurrence: monthWeekday(-1, 'Sunday') });
    const once = automation({ name: 'once', start: '2041-01-01T10:00', recurrence: { kind: 'once' } });
    const held = (name) => life.held(new RegExp(`schedules/${name}$`))[0].properties;
    await life.export(project([job, monthly, last, once]));
    expect(await life.plan()).not.toContain('Warning');
    await life.apply();
    expect(life.writes.find(({ id }) => id.endsWith('/job')).body.properties.timeZone).toBe('Etc/UTC');
    expect(await life.plan()).toBe('empty');

    Object.assign(held('job'), {
      description: 'Edited',
      interval: 2,
      timeZone: 'Europe/Paris',
    });
    Object.assign(held('monthly'), {
      advancedSchedule: { monthDays: [1, 2] },
      expiryTime: '2042-01-01T00:00:00+00:00',
    });
    held('last').advancedSchedule.monthlyOccurrences[0].occurrence = 1;
    const output = inOneLine(await life.apply());
    expect(life.written()).toEqual([]);
    expect(output).toContain('In Azure, last differs from this code in: weekday of the month.');
    expect(output).toContain('In Azure, job differs from this code in: description, interval, time zone.');
    expect(output).toContain('In Azure, monthly differs from this code in: days of the month, end.');

    await life.apply(
      '-replace=module.patchwindow_runbook_schedule["job"].module.schedule.azurerm_automation_schedule.this',
    );
    expect(held('job')).toMatchObject({ description: '', interval: 1, startTime: '2040-01-06T22:00:00Z' });
    expect(held('job').advancedSchedule.weekDays.toSorted()).toEqual(['Friday', 'Monday']);
    expect(life.written()).toEqual([
      'DELETE jobSchedules',
      'DELETE schedules/job',
      'PUT schedules/job',
      'PUT jobSchedules',
    ]);
  });

  it('plans empty though Azure respells the reboot setting, and applies a real change in place', async () => {
    const life = await deployedIn2040(tool);
    life.quirks.add('reboot');
    const withReboots = (a, b) =>
      project([schedule({ name: 'a', reboot: a }), schedule({ name: 'b', reboot: b })]);
    const settings = () =>
      ['a', 'b'].map((name) => life.held(new RegExp(`configurations/${name}$`))[0].properties.installPatches);
    const applyInPlace = async () => {
      await life.apply();
      expect(life.written().filter((write) => !write.startsWith('PUT'))).toEqual([]);
      return settings().map(({ rebootSetting }) => rebootSetting);
    };
    await life.export(withReboots('Never', 'Always'));
    expect(await applyInPlace()).toEqual(['NeverReboot', 'AlwaysReboot']);
    expect(await life.plan()).toBe('empty');

    expect(await life.export(withReboots('IfRequired', 'Never'))).toContainEqual(
      expect.stringContaining('export again'),
    );
    expect(await applyInPlace()).toEqual(['IfRequired', 'NeverReboot']);
    await life.export(withReboots('IfRequired', 'Never'));
    expect(await life.plan()).toBe('empty');

    // A change that the override would hide stops the plan, and the way out that it names works.
    settings()[1].rebootSetting = 'IfRequired';
    expect(inOneLine(await life.plan())).toMatch(
      /b does not have the reboot setting Never. Delete \S*reboot_override.tf/,
    );
    rmSync(join(life.exported, override));
    life.quirks.delete('reboot');
    expect(await applyInPlace()).toEqual(['IfRequired', 'Never']);
    await life.export(withReboots('IfRequired', 'Never'));
    expect(await life.plan()).toBe('empty');
  });
});

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('reaches a VM a second time through a scope only, and cannot assign a VM that is not prepared', async () => {
    const life = await deployedIn2040('terraform');
    life.quirks.add('second-assignment');
    const first = schedule({ machines: [vmId('db-1')] });
    await life.export(project([first]));
    await life.apply();

    const patchSettings = { patchMode: 'AutomaticByPlatform' };
    life.store.set(vmId('bare').toLowerCase(), {
      properties: { osProfile: { linuxConfiguration: { patchSettings } } },
    });
    const second = schedule({
      name: 'second',
      recurrence: weekly(1, 'Monday'),
      machines: [vmId('db-1'), vmId('bare')],
      scopes: [{ name: 'db', resourceGroups: ['rg-app'] }],
    });
    await life.export(project([first, second]));
    const output = inOneLine((await life.attempt('apply', '-auto-approve')).output);
    expect(output).toContain('The machine has no assignment of that name');
    expect(output).toContain('The VM is not set to follow a schedule');
    expect(life.held(/configurationassignments/).map(({ id }) => id)).toEqual([
      `${vmId('db-1')}/providers/Microsoft.Maintenance/configurationAssignments/prod`,
      `/subscriptions/${subscription}/providers/Microsoft.Maintenance/configurationAssignments/second-db`,
    ]);
  });
});
