// A large company, made up: sites around the world, each with ten schedules in three rings, and their machines.
import fc from 'fast-check';
import Papa from 'papaparse';
import { weekdays } from '../../shared/time/calendar';

/** The clock that goes with these estates. */
export const now = '2027-01-05T12:00:00Z';

const schedulesPerSite = 10;
const subscriptionId = '00000000-0000-0000-0000-000000000001';
const rings = ['dev', 'test', 'prod'];
const systems = ['Windows', 'Linux'];
const regions = Object.entries({
  westeurope: 'Europe/Amsterdam',
  northeurope: 'Europe/Dublin',
  uksouth: 'Europe/London',
  germanywestcentral: 'Europe/Berlin',
  francecentral: 'Europe/Paris',
  swedencentral: 'Europe/Stockholm',
  polandcentral: 'Europe/Warsaw',
  eastus: 'America/New_York',
  centralus: 'America/Chicago',
  westcentralus: 'America/Denver',
  westus2: 'America/Los_Angeles',
  westus3: 'America/Phoenix',
  canadacentral: 'America/Toronto',
  mexicocentral: 'America/Mexico_City',
  brazilsouth: 'America/Sao_Paulo',
  chilecentral: 'America/Santiago',
  southafricanorth: 'Africa/Johannesburg',
  israelcentral: 'Asia/Jerusalem',
  uaenorth: 'Asia/Dubai',
  centralindia: 'Asia/Kolkata',
  southeastasia: 'Asia/Singapore',
  japaneast: 'Asia/Tokyo',
  koreacentral: 'Asia/Seoul',
  australiaeast: 'Australia/Sydney',
  newzealandnorth: 'Pacific/Auckland',
});

export const sample = (arbitrary, count) =>
  fc.sample(fc.noBias(arbitrary), { numRuns: count, seed: 20270112 });
const regionOf = (site) => regions[site % regions.length];
const machineId = (site, name) =>
  `/subscriptions/${subscriptionId}/resourceGroups/rg-site${site}/providers/Microsoft.Compute/virtualMachines/${name}`;

/** What differs from one site to the next. */
const habits = fc.record({
  time: fc.constantFrom('01:00', '02:30', '04:00', '19:00', '20:00', '21:30', '22:00', '23:00'),
  start: fc.constantFrom('2024-03-01', '2025-07-01', '2026-02-01', '2026-11-01', '2027-01-01'),
  durationMinutes: fc.constantFrom(90, 120, 180, 235),
  // Days after Patch Tuesday, by ring. The last has prod before test.
  offsets: fc.constantFrom([1, 4, 11], [1, 4, 7], [2, 5, 12], [1, 8, 15], [0, 3, 10], [1, 11, 4]),
  weekday: fc.constantFrom(...weekdays),
  day: fc.constantFrom(1, 5, 15, 20, 28, -1),
  interval: fc.constantFrom(1, 1, 1, 2, 3),
});

function siteSchedules({ time, start, durationMinutes, offsets, weekday, day, interval }, site) {
  const [location, timeZone] = regionOf(site);
  const schedule = (group, recurrence, rest) => ({
    name: `site${site}-${group}`,
    timeZone,
    start: `${start}T${time}`,
    durationMinutes,
    recurrence,
    azure: { location },
    ...rest,
  });
  const patching = (group, system) => ({
    [system.toLowerCase()]: { classifications: ['Critical', 'Security'] },
    scopes: [
      { name: 'tagged', osTypes: [system], resourceGroups: [`rg-site${site}`], tags: { patch: [group] } },
    ],
  });
  return [
    ...rings.flatMap((ring, index) =>
      systems.map((system) =>
        schedule(
          `${ring}-${system.toLowerCase()}`,
          { kind: 'monthWeekday', week: 2, weekday: 'Tuesday', offsetDays: offsets[index] },
          { ring, ...patching(ring, system) },
        ),
      ),
    ),
    schedule('edge', { kind: 'weekly', interval, weekdays: [weekday] }, patching('edge', 'Linux')),
    schedule('batch', { kind: 'monthDays', days: [day] }, patching('batch', 'Linux')),
    schedule(
      'database',
      { kind: 'monthWeekday', interval, week: -1, weekday },
      { windows: { classifications: ['Critical'] }, machines: [machineId(site, `site${site}-db`)] },
    ),
    schedule('wake', { kind: 'daily' }, { kind: 'automation', runbook: { name: 'Start-TaggedVMs' } }),
  ];
}

