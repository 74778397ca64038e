export const now = Date.parse('2027-01-01T00:00:00Z');
export const subscription = '00000000-0000-0000-0000-000000000001';
export const otherSubscription = '00000000-0000-0000-0000-00000000000b';

export const azure = {
  subscriptionId: subscription,
  resourceGroup: 'rg-patching',
  location: 'westeurope',
  automationAccount: 'aa-patching',
};

export const vmId = (name, group = 'rg-app') =>
  `/subscriptions/${subscription}/resourceGroups/${group}/providers/Microsoft.Compute/virtualMachines/${name}`;
export const arcId = (name) =>
  `/subscriptions/${subscription}/resourceGroups/rg-arc/providers/Microsoft.HybridCompute/machines/${name}`;

export const functionId = `/subscriptions/${subscription}/resourceGroups/rg-ops/providers/Microsoft.Web/sites/ops/functions/StopVms`;

/** A webhook before each run, and a Function on both sides of it. */
export const events = [
  { name: 'start-vms', when: 'pre' },
  { name: 'report', functionId },
];

export const monthWeekday = (week, weekday, offsetDays = 0, interval = 1) => ({
  kind: 'monthWeekday',
  interval,
  week,
  weekday,
  offsetDays,
});
export const weekly = (interval, ...weekdays) => ({ kind: 'weekly', interval, weekdays });
export const monthDays = (interval, ...days) => ({ kind: 'monthDays', interval, days });

/** A clean schedule, Patch Tuesday + 4 at 22:00 in Berlin, with the given changes. */
export const schedule = (changes = {}) => ({
  name: 'prod',
  timeZone: 'Europe/Berlin',
  start: '2027-01-01T22:00',
  durationMinutes: 235,
  recurrence: monthWeekday(2, 'Tuesday', 4),
  ...changes,
});

export const automation = (changes = {}) =>
  schedule({
    name: 'job',
    kind: 'automation',
    durationMinutes: undefined,
    recurrence: weekly(1, 'Friday'),
    ...changes,
  });

export const legacy = (changes = {}) =>
  schedule({ name: 'old', kind: 'automation-update', recurrence: monthWeekday(3, 'Tuesday'), ...changes });

export const project = (schedules, changes = {}) => ({
  formatVersion: 2,
  name: 'test',
  azure,
  ...changes,
  schedules,
});

/** Text that HCL, ARM or JSON would take for code if it were not escaped. */
export const awkwardText = '[${upper("x")} $${y} %{if z} "q" \\n \\ \'a\' é漢 😀]';

/** Every kind of schedule with every feature, dated so that it holds on any day. */
export function everything({ arc = false, withEvents = false } = {}) {
  const past = { start: '2015-03-04T22:00' };
  return project(
    [
      schedule({
        end: '2090-01-01T00:00',
        recurrence: monthWeekday(2, 'Tuesday', 11),
        reboot: 'Always',
        description: 'Two lines,\nthe second ${not} code',
        windows: { classifications: ['Critical', 'Security'], include: ['KB123'], exclude: ['5034439'] },
        linux: { classifications: ['Other'], exclude: ['kernel*', awkwardText] },
        tags: { note: awkwardText, 'with space': 'x', for: 'y' },
        ...(withEvents && { events }),
        machines: [
          vmId('db-1'),
          { id: vmId('db-1', 'rg-dr').toLowerCase(), location: 'North Europe' },
          ...(arc ? [arcId('edge-1')] : []),
        ],
        scopes: [
          {
            name: 'tagged',
            osTypes: ['Windows'],
            tags: { ring: ['prod', 'dmz'], team: ['erp'], zone: [awkwardText] },
            tagOperator: 'Any',
          },
          {
            name: 'wide',
            subscriptions: [subscription, otherSubscription],
            resourceGroups: ['rg-app'],
            locations: ['eastus2'],
          },
        ],
      }),
      schedule({
        name: 'One.Off',
        start: '2089-05-06T23:30',
        durationMinutes: 120,
        recurrence: { kind: 'once' },
      }),
      automation({
        ...past,
        name: 'fortnightly',
        recurrence: weekly(2, 'Tuesday', 'Saturday'),
        description: awkwardText,
        runbook: { name: 'Start-VMs', parameters: { Ring: awkwardText }, runOn: 'workers' },
      }),
      automation({
        ...past,
        name: 'hourly',
        timeZone: 'Australia/Melbourne',
        recurrence: { kind: 'hourly', interval: 7 },
      }),
      automation({ ...past, name: 'quarterly', end: '2049-07-01T00:00', recurrence: monthDays(3, 15, -1) }),
      automation({ name: 'single', start: '2049-07-01T09:00', recurrence: { kind: 'once' } }),
      legacy({
        ...past,
        recurrence: monthWeekday(2, 'Tuesday', 7),
        description: awkwardText,
        linux: { classifications: ['Critical', 'Security'], exclude: ['[a]', '[b] c'] },
        machines: [vmId('db-1')],
        scopes: [{ name: 'apps', resourceGroups: ['rg-app'], tags: { ring: ['[prod]'] } }],
      }),
    ],
    { azure: { ...azure, tags: { cost_center: '42' } } },
  );
}
