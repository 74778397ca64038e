import { describe, expect, it } from 'vitest';
import { deployed } from '../support/deployed';
import { lacks } from '../support/needs';
import { automation, legacy, monthWeekday, project, schedule, vmId, weekly } from '../support/projects';

const suite = 'pauses with the real provider against the mock';

const common = { ring: 'prod', start: '2040-01-02T22:00' };
// Saturdays: 3, 10, 17 and 24 March.
const prod = schedule({
  ...common,
  recurrence: weekly(1, 'Saturday'),
  machines: [vmId('db-1')],
  scopes: [{ name: 'web', osTypes: ['Windows'] }],
  extraRuns: ['2040-05-01T08:00'],
});
// 27 and 29 February, then 12, 14, 26 and 28 March. Summer time begins on 25 March.
const job = automation({
  ...common,
  recurrence: weekly(2, 'Monday', 'Wednesday'),
  runbook: { name: 'Patch', parameters: { ring: 'prod' } },
  extraRuns: ['2040-05-01T08:00'],
});
// 14 February, 13 March and 10 April.
const old = legacy({ ...common, recurrence: monthWeekday(2, 'Tuesday') });
const freezes = [{ name: 'Audit', from: '2040-03-10', to: '2040-03-20' }];
const projectOf = (schedules, changes) => project(schedules, { formatVersion: 2, ...changes });

const changedLines = (plan) =>
  plan.match(/^ +~ \w+ += .*/gm).map((line) => line.trim().replaceAll(/ +/g, ' '));

function assignFromOutside({ store, held }) {
  const id = `${vmId('by-policy')}/providers/Microsoft.Maintenance/configurationAssignments/prod-AzPolicy`;
  const [configuration] = held(/maintenanceconfigurations\/prod$/);
  store.set(id.toLowerCase(), { id, properties: { maintenanceConfigurationId: configuration.id } });
}

