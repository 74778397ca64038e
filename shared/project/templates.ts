import { defaultClassifications } from '../schedule/services';
import { unique } from '../support/collections';
import { firstFreeName } from '../support/words';
import { wallTimeOf, type Instant } from '../time/calendar';
import { isoWallTime } from '../time/format';
import { dayAt, type Zone } from '../time/zone';
import { formatVersion, type ProjectFile, type RecurrenceEntry, type ScheduleEntry } from './schema';

export interface Template {
  readonly id: string;
  readonly title: string;
  readonly summary: string;
  readonly group: 'Update Manager' | 'Automation' | 'Legacy';
  readonly schedules: readonly Blueprint[];
}

/** A schedule that still needs a zone and a start date. */
type Blueprint = Omit<ScheduleEntry, 'timeZone' | 'start'> & { readonly hour: number };

const security = { classifications: [...defaultClassifications] };
const everyDay = { kind: 'daily', interval: 1 };
const weeklyOn = (day: string): RecurrenceEntry => ({ kind: 'weekly', interval: 1, weekdays: [day] });

export function afterPatchTuesday(offsetDays: number): RecurrenceEntry {
  return { kind: 'monthWeekday', interval: 1, week: 2, weekday: 'Tuesday', offsetDays };
}

function monthly(name: string, offsetDays: number): Blueprint {
  return {
    name,
    hour: 22,
    durationMinutes: 235,
    recurrence: afterPatchTuesday(offsetDays),
    windows: security,
  };
}

function ring(name: string, offsetDays: number): Blueprint {
  const scope = { name, tags: { ring: [name] } };
  return { ...monthly(`${name}-monthly`, offsetDays), ring: name, linux: security, scopes: [scope] };
}

export const templates: readonly Template[] = [
  {
    id: 'patch-tuesday',
    title: 'Monthly after Patch Tuesday',
    summary: 'Windows security updates on the Saturday after Patch Tuesday.',
    group: 'Update Manager',
    schedules: [monthly('monthly-windows', 4)],
  },
  {
    id: 'three-rings',
    title: 'Three rings',
    summary: 'Dev, test and prod, 1, 4 and 11 days after Patch Tuesday.',
    group: 'Update Manager',
    schedules: [ring('dev', 1), ring('test', 4), ring('prod', 11)],
  },
  {
    id: 'daily-definitions',
    title: 'Daily definitions',
    summary: 'Defender definitions every morning, with no reboot.',
    group: 'Update Manager',
    schedules: [
      {
        name: 'daily-definitions',
        hour: 6,
        durationMinutes: 90,
        recurrence: everyDay,
        reboot: 'Never',
        windows: { classifications: ['Definition'] },
      },
    ],
  },
  {
    id: 'weekly-linux',
    title: 'Weekly Linux',
    summary: 'Security packages early every Sunday.',
    group: 'Update Manager',
    schedules: [
      {
        name: 'weekly-linux',
        hour: 5,
        durationMinutes: 120,
        recurrence: weeklyOn('Sunday'),
        linux: security,
      },
    ],
  },
  {
    id: 'runbook',
    title: 'Runbook schedule',
    summary: 'Starts an Automation runbook.',
    group: 'Automation',
    schedules: [{ name: 'runbook-schedule', kind: 'automation', hour: 21, recurrence: weeklyOn('Saturday') }],
  },
  {
    id: 'legacy-update',
    title: 'Automation Update Management',
    summary: 'Microsoft shut this service down in February 2025.',
    group: 'Legacy',
    schedules: [{ ...monthly('legacy-updates', 7), kind: 'automation-update' }],
  },
];

/** The name itself if it is free, or else with the lowest free number. */
export function freeName(wanted: string, taken: readonly string[]): string {
  const names = new Set(taken.map((name) => name.toLowerCase()));
  return firstFreeName(wanted, (name) => names.has(name.toLowerCase()), '-');
}

export function emptyProject(name: string): ProjectFile {
  return { formatVersion, name, schedules: [] };
}

/** Adds the template's schedules, starting tomorrow in the zone, and any rings that they need. */
export function withTemplate(file: ProjectFile, template: Template, zone: Zone, now: Instant): ProjectFile {
  const tomorrow = dayAt(zone, now) + 1;
  const taken = file.schedules.map((schedule) => schedule.name);
  const added = template.schedules.map(({ name, hour, ...settings }) => ({
    name: freeName(name, taken),
    timeZone: zone.name,
    start: isoWallTime(wallTimeOf(tomorrow, hour * 60)),
    ...settings,
  }));
  const rings = unique([...(file.rings ?? []), ...added.flatMap((schedule) => schedule.ring ?? [])]);
  return { ...file, ...(rings.length > 0 && { rings }), schedules: [...file.schedules, ...added] };
}