/** The project file's value. A smaller estate is the first sites of a larger one. */
export function projectOf(scheduleCount) {
  const sites = sample(habits, Math.ceil(scheduleCount / schedulesPerSite));
  return {
    formatVersion: 2,
    name: 'estate',
    azure: {
      subscriptionId,
      resourceGroup: 'rg-patching',
      location: 'westeurope',
      automationAccount: 'aa-patching',
    },
    rings,
    soakHours: 48,
    freezes: [{ name: 'Year end', from: '2026-12-20', to: '2027-01-03', yearly: true, enforce: true }],
    pausesUntil: '2028-06-30',
    inventory: 'machines.csv',
    schedules: sites.flatMap(siteSchedules).slice(0, scheduleCount),
  };
}

const groups = [
  ...['dev', 'test', 'prod', 'prod'].flatMap((ring) => systems.map((system) => [ring, system])),
  ['edge', 'Linux'],
  ['batch', 'Linux'],
];

/** The machines of such a project, spread over its sites. `fault` is the finding that one should get. */
export function machinesOf(machineCount, scheduleCount) {
  const siteCount = Math.ceil(scheduleCount / schedulesPerSite);
  return sample(fc.tuple(fc.constantFrom(...groups), fc.nat(199)), machineCount).map((drawn, index) => {
    const site = index % siteCount;
    const isDatabase = index < siteCount;
    const [[patch, osType], luck] = isDatabase ? [['database', 'Windows'], -1] : drawn;
    const name = `site${site}-${isDatabase ? 'db' : `vm${index}`}`;
    const fault = ['machine-uncovered', 'machine-patch-mode'][luck];
    return {
      id: machineId(site, name),
      name,
      location: regionOf(site)[0],
      osType,
      patchMode: fault === 'machine-patch-mode' ? 'ImageDefault' : 'AutomaticByPlatform',
      bypassSafetyChecks: true,
      tags: JSON.stringify({ app: `app${index % 40}`, ...(fault !== 'machine-uncovered' && { patch }) }),
      fault,
    };
  });
}

/** Texts by path, for `makeFolder`. */
export function estateOf(scheduleCount, machineCount) {
  const columns = ['id', 'name', 'location', 'osType', 'patchMode', 'bypassSafetyChecks', 'tags'];
  return {
    'patchwindow.json': JSON.stringify(projectOf(scheduleCount), null, 2),
    'machines.csv': Papa.unparse(machinesOf(machineCount, scheduleCount), { columns }),
  };
}

/** Every scope takes in every machine. With `isVaried`, each schedule also names a machine of its own, so no two are alike. */
export function crowdedEstateOf(scheduleCount, machineCount, isVaried = false) {
  const project = projectOf(scheduleCount);
  const schedules = project.schedules.map(({ name, timeZone, start }, index) => ({
    name,
    timeZone,
    start,
    durationMinutes: 120,
    recurrence: { kind: 'monthDays', days: [1 + (index % 28)] },
    windows: {},
    linux: {},
    scopes: [{ name: 'all', osTypes: systems }],
    machines: isVaried ? [machineId(index, 'unlisted')] : undefined,
  }));
  return {
    ...estateOf(scheduleCount, machineCount),
    'patchwindow.json': JSON.stringify({ ...project, schedules }, null, 2),
  };
}
