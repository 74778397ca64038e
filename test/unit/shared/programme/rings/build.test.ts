import { describe, expect, test } from 'vitest';
import { buildRings } from '../../../../../shared/programme/rings/build';
import {
  addingRing,
  movingRing,
  removingRing,
  renamingRing,
} from '../../../../../shared/programme/rings/edit';
import { readPlan } from '../../../../../shared/programme/rings/plan';
import { applyEdits } from '../../../../../shared/project/edit';
import { filesOf, findingsOf } from '../../../../support/core';
import { now, project, vmId } from '../../../../support/projects';
import { inCode, inRing, programmeFor, ringed, ringFindings } from '../../../../support/rings';

describe('a plan', () => {
  test.each([
    'dev +1, test +4',
    'dev+1;test+4.',
    ' dev + 1\r\n\ttest + 4\r\n',
    'dev +1 test +4',
    'dev 1 test 4',
    'dev: 1, test=4,',
    'dev PT+1 -> test PT+4',
    'dev: Patch Tuesday + 1, then test (+4)',
    'dev +1d → test +4 days',
    'dev 1 day after Patch Tuesday and test +4',
  ])('reads %j', (text) => {
    expect(readPlan(text)).toEqual([
      { ring: 'dev', offsetDays: 1, minute: null },
      { ring: 'test', offsetDays: 4, minute: null },
    ]);
  });

  test.each([
    ['ring 1 +11 at 20:30', 'ring 1', 1230],
    ['pre-prod +11 2:00', 'pre-prod', 120],
    ['dept +11@8pm', 'dept', 1200],
    ['Büro 11 12 am', 'Büro', 0],
  ])('reads the name and time in %j', (text, ring, minute) => {
    expect(readPlan(text)).toEqual([{ ring, offsetDays: 11, minute }]);
  });

  test.each([
    [' , ', 'Name the rings'],
    ['dev +1, prod', 'Cannot read "prod"'],
    ['dev 20:00', 'Cannot read'],
    ['dev +1.5', 'Cannot read'],
    ['dev +2 weeks', 'Cannot read "weeks"'],
    ['dev +2 weeks prod +11', 'Cannot read "weeks'],
    ['dev -1', 'before Patch Tuesday'],
    ['dev PT-1', 'before Patch Tuesday'],
    ['prod +21', 'Azure cannot express prod +21. The latest is +20'],
    ['dev +1 25:00', 'not a time of day'],
    ['dev +1, DEV +2', 'twice'],
    ['x'.repeat(1001), 'limit of 1,000'],
  ])('refuses case %#', (text, message) => {
    expect(() => readPlan(text)).toThrow(message);
  });
});

