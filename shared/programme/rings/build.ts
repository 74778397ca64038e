import type { ProjectFile, ScheduleEntry } from '../../project/schema';
import { afterPatchTuesday, emptyProject } from '../../project/templates';
import { plainName } from '../../schedule/azure-names';
import { valueOf } from '../../schedule/field';
import { defaultClassifications, updateManagerPatching, type OperatingSystem } from '../../schedule/services';
import { repeatsIgnoringCase } from '../../support/collections';
import { sameIgnoringCase } from '../../support/spelling';
import { UserError } from '../../support/user-error';
import { quoted, someInWords } from '../../support/words';
import { dayOf, patchTuesday, wallTimeOf, type Day, type Instant, type Month } from '../../time/calendar';
import { isoDay, isoWallTime } from '../../time/format';
import { dayAt } from '../../time/zone';
import { cityOf } from '../../time/zone-names';
import { ringIndexOf, type Programme } from '../programme';
import { isSoakHours, soakHoursLimit } from './order';
import { readPlan, readTimeOfDay, type RingStep } from './plan';
import { builtScope, rebuiltScopes } from './rebuilt-scopes';
import { readSites, type Site, type WrittenSite } from './sites';
import { cycleOf, firstStartIn } from './starts';

export const builderDefaults = { time: '22:00', tag: 'ring' } as const;

export const usualSoakHours = 48;

/** What the user typed. */
export interface RingRequest {
  readonly plan: string;
  readonly sites: readonly WrittenSite[];
  readonly systems: readonly OperatingSystem[];
  /** For the rings without a time of their own. */
  readonly time: string;
  /** The tag whose value is a machine's ring. */
  readonly tag: string;
  /** Without it the project keeps its own, or gets one that the rings leave room for. */
  readonly soakHours?: number | undefined;
}

export interface BuiltRings {
  readonly file: ProjectFile;
  readonly schedules: readonly ScheduleEntry[];
  /** The project's schedules that get another ring, zone, day, time and regions. Ask before using `file`. */
  readonly retimed: readonly string[];
  readonly notes: readonly string[];
}

/** The first Patch Tuesday whose rings are all still to come, so that the last ring does not begin alone. */
function firstPatchTuesday(steps: readonly RingStep[], sites: readonly Site[], now: Instant): Day {
  const today = Math.max(...sites.map(({ zone }) => dayAt(zone, now)));
  return patchTuesday(cycleOf(today - Math.min(...steps.map(({ offsetDays }) => offsetDays))) + 1);
}

/** How many days after a Patch Tuesday each ring first starts, for those that do in that cycle. */
function offsetsIn(programme: Programme, cycle: Month): Map<string, number> {
  const offsets = new Map<string, number>();
  for (const { schedule, timing } of programme.members) {
    const ring = programme.rings[ringIndexOf(programme, schedule)];
    const start = timing && firstStartIn(timing, cycle);
    if (ring === undefined || !timing || start === null) continue;
    const offset = dayAt(timing.zone, start) - patchTuesday(cycle);
    offsets.set(ring, Math.min(offset, offsets.get(ring) ?? Infinity));
  }
  return offsets;
}

/** The order that exists stays. A new ring goes before the first that the plan puts later, or that starts later. */
function withRings(programme: Programme, steps: readonly RingStep[], now: Instant): string[] {
  const offsets = offsetsIn(programme, cycleOf(dayOf(now)) + 1);
  const order = [...programme.rings];
  for (const [index, { ring, offsetDays }] of steps.entries()) {
    if (order.includes(ring)) continue;
    const earliest = Math.max(-1, ...steps.slice(0, index).map((step) => order.indexOf(step.ring))) + 1;
    const isLater = (other: string): boolean =>
      steps.slice(index + 1).some((step) => step.ring === other) ||
      (offsets.get(other) ?? -Infinity) > offsetDays;
    const next = order.findIndex((other, position) => position >= earliest && isLater(other));
    order.splice(next < 0 ? order.length : next, 0, ring);
  }
  return order;
}

function nameOf(ring: string, os: OperatingSystem, { zone, regions }: Site): string {
  const words = [ring, os, ...(regions.length > 0 ? [cityOf(zone.name)] : [])];
  const plain = words.map((word) => plainName(word.normalize('NFD').replace(/\p{M}/gu, '')));
  if (!plain[0])
    throw new UserError(
      `Put a Latin letter or a digit in ${quoted(ring)}, because its schedules are named after it.`,
    );
  return plain.join('-').toLowerCase();
}

