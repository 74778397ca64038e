import fc from 'fast-check';
import { anySchedule, expectedRuns } from './oracle';
import { arcId, now, otherSubscription, project, subscription, vmId } from './projects';

const dayMs = 86_400_000;
const dayAfter = (days) => new Date(now + days * dayMs).toISOString().slice(0, 10);
const someDay = fc.noBias(fc.integer({ min: 0, max: 500 }));
const maybe = (arbitrary, freq = 2) =>
  fc.oneof({ arbitrary, weight: 1 }, { arbitrary: fc.constant(undefined), weight: freq - 1 });

function anyTargets(kind) {
  if (kind === 'automation') return fc.constant({ runbook: { name: 'Go', parameters: { Ring: 'prod' } } });
  const named = [
    vmId('db-1'),
    vmId('web-1', 'rg-web'),
    ...(kind === 'update-manager' ? [arcId('edge-1')] : []),
  ];
  const scopes = [
    { name: 'tagged', subscriptions: [subscription], tags: { ring: ['prod'] } },
    {
      name: 'wide',
      subscriptions: [subscription, otherSubscription],
      tags: { ring: ['dev'], team: ['erp'] },
    },
  ];
  return fc.record({
    linux: fc.constant({}),
    machines: fc.subarray(named),
    scopes: fc.subarray(scopes, { minLength: 1 }),
  });
}

/** Skips are picked from the real runs, and near one another, so that pauses meet and lie one run apart. */
function withSkips({ picks, skipsFrom, ...entry }) {
  const from = now + skipsFrom * dayMs;
  const runs = expectedRuns(entry, from, from + (entry.recurrence.kind === 'hourly' ? 3 : 300) * dayMs);
  const skipRuns = picks.flatMap((pick) => runs[pick]?.iso.slice(0, 16) ?? []);
  return { ...entry, skipRuns };
}

function anyEntry(kind) {
  const patches = kind !== 'automation';
  const exceptions = fc.record({
    durationMinutes: patches ? fc.constant(120) : maybe(fc.constant(30)),
    end: maybe(
      someDay.map((days) => `${dayAfter(days + 200)}T12:00`),
      4,
    ),
    extraRuns: fc.uniqueArray(
      someDay.map((days) => `${dayAfter(days)}T02:30`),
      { maxLength: 2 },
    ),
    applyHours: maybe(fc.constantFrom(24, 100), 3),
    picks: fc.uniqueArray(fc.nat(7), { maxLength: 4 }),
    skipsFrom: someDay,
    lateStart: maybe(someDay),
  });
  return fc
    .tuple(anySchedule({ offsets: kind === 'update-manager' }), anyTargets(kind), exceptions)
    .map(([rule, targets, { lateStart, ...rest }]) => {
      const start = lateStart === undefined ? rule.start : dayAfter(lateStart) + rule.start.slice(10);
      return withSkips({ ...rule, start, kind, ...targets, ...rest });
    });
}

const anyFreeze = fc
  .tuple(someDay, fc.integer({ min: 0, max: 45 }), fc.boolean())
  .map(([first, length, yearly]) => ({ from: dayAfter(first), to: dayAfter(first + length), yearly }));

/** Schedules of every kind, with freezes, skips and extra runs. Some have errors. */
export const anyProject = fc
  .tuple(
    fc.array(
      fc.constantFrom('update-manager', 'update-manager', 'automation', 'automation-update').chain(anyEntry),
      {
        minLength: 1,
        maxLength: 3,
      },
    ),
    fc.array(anyFreeze, { maxLength: 2 }),
  )
  .map(([entries, freezes]) =>
    project(
      entries.map((entry, index) => ({ name: `Ring-${index}`, ...entry })),
      { freezes, pausesUntil: '2029-12-31' },
    ),
  );