describe('the builder', () => {
  const berlin = { zone: 'Europe/Berlin', regions: ['West Europe'] };
  const newYork = { zone: 'Eastern Standard Time', regions: ['eastus', 'eastus2'] };
  const request = {
    plan: 'dev +1, prod +20 at 03:00',
    sites: [{ ...berlin, regions: [] }],
    systems: ['Windows'],
    time: '22:00',
    tag: 'ring',
  };
  const build = (changes = {}, file = project([]), at = now, code = {}) =>
    buildRings(programmeFor(file, code), { ...request, ...changes }, at);

  test('makes a clean schedule for each ring, zone and system', () => {
    const { file } = build({
      plan: 'dev +1, prod +20',
      sites: [berlin, newYork],
      systems: ['Windows', 'Linux'],
    });
    expect(file.rings).toEqual(['dev', 'prod']);
    expect(file.schedules).toHaveLength(8);
    expect(file.schedules.at(-1)).toEqual({
      name: 'prod-linux-new-york',
      ring: 'prod',
      timeZone: 'America/New_York',
      start: '2027-02-01T22:00',
      durationMinutes: 235,
      recurrence: { kind: 'monthWeekday', interval: 1, week: 2, weekday: 'Tuesday', offsetDays: 20 },
      linux: { classifications: ['Critical', 'Security'] },
      scopes: [
        { name: 'tagged', osTypes: ['Linux'], locations: ['eastus', 'eastus2'], tags: { ring: ['prod'] } },
      ],
    });
    expect([...findingsOf(file), ...ringFindings(programmeFor(file))]).toEqual([]);
    expect(JSON.stringify([...filesOf(file, 'arm')])).toContain('Fourth Tuesday Offset6');
  });

  test.each([
    ['2027-01-12T12:00Z', ['2027-01-13T22:00', '2027-02-01T03:00']],
    ['2027-01-14T12:00Z', ['2027-02-10T22:00', '2027-03-01T03:00']],
  ])('begins all the rings in one cycle, on %s', (at, starts) => {
    expect(build({}, project([]), Date.parse(at)).schedules.map(({ start }) => start)).toEqual(starts);
  });

  test('fits new rings into the order, as it spells them', () => {
    const { file, notes } = build(
      { plan: 'canary +0, qa +2, PROD +11, dr +14' },
      ringed([inRing('prod', 4)]),
    );
    expect(file.rings).toEqual(['dev', 'test', 'canary', 'qa', 'prod', 'dr']);
    expect(notes).toEqual([expect.stringContaining('prod already has prod')]);
  });

  test.each([
    ['canary +0', 'canary dev test prod'],
    ['staging +7', 'dev test staging prod'],
    ['dr +14', 'dev test prod dr'],
  ])('puts %s among the rings by its days', (plan, order) => {
    const { file } = build({ plan }, ringed([inRing('dev', 1), inRing('test', 4), inRing('prod', 11)]));
    expect(file.rings.join(' ')).toBe(order);
  });

  test('names a schedule that exists, and changes only when it runs', () => {
    const old = inRing('prod', 4, { name: 'Prod-Windows', machines: [vmId('db')], durationMinutes: 120 });
    const { file, retimed } = build({ plan: 'prod +11 at 03:00' }, ringed([old]));
    expect(retimed).toEqual(['Prod-Windows']);
    expect(file.schedules).toEqual([
      { ...old, start: '2027-01-01T03:00', recurrence: { ...old.recurrence, offsetDays: 11 } },
    ]);
  });

  test.each([
    [{ sites: [berlin, { ...newYork, regions: [] }] }, 'Name the Azure regions for America/New_York'],
    [{ sites: [berlin, { ...newYork, regions: ['westeurope'] }] }, 'westeurope is in two zones'],
    [{ sites: [berlin, { ...newYork, zone: 'W. Europe Standard Time' }] }, 'Europe/Berlin is there twice'],
    [{ sites: [{ ...berlin, zone: 'Berlin' }] }, 'Did you mean Europe/Berlin?'],
    [{ sites: [{ ...berlin, regions: ['west/europe'] }] }, 'is not a region'],
    [{ sites: [{ ...berlin, regions: ['westeurop'] }] }, 'Did you mean westeurope?'],
    [{ systems: [] }, 'Choose Windows'],
    [{ tag: ' ' }, 'Name the tag'],
    [{ time: 'late' }, 'not a time of day'],
    [{ plan: 'a b +1, a-b +2' }, 'Two schedules would be named a-b-windows'],
    [{ plan: 'mc +1' }, 'The code already has a schedule named mc-windows'],
  ])('refuses %j', (changes, message) => {
    expect(() => build(changes, project([]), now, inCode('mc-windows', 1))).toThrow(message);
  });
});

describe('editing the order', () => {
  const file = ringed([inRing('dev', 1), inRing('Prod', 4)], {
    ringOf: { a: 'prod', b: 'dev' },
    freezes: [{ name: 'Audit', from: '2027-05-01', to: '2027-05-02', rings: ['test', 'PROD'] }],
  });
  const after = (change, ...values) => applyEdits(file, change(programmeFor(file), ...values));

  test('a rename carries schedules, ringOf and freezes along', () => {
    expect(after(renamingRing, 'prod', ' live ')).toMatchObject({
      rings: ['dev', 'test', 'live'],
      schedules: [{ ring: 'dev' }, { ring: 'live' }],
      ringOf: { a: 'live', b: 'dev' },
      freezes: [{ rings: ['test', 'live'] }],
    });
  });

  test('a removed ring leaves its schedules in none', () => {
    const { rings, schedules, ringOf } = after(removingRing, 'dev');
    expect([rings, schedules.map(({ ring }) => ring), ringOf]).toEqual([
      ['test', 'prod'],
      [undefined, 'Prod'],
      { a: 'prod' },
    ]);
  });

  test('a ring moves', () => {
    expect(after(movingRing, 'dev', 1).rings).toEqual(['test', 'dev', 'prod']);
  });

  test('no edit merges two rings or changes whom a freeze holds for', () => {
    expect(() => after(renamingRing, 'dev', 'TEST')).toThrow('already');
    expect(() => after(addingRing, 'Dev')).toThrow('already');
    expect(() => after(removingRing, 'prod')).toThrow('The freeze "Audit"');
  });
});