/** Each schedule as Azure holds it. The first is found as the machine that a policy assigned finds it. */
function inAzure({ store, held }) {
  const [assignment] = held(/prod-azpolicy$/);
  const configuration = store.get(assignment.properties.maintenanceConfigurationId.toLowerCase());
  const { startTime, interval, advancedSchedule, expiryTime } = held(/schedules\/job$/)[0].properties;
  const links = held(/jobschedules\//).filter(({ properties }) => properties.schedule.name === 'job');
  return {
    prod: configuration.properties.maintenanceWindow,
    job: { startTime, interval, weekDays: advancedSchedule?.weekDays.toSorted(), expiryTime },
    links: links.map(({ properties }) => [properties.runbook.name, properties.parameters]),
    old: held(/deployments\/old-/)[0].properties.parameters.startTime.value,
  };
}

/** Nothing but the starts may ever differ: above all, there is no expiry. */
const startingAt = (prodStart, jobStart, oldStart) => ({
  prod: {
    startDateTime: prodStart,
    recurEvery: 'Week Saturday',
    duration: '03:55',
    timeZone: 'W. Europe Standard Time',
  },
  job: {
    startTime: jobStart,
    interval: 2,
    weekDays: ['Monday', 'Wednesday'],
    expiryTime: expect.stringMatching(/^9999/),
  },
  links: [['Patch', { ring: 'prod' }]],
  old: oldStart,
});

const jobMadeAgain = ['DELETE jobSchedules', 'DELETE schedules/job', 'PUT schedules/job', 'PUT jobSchedules'];

describe.skipIf(lacks(suite, 'terraform')).each(['terraform', 'tofu'])(`${suite}: %s`, (tool) => {
  it('carries out a freeze, its removal and a skip, on the same resources', async () => {
    const life = await deployed(tool);
    const writesTo = (pattern) => life.written().filter((write) => pattern.test(write));
    const expectOnlyStartsMoved = () => {
      expect(writesTo(/maintenanceConfigurations|configurationAssignments/)).toEqual([
        'PUT maintenanceConfigurations/prod',
      ]);
      expect(writesTo(/schedules/i)).toEqual(jobMadeAgain);
    };

    life.travelTo('2040-02-10T12:00Z');
    await life.export(projectOf([prod, job, old]));
    await life.apply();
    assignFromOutside(life);
    const unpaused = inAzure(life);
    expect(unpaused).toEqual(
      startingAt('2040-01-07 22:00', '2040-02-13T22:00:00+01:00', '2040-02-14T22:00:00+01:00'),
    );

    // Before the period the plan is empty. Saved, and applied within the period, it fails.
    life.travelTo('2040-02-10T12:00Z', '2040-03-06T12:00Z');
    await life.export(projectOf([prod, job, old], { freezes }));
    expect(await life.plan('-out=saved')).toBe('empty');
    const stale = await life.attempt('apply', 'saved');
    expect(stale.status).toBe(1);
    expect(stale.output.replaceAll(/\s+/g, ' ')).toContain(
      'made before a pause fell due, so it has not paused job, old, prod',
    );
    expect(inAzure(life)).toEqual(unpaused);

    life.travelTo('2040-03-06T12:00Z');
    const plan = await life.plan('-out=saved');
    expect(changedLines(plan.match(/^ {2}# \S+maintenance_configuration\S+ will[^]*?^ {4}\}/m)[0])).toEqual([
      '~ start_date_time = "2040-01-07 22:00" -> "2040-03-24 22:00"',
    ]);
    expect(await life.attempt('apply', 'saved')).toMatchObject({ status: 0 });
    expectOnlyStartsMoved();
    expect(inAzure(life)).toEqual(
      startingAt('2040-03-24 22:00', '2040-03-26T22:00:00+02:00', '2040-04-10T22:00:00+02:00'),
    );
    expect(await life.plan()).toBe('empty');

    // The freeze is removed while it is in force.
    life.travelTo('2040-03-11T12:00Z');
    await life.export(projectOf([prod, job, old]));
    await life.apply();
    expectOnlyStartsMoved();
    expect(inAzure(life)).toEqual(
      startingAt('2040-01-07 22:00', '2040-03-12T22:00:00+01:00', '2040-03-13T22:00:00+01:00'),
    );

    // These skips are due as soon as they are exported.
    const skipping = [{ ...prod, skipRuns: ['2040-03-17'] }, { ...job, skipRuns: ['2040-03-12'] }, old];
    await life.export(projectOf(skipping));
    await life.apply();
    expectOnlyStartsMoved();
    expect(writesTo(/deployments/)).toEqual([]);
    expect(inAzure(life)).toEqual(
      startingAt('2040-03-24 22:00', '2040-03-14T22:00:00+01:00', '2040-03-13T22:00:00+01:00'),
    );

    life.travelTo('2040-04-20T12:00Z');
    expect(await life.plan()).toBe('empty');

    // The old skips are tidied away, and the edit would reach the extra runs if they had not finished.
    life.travelTo('2040-05-05T12:00Z');
    await life.export(projectOf([{ ...prod, reboot: 'Always' }, job, old]));
    await life.apply();
    expect(writesTo(/^PUT/)).toEqual(['PUT maintenanceConfigurations/prod']);
    expect(life.held(/-on-2040/)).toEqual([]);
    expect(inAzure(life)).toEqual(
      startingAt('2040-01-07 22:00', '2040-03-14T22:00:00+01:00', '2040-03-13T22:00:00+01:00'),
    );
    expect(await life.plan()).toBe('empty');
  });

  it('finishes the other changes of a stale plan before it fails, and takes a late apply', async () => {
    const life = await deployed(tool);
    const scopes = [{ name: 'web', assignmentName: 'web', osTypes: ['Windows'] }];
    const plain = { ...prod, machines: [], scopes: [], extraRuns: [] };
    const other = { ...plain, name: 'other', recurrence: weekly(1, 'Sunday'), ring: undefined };
    const ownJob = { ...job, extraRuns: [] };
    life.travelTo('2040-02-10T12:00Z');
    await life.export(projectOf([{ ...plain, scopes }, other, ownJob], { freezes }));
    await life.apply();

    // Each of these is destroyed and then created, and the failure must not come between the two.
    life.travelTo('2040-02-10T12:00Z', '2040-03-06T12:00Z');
    await life.export(
      projectOf([plain, { ...other, scopes }, { ...ownJob, description: 'Edited' }], { freezes }),
    );
    await life.plan('-out=saved');
    expect(await life.attempt('apply', 'saved')).toMatchObject({
      status: 1,
      output: expect.stringContaining('a pause fell due'),
    });
    expect(life.held(/assignments\/web$/)[0].properties.maintenanceConfigurationId).toMatch(/\/other$/);
    expect(life.written().filter((write) => /schedules/i.test(write))).toEqual(jobMadeAgain);

    // The first run of the freeze has happened, and the rest can still be stopped.
    life.travelTo('2040-03-13T12:00Z');
    await life.apply();
    expect(life.held(/configurations\/prod$/)[0].properties.maintenanceWindow.startDateTime).toBe(
      '2040-03-24 22:00',
    );
    expect(life.held(/schedules\/job$/)[0].properties.startTime).toBe('2040-03-26T22:00:00+02:00');
  });
});
