import { describe, expect, it } from 'vitest';
import { covering } from '../../../../support/coverage';
import { machineRow } from '../../../../support/machines';
import { otherSubscription, schedule, subscription, vmId, weekly } from '../../../../support/projects';

const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const prod = { tags: { ring: ['prod'] } };

describe('window-overlap', () => {
  const monthly = (targets) => schedule({ durationMinutes: 120, ...targets });
  const sundays = (start, targets) =>
    schedule({ name: 'sundays', start, durationMinutes: 90, recurrence: weekly(1, 'Sunday'), ...targets });
  const overlaps = (schedules, rows = null) => covering({ schedules, rows }).found('window-overlap');
  const named = { machines: [vmId('db-1')] };

  // Patch Tuesday + 4 is Saturday 16 January 2027, and its window ends at midnight in Berlin.
  it('passes windows that only touch', () => {
    expect(overlaps([monthly(named), sundays('2027-01-01T00:00', named)])).toEqual([]);
  });

  it('names a pair once, with the first date and the machine, in whatever zones', () => {
    const sydney = sundays('2027-01-01T09:59', { timeZone: 'Australia/Sydney', machines: [vmId('DB-1')] });
    expect(overlaps([monthly(named), sydney])).toMatchObject([
      {
        schedule: 'sundays',
        machine: 'db-1',
        message: expect.stringMatching(/prod and sundays.*db-1.*Sun 17 Jan 2027 09:59/),
      },
    ]);
  });

  it.each([
    [prod, { tags: { RING: ['prod'] } }, 1],
    [
      { ...prod, resourceGroups: ['a'] },
      { tags: { ring: ['prod', 'dmz'], x: ['y'] }, tagOperator: 'Any' },
      1,
    ],
    [{ osTypes: ['Linux'] }, prod, 1],
    [prod, { resourceGroups: ['a'] }, 0],
    [prod, { tags: { ring: ['test'] } }, 0],
    [{ ...prod, osTypes: ['Linux'] }, { ...prod, osTypes: ['Windows'] }, 0],
    [prod, { ...prod, subscriptions: [otherSubscription] }, 0],
  ])('with no list, compares the scopes %j and %j', (a, b, count) => {
    expect(overlaps([schedule({ scopes: [a] }), schedule({ name: 'b', scopes: [b] })])).toHaveLength(count);
  });

  it('finds the listed machines that two scopes share', () => {
    const schedules = [
      schedule({ scopes: [prod] }),
      schedule({ name: 'b', scopes: [{ resourceGroups: ['rg-app'] }] }),
    ];
    const rows = [machineRow('x'), machineRow('y', { tags: {} }), machineRow('z')];
    expect(overlaps(schedules, rows)).toMatchObject([{ message: expect.stringContaining('patch x and z,') }]);
  });

  it('says when it stops', () => {
    const found = overlaps(many(50, (index) => schedule({ name: `s${index}`, ...named })));
    expect(found).toHaveLength(1001);
    expect(found.at(-1).message).toContain('stopped at 1000');
  });
});

describe('limit-exceeded', () => {
  const tags = (count) => Object.fromEntries(many(count, (index) => [`t${index}`, ['x']]));
  const scopes = (count) => many(count, (index) => ({ resourceGroups: [`g${index}`] }));
  const plain = (count) => many(count, (index) => schedule({ name: `s${index}` }));
  const guid = (index) => subscription.slice(0, -3) + String(index).padStart(3, '0');

  it.each([
    ['schedules', 250, (n) => ({ schedules: plain(n) })],
    [
      'schedules',
      250,
      (n) => ({ schedules: [...plain(n - 2), schedule({ extraRuns: ['2027-03-20T22:00'] })] }),
    ],
    [
      'dynamic scopes',
      250,
      (n) => ({
        schedules: [schedule({ scopes: scopes(200) }), schedule({ name: 'b', scopes: scopes(n - 200) })],
      }),
    ],
    ['dynamic scopes', 200, (n) => ({ schedules: [schedule({ scopes: scopes(n) })] })],
    [
      'subscriptions',
      200,
      (n) => ({ schedules: [schedule({ scopes: [{ ...prod, subscriptions: many(n, guid) }] })] }),
    ],
    [
      'machines',
      3000,
      (n) => ({ schedules: [schedule({ machines: many(n, (index) => vmId(`m${index}`)) })] }),
    ],
    [
      'machines',
      1000,
      (n) => ({
        schedules: [schedule({ scopes: [prod] })],
        rows: many(n, (index) => machineRow(`m${index}`)),
      }),
    ],
    ['tag filters', 50, (n) => ({ schedules: [schedule({ scopes: [{ tags: tags(n) }] })] })],
    [
      'resource groups',
      50,
      (n) => ({ schedules: [schedule({ scopes: [{ resourceGroups: many(n, (index) => `g${index}`) }] })] }),
    ],
  ])('allows %s up to %i', (noun, most, inCode) => {
    const messages = (count) =>
      covering(inCode(count))
        .found('limit-exceeded')
        .map(({ message }) => message);
    expect(messages(most)).toEqual([]);
    expect(messages(most + 1)).toContainEqual(
      expect.stringContaining(`has ${most + 1} ${noun}, and Azure recommends at most ${most}.`),
    );
  });
});
