import { describe, expect, test } from 'vitest';
import { fixForAll, grouped } from '../../../../../shared/checks/groups';
import { coverageOf } from '../../../../../shared/programme/coverage/coverage';
import { builderDefaults, buildRings } from '../../../../../shared/programme/rings/build';
import { applyEdits } from '../../../../../shared/project/edit';
import { check } from '../../../../../shared/workspace/check';
import { now, project } from '../../../../support/projects';
import { inRing, programmeFor, ringed, ringFindings } from '../../../../support/rings';

const inRegion = (ring, offset, region, changes = {}) =>
  inRing(ring, offset, { name: `${ring}-${region}`, scopes: [{ locations: [region] }], ...changes });

function findingsIn(file) {
  const programme = programmeFor(file);
  return check({ programme, coverage: () => coverageOf(programme, null) }, now);
}

describe('once test has begun in Europe', () => {
  const early = inRegion('test', 1, 'westeurope');
  const newYork = { timeZone: 'America/New_York', scopes: undefined };

  test.each([
    [
      'In eastus2, ring prod starts before ring test',
      inRegion('test', 6, 'eastus2'),
      inRegion('prod', 4, 'eastus2'),
    ],
    [
      'In eastus2, ring prod starts before',
      inRegion('test', 6, 'eastus2'),
      inRing('prod', 4, { scopes: [{ osTypes: ['Windows'] }] }),
    ],
    ['In America/New_York, ring prod starts before', inRing('test', 6, newYork), inRing('prod', 4, newYork)],
    [
      'In eastus2, ring prod runs in the patch cycle of January 2027, when every run of ring test is skipped',
      inRegion('test', 1, 'eastus2', { skipRuns: ['2027-01-13'] }),
      inRegion('prod', 4, 'eastus2'),
    ],
  ])('%s', (message, ...others) => {
    expect(ringFindings(programmeFor(ringed([early, ...others])))).toMatchObject([
      { schedule: others[1].name, message: expect.stringContaining(message) },
    ]);
  });

  test('prod may start there before test does in a region and a zone of its own', () => {
    const late = inRegion('test', 6, 'eastus2', { timeZone: 'America/New_York' });
    expect(ringFindings(programmeFor(ringed([early, late, inRegion('prod', 4, 'westeurope')])))).toEqual([]);
  });

  test('the fix waits for test in its own region', () => {
    const file = ringed([early, inRegion('test', 6, 'eastus2'), inRegion('prod', 4, 'eastus2')], {
      soakHours: 24,
    });
    const fixed = applyEdits(file, ringFindings(programmeFor(file))[0].fixes[0].edits);
    expect(fixed.schedules[2].recurrence.offsetDays).toBe(7);
  });
});

describe('the gaps of one yearly freeze', () => {
  const schedules = [
    ['dev', 1],
    ['test', 4],
    ['prod', 11],
  ].flatMap(([ring, offset]) => ['westeurope', 'eastus2'].map((region) => inRegion(ring, offset, region)));
  const freezes = [{ name: 'Year end', from: '2027-12-10', to: '2027-12-28', yearly: true }];
  const file = ringed(schedules, { freezes, pausesUntil: '2030-12-31' });
  const gaps = findingsIn(file).filter(({ code }) => code === 'patch-gap');

  test('are one group', () => {
    expect(gaps).toHaveLength(18);
    expect(grouped(gaps)).toEqual([
      { title: 'The freeze "Year end" leaves machines unpatched for more than 45 days.', findings: gaps },
    ]);
  });

  test('are closed by one fix, with each ring after the one before it', () => {
    const fixed = applyEdits(file, fixForAll(gaps).edits);
    expect(findingsIn(fixed).filter(({ severity }) => severity !== 'info')).toEqual([]);
    const [dev, , tested, , prod] = fixed.schedules.map(({ extraRuns }) => extraRuns);
    expect(dev.map((time, year) => time < tested[year] && tested[year] < prod[year])).toEqual([
      true,
      true,
      true,
    ]);
  });
});

test('findings whose fixes remove items, or differ, have no fix in common', () => {
  const entries = ['a', 'b', 'c'].map((name) =>
    inRing(name, 4, { name: `${name} x`, windows: { exclude: ['x'] } }),
  );
  const findings = findingsIn(project(entries));
  for (const wanted of ['name-invalid', 'kb-number-invalid'])
    expect(fixForAll(findings.filter(({ code }) => code === wanted))).toBeNull();
});

describe('the builder', () => {
  const build = (file, changes = {}) =>
    buildRings(
      programmeFor(file),
      {
        ...builderDefaults,
        plan: 'dev +1, test +4',
        systems: ['Windows'],
        sites: [{ zone: 'Europe/Berlin', regions: ['westeurope'] }],
        ...changes,
      },
      now,
    );

  test.each([
    [{}, {}, 48],
    [{}, { plan: 'dev +4, test +5' }, 23],
    [{}, { soakHours: 12 }, 12],
    [{ soakHours: 6 }, {}, 6],
    [{}, { plan: 'dev +1' }, undefined],
  ])('gives a project with %j and the request %j a soak time of %s', (settings, changes, hours) => {
    const { file } = build(project([], settings), changes);
    expect(file.soakHours).toBe(hours);
    expect(ringFindings(programmeFor(file))).toEqual([]);
  });

  test('gives a rebuilt schedule the new regions, and says so', () => {
    const sites = [{ zone: 'Europe/Berlin', regions: ['northeurope'] }];
    const { file, notes } = build(build(project([])).file, { sites, tag: 'wave' });
    expect(file.schedules[0].scopes).toMatchObject([{ locations: ['northeurope'], tags: { ring: ['dev'] } }]);
    expect(notes[0]).toBe(
      'dev-windows-berlin will patch machines in northeurope instead of westeurope. dev-windows-berlin keeps the tag filter that it has.',
    );
  });
});