function schedulesOf(steps: readonly RingStep[], request: RingRequest, now: Instant): ScheduleEntry[] {
  const sites = readSites(request.sites);
  const usualMinute = readTimeOfDay(request.time);
  const tag = request.tag.trim();
  if (!/^[^<>%&\\?/]{1,512}$/.test(tag))
    throw new UserError("Name the tag that holds a machine's ring, without < > % & \\ ? or /.");
  if (request.systems.length === 0) throw new UserError('Choose Windows, Linux or both.');
  const tuesday = firstPatchTuesday(steps, sites, now);
  const updates = { classifications: [...defaultClassifications] };
  return steps.flatMap(({ ring, offsetDays, minute }) =>
    sites.flatMap((site) =>
      request.systems.map((os) => ({
        name: nameOf(ring, os, site),
        ring,
        timeZone: site.zone.name,
        start: isoWallTime(wallTimeOf(tuesday + offsetDays, minute ?? usualMinute)),
        durationMinutes: updateManagerPatching.durationMinutes.max,
        recurrence: afterPatchTuesday(offsetDays),
        ...(os === 'Windows' ? { windows: updates } : { linux: updates }),
        scopes: [
          {
            name: builtScope,
            osTypes: [os],
            ...(site.regions.length > 0 && { locations: [...site.regions] }),
            tags: { [tag]: [ring] },
          },
        ],
      })),
    ),
  );
}

function notesOn(
  { members }: Programme,
  steps: readonly RingStep[],
  made: ReadonlyMap<string, unknown>,
): string[] {
  return steps.flatMap(({ ring }) => {
    const names = members
      .map(({ schedule }) => schedule)
      .filter(
        (schedule) => sameIgnoringCase(schedule.ring ?? '', ring) && !made.has(schedule.name.toLowerCase()),
      )
      .map(({ name }) => name);
    return names.length > 0
      ? [
          `The ring ${ring} already has ${someInWords(names)}. Check that no machine ends up in two schedules.`,
        ]
      : [];
  });
}

/** It leaves an hour for a clock change, so that the rings as they are typed never break it. */
function fittingSoakHours(steps: readonly RingStep[], usualMinute: number): number | undefined {
  const starts = steps.map(({ offsetDays, minute }) => 24 * offsetDays + (minute ?? usualMinute) / 60);
  const gaps = starts.slice(1).map((start, index) => Math.abs(start - (starts[index] ?? start)));
  const hours = Math.min(usualSoakHours, Math.floor(Math.min(...gaps)) - 1);
  return gaps.length > 0 && hours > 0 ? hours : undefined;
}

/** Adds a schedule for each ring, zone and system. With no project file, it starts one. */
export function buildRings(programme: Programme, request: RingRequest, now: Instant): BuiltRings {
  const file = programme.project?.file ?? emptyProject(programme.name);
  const steps = readPlan(request.plan).map((step) => ({
    ...step,
    ring: programme.rings.find((ring) => sameIgnoringCase(ring, step.ring)) ?? step.ring,
  }));
  const schedules = schedulesOf(steps, request, now);
  const [twice] = repeatsIgnoringCase(schedules, ({ name }) => name);
  if (twice)
    throw new UserError(
      `Two schedules would be named ${twice.name}. Give the rings names that differ in more than punctuation.`,
    );
  const made = new Map(schedules.map((entry) => [entry.name, entry]));
  const inCode = programme.members.find(
    ({ code, schedule }) => code && made.has(schedule.name.toLowerCase()),
  );
  if (inCode)
    throw new UserError(
      `The code already has a schedule named ${inCode.schedule.name}. Put that schedule in a ring, or choose another name for the ring.`,
    );

  const retimed: string[] = [];
  const notes = notesOn(programme, steps, made);
  const kept = file.schedules.map((old, index) => {
    const entry = made.get(old.name.toLowerCase());
    if (!entry) return old;
    retimed.push(old.name);
    const { ring, timeZone, recurrence } = entry;
    // It keeps its first day, or it would lose the run that is still to come in this cycle.
    const read = programme.project?.schedules[index];
    const day = read && valueOf(read.startDate);
    const start = day === undefined ? entry.start : `${isoDay(day)}${entry.start.slice(-'T22:00'.length)}`;
    const { scopes, note } = rebuiltScopes(old, entry);
    if (note) notes.push(note);
    return { ...old, ring, timeZone, start, recurrence, ...(scopes && { scopes }) };
  });
  const added = schedules.filter(({ name }) => !retimed.some((old) => sameIgnoringCase(old, name)));
  const rings = withRings(programme, steps, now);
  const soakHours =
    request.soakHours ?? file.soakHours ?? fittingSoakHours(steps, readTimeOfDay(request.time));
  if (request.soakHours !== undefined && !isSoakHours(request.soakHours))
    throw new UserError(`Give a soak time of 0 to ${soakHoursLimit - 1} hours.`);
  return {
    file: { ...file, rings, ...(soakHours !== undefined && { soakHours }), schedules: [...kept, ...added] },
    schedules,
    retimed,
    notes,
  };
}
