import { azure, monthWeekday, project, schedule, subscription } from './projects';

export const sixSubscriptions = [
  subscription,
  '1b7e0c52-93d4-4a61-8f0e-5c2d7a9b3e14',
  '4f82a6d9-0e37-4c5b-b1a8-d96e3f70c225',
  '7c31d8e4-6a5f-42b0-9d73-08b4e1f6a936',
  'a95b27f0-c8d1-47e3-a64c-3e0f9d82b547',
  'e06d4b18-52a9-4f7c-83b5-7a1c6e09d458',
];

const sites = [
  ['eu', 'Europe/Berlin', 'westeurope'],
  ['us', 'America/New_York', 'eastus2'],
  ['ap', 'Asia/Singapore', 'southeastasia'],
];
const rings = [
  ['dev', 1],
  ['test', 4],
  ['prod', 11],
];

/** 18 schedules: three rings at three sites, for each system. `subscriptionsOf` places each one's scope. */
export function largeProject(subscriptionsOf = () => sixSubscriptions) {
  const kinds = rings.flatMap((ring) =>
    sites.flatMap((site) => ['Windows', 'Linux'].map((os) => [ring, site, os])),
  );
  const schedules = kinds.map(([[ring, days], [site, timeZone, region], os], index) =>
    schedule({
      name: `${ring}-${site}-${os.toLowerCase()}`,
      ring,
      timeZone,
      recurrence: monthWeekday(2, 'Tuesday', days),
      [os.toLowerCase()]: { classifications: ['Critical', 'Security'] },
      scopes: [
        {
          name: 'tagged',
          subscriptions: subscriptionsOf(index),
          osTypes: [os],
          locations: [region],
          tags: { ring: [ring] },
        },
      ],
    }),
  );
  return project(schedules, {
    azure: { ...azure, tags: { cost_center: '42', owner: 'platform-ops' } },
    rings: rings.map(([name]) => name),
  });
}

export const yearEnd = {
  freezes: [{ name: 'Year end', from: '2027-12-15', to: '2028-01-04', yearly: true }],
  pausesUntil: '2030-12-31',
};
