import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { codeIn } from '../../../support/code';
import { filesOf, findingsOf } from '../../../support/core';
import { exportInto } from '../../../support/export';
import { anySchedule, expectedStart, instantIn } from '../../../support/oracle';
import { automation, legacy, project, schedule, vmId, weekly } from '../../../support/projects';
import { scratch } from '../../../support/scratch';

// No template can be deployed here. These tests work its expressions out for a given time of deployment.

const templateOf = (file) => JSON.parse(filesOf(file, 'arm').get('azuredeploy.json'));

/** The resources that a deployment at this time sends. */
function deployed(file, time, parameters = {}) {
  const [{ resources, problems }] = codeIn(filesOf(file, 'arm'), { now: time, ...parameters }).roots;
  expect([...problems, ...resources.flatMap(({ doubt }) => doubt ?? [])]).toEqual([]);
  return resources.map(({ type, body }) => ({ ...body, kind: type.split('/').at(-1) }));
}

const startAt = (file, time, parameters = {}) => {
  const [{ properties }] = deployed(file, time, parameters);
  return properties.maintenanceWindow?.startDateTime ?? (properties.scheduleInfo ?? properties).startTime;
};

describe('a pause', () => {
  const fridays = { recurrence: weekly(1, 'Friday'), durationMinutes: 120, skipRuns: ['2027-01-15'] };
  const freezes = [{ name: 'Easter', from: '2027-03-24', to: '2027-04-04' }];
  const patching = project([schedule(fridays)], { freezes });

  it.each([
    ['2027-01-08T22:59:59Z', '2027-01-01 22:00'],
    ['2027-01-08T23:00:00Z', '2027-01-22 22:00'],
    ['2027-03-19T22:59:59Z', '2027-01-22 22:00'],
    ['2027-03-19T23:00:00Z', '2027-04-09 22:00'],
    ['2040-01-01T00:00:00Z', '2027-04-09 22:00'],
  ])('has a deployment at %s start Update Manager on %s, with no expiry', (time, startDateTime) => {
    expect(deployed(patching, time)).toMatchObject([
      { properties: { maintenanceWindow: { startDateTime } } },
    ]);
    expect(deployed(patching, time)[0].properties.maintenanceWindow).not.toHaveProperty('expirationDateTime');
  });

  it.each([
    ['2027-01-02T00:00:00Z', '2027-01-08T22:00:00+01:00'],
    ['2027-01-08T23:00:00Z', '2027-01-22T22:00:00+01:00'],
    ['2027-01-23T00:00:00Z', '2027-01-29T22:00:00+01:00'],
    ['2027-03-26T22:00:00Z', '2027-04-09T22:00:00+02:00'],
    ['2027-04-10T00:00:00Z', '2027-04-16T22:00:00+02:00'],
  ])('has a deployment at %s start Automation on %s', (time, start) => {
    for (const entry of [automation(fridays), legacy(fridays)])
      expect(startAt(project([entry], { freezes }), time)).toBe(start);
  });

  it('over the first run is in force at once', () => {
    const file = project([schedule({ ...fridays, skipRuns: ['2027-01-01'] })]);
    expect(startAt(file, '2026-06-01T00:00:00Z')).toBe('2027-01-08 22:00');
  });

  it('says when to apply it, at its schedule', () => {
    expect(templateOf(patching).resources[0].metadata.pauses[1]).toBe(
      'For the freeze "Easter", apply between Sat 20 Mar 2027 00:00 CET and Fri 26 Mar 2027 21:00 CET. Runs resume on Fri 9 Apr 2027 22:00 CEST.',
    );
  });

  it('is all that makes an Update Manager template read the clock', () => {
    expect(Object.keys(templateOf(project([schedule()])))).toEqual([
      '$schema',
      'contentVersion',
      'parameters',
      'resources',
    ]);
    expect(templateOf(project([schedule()])).parameters).toEqual({});
    expect(templateOf(patching).parameters.now.defaultValue).toMatch(/^\[utcNow\(/);
  });
});

describe('an Automation start', () => {
  it('is the next run that is ten minutes away, whenever the template is deployed', () => {
    const fileFor = (entry) => project([automation(entry)]);
    const exportable = anySchedule({ offsets: false }).filter((entry) =>
      findingsOf(fileFor(entry)).every(({ severity }) => severity !== 'error'),
    );
    fc.assert(
      fc.property(exportable, fc.noBias(instantIn(2026, 2034)), (entry, time) => {
        const start = startAt(fileFor(entry), new Date(time).toISOString());
        expect(start).toBe(expectedStart(entry, time + 600_000));
      }),
      { numRuns: 150 },
    );
  });

  const nightly = project([automation({ start: '2027-01-01T02:30', recurrence: { kind: 'daily' } })]);
  it.each([
    ['is at the very limit', '2027-02-01T01:20:00Z', '2027-02-01T02:30:00+01:00'],
    ['is too near', '2027-02-01T01:20:01Z', '2027-02-02T02:30:00+01:00'],
    ['is at a time that the clocks skip', '2027-03-27T12:00:00Z', '2027-03-29T02:30:00+02:00'],
    ['is at a time that they repeat', '2027-10-30T12:00:00Z', '2027-10-31T02:30:00+02:00'],
    ['has happened before they repeat it', '2027-10-31T00:45:00Z', '2027-11-01T02:30:00+01:00'],
    [
      'lies past horizonYear, and Azure is left to refuse',
      '2051-06-01T00:00:00Z',
      '2027-01-01T02:30:00+01:00',
    ],
  ])('where the next run %s', (_, time, start) => {
    expect(startAt(nightly, time)).toBe(start);
  });

  it('may be given as a parameter, which does no harm once it is past', () => {
    const given = { start_job: '2027-07-02T02:30:00+02:00' };
    expect(startAt(nightly, '2027-06-01T00:00:00Z', given)).toBe(given.start_job);
    expect(startAt(nightly, '2027-12-01T12:00:00Z', given)).toBe('2027-12-02T02:30:00+01:00');
  });

  it('is in Etc/UTC where the project says UTC', () => {
    const [{ properties }] = deployed(project([automation({ timeZone: 'UTC' })]), '2027-06-01T00:00:00Z');
    expect(properties).toMatchObject({ timeZone: 'Etc/UTC', startTime: '2027-06-04T22:00:00+00:00' });
  });
});

describe('an extra run', () => {
  const extraRuns = ['2027-03-06T12:00'];
  const kindsAt = (entry, time) => deployed(project([entry]), time).map(({ kind }) => kind);

  it('is left out with its assignments and events once it has expired', () => {
    const entry = schedule({
      durationMinutes: 120,
      extraRuns,
      machines: [vmId('a')],
      scopes: [{ osTypes: ['Linux'] }],
      events: [{ name: 'before', when: 'pre' }],
    });
    const own = [
      'maintenanceConfigurations',
      'configurationAssignments',
      'configurationAssignments',
      'systemTopics',
    ];
    expect(kindsAt(entry, '2027-03-06T13:59:59Z')).toEqual([...own, ...own]);
    expect(kindsAt(entry, '2027-03-06T14:00:00Z')).toEqual(own);
    const conditions = templateOf(project([entry])).resources.map(({ condition }) => condition !== undefined);
    expect(conditions).toEqual([...Array(5).fill(false), ...Array(5).fill(true)]);
  });

  it('is left out with its link before Automation would refuse its start', () => {
    const entry = automation({ extraRuns, runbook: { name: 'Go' } });
    const own = ['schedules', 'jobSchedules'];
    expect(kindsAt(entry, '2027-03-06T10:49:59Z')).toEqual([...own, ...own]);
    expect(kindsAt(entry, '2027-03-06T10:50:00Z')).toEqual(own);
  });
});

describe('a runbook link', () => {
  const starting = (runbook) =>
    project([automation({ name: "it's", runbook })], { export: { format: 'arm' } });
  const ring = (value) => starting({ name: 'Go', parameters: { Ring: value } });
  const nameOf = (file) => templateOf(file).resources[1].name;

  it('has another ID in each deployment, and for other parameters', () => {
    expect(nameOf(ring('dev'))).toMatch(/guid\(.*parameters\('now'\)\)\)]$/);
    expect(nameOf(ring('dev'))).not.toBe(nameOf(ring('prod')));
  });

  it.each([
    ['its parameters change', ring('prod'), 1],
    ['it starts another runbook', starting({ name: 'Stop' }), 1],
    ['it goes', starting(undefined), 1],
    ['nothing changes', ring('dev'), 0],
  ])('when %s, export says whether to remove the old one', async (_, file, count) => {
    const folder = scratch();
    expect((await exportInto(folder, ring('dev'))).notices).toEqual([]);
    const { notices } = await exportInto(folder, file);
    const command =
      "Unregister-AzAutomationScheduledRunbook -ResourceGroupName 'rg-patching' -AutomationAccountName 'aa-patching' -RunbookName 'Go' -ScheduleName 'it''s' -Force";
    expect(notices.map((notice) => notice.split('\n')[1])).toEqual(Array(count).fill(command));
  });
});
