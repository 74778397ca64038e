import { describe, expect, it } from 'vitest';
import { standInsIn } from '../support/azapi-stand-in';
import { filesOf } from '../support/core';
import { deployed } from '../support/deployed';
import { lacks } from '../support/needs';
import { arcId, automation, everything, legacy, project, schedule, weekly } from '../support/projects';

// The azapi provider cannot be run here. These tests assert on the generated code, and on what real
// Terraform makes of it with a stand-in for the provider's resource.

const suite = 'day two in azapi, with a stand-in for the provider';

it('asks for azapi 2.12 wherever an export needs azapi', () => {
  const floors = ['azapi', 'terraform'].flatMap((format) =>
    [...filesOf(everything({ arc: true, withEvents: true }), format).values()].flatMap(
      (code) => /"Azure\/azapi"\s+version += ">= ([\d.]+)/.exec(code)?.[1] ?? [],
    ),
  );
  expect(new Set(floors)).toEqual(new Set(['2.12.0']));
});

async function deployedInAzapi() {
  const life = await deployed('terraform', 'azapi');
  life.travelTo('2040-02-10T12:00Z');
  const argumentsOf = (type, parent = '') =>
    standInsIn(life.folder).find(
      (each) => each.type.includes(`/${type}@`) && each.parent_id.endsWith(parent),
    );
  return { ...life, argumentsOf };
}

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('sends a removal as a null, replaces a scope on a change of tags, and leaves an assignment alone', async () => {
    const { argumentsOf, ...life } = await deployedInAzapi();
    const updates = { classifications: ['Critical'] };
    const entry = (location, tags, changes) =>
      schedule({
        windows: updates,
        machines: [{ id: arcId('edge'), location }],
        scopes: [{ name: 's', tags }],
        ...changes,
      });
    const triggers = () => argumentsOf('configurationAssignments', '0001').replace_triggers_external_values;
    await life.export(
      project([
        entry(
          'westeurope',
          { ring: ['prod'], role: ['db'] },
          { end: '2045-01-01T00:00', linux: updates, reboot: 'Always' },
        ),
      ]),
    );
    await life.apply();
    const assignment = argumentsOf('configurationAssignments', '/edge');
    expect(triggers().tags).toEqual({ ring: ['prod'], role: ['db'] });

    await life.export(project([entry('northeurope', { ring: ['Prod'] }, { reboot: 'Never' })]));
    await life.apply();
    expect(argumentsOf('maintenanceConfigurations').body.properties).toMatchObject({
      maintenanceWindow: { expirationDateTime: null },
      installPatches: { linuxParameters: null, rebootSetting: 'Never' },
    });
    expect(triggers().tags).toEqual({ ring: ['Prod'] });
    expect(argumentsOf('configurationAssignments', '/edge')).toEqual(assignment);
  });

  it('carries out a pause, and gives each runbook link that it makes a new name', async () => {
    const { argumentsOf, ...life } = await deployedInAzapi();
    const rule = {
      start: '2040-01-02T22:00',
      timeZone: 'UTC',
      recurrence: weekly(1, 'Saturday'),
      skipRuns: ['2040-03-10'],
    };
    const runbook = { name: 'Patch', parameters: { ring: 'prod' } };
    const withRunbook = (changes) =>
      project([
        schedule({ ...rule, reboot: 'Never' }),
        automation({ ...rule, runbook: { ...runbook, ...changes } }),
        legacy(rule),
      ]);
    const names = [];
    const apply = async (...args) => {
      await life.apply(...args);
      names.push(argumentsOf('jobSchedules').name);
    };
    await life.export(withRunbook());
    await apply();
    expect(await life.plan()).toBe('empty');

    life.travelTo('2040-03-06T12:00Z');
    await apply();
    const resumed = {
      startTime: '2040-03-17T22:00:00+00:00',
      timeZone: 'Etc/UTC',
      advancedSchedule: { weekDays: ['Saturday'] },
    };
    expect(argumentsOf('maintenanceConfigurations').body.properties.maintenanceWindow.startDateTime).toBe(
      '2040-03-17 22:00',
    );
    expect(argumentsOf('schedules').body.properties).toMatchObject(resumed);
    expect(argumentsOf('softwareUpdateConfigurations').body.properties.scheduleInfo).toMatchObject(resumed);
    expect(await life.plan()).toBe('empty');

    await apply('-replace=module.patchwindow_runbook_schedule["job"].module.schedule.terraform_data.this');
    await life.export(withRunbook({ parameters: { ring: 'test' } }));
    await apply();
    expect(argumentsOf('jobSchedules').body.properties.parameters).toEqual({ ring: 'test' });
    expect(new Set(names).size).toBe(4);
  });
});
