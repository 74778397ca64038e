import { masked } from '../../evaluate/datum-paths';
import { pairsObject } from '../../schedule/azure-values';
import { isKnown, valueOf } from '../../schedule/field';
import { asSent, differIn } from '../../schedule/fields/compare';
import type { EntryKey, FieldName, WrittenField } from '../../schedule/fields/table';
import type { Schedule } from '../../schedule/model';
import type { Instant } from '../../time/calendar';
import { formatClock } from '../../time/format';
import { writeMap } from './collections';
import { DateWriter } from './fields/dates';
import { writeMachines } from './fields/machines';
import { writeRule } from './fields/rule';
import { writeRunbook } from './fields/runbook';
import { writeScopes } from './fields/scopes';
import { writeUpdates } from './fields/updates';
import { writeText } from './free-text';
import type { EditedSchedule } from './revision';
import { durationLike, zoneLike } from './spelling';

/** An ARM child resource has its account's name in front, which stays. */
export function writeName({ body, layout }: EditedSchedule, name: string): void {
  const old = masked(body.get(layout.name));
  body.set(layout.name, old.slice(0, old.lastIndexOf('/') + 1) + name);
}

function writeDuration({ body, layout }: EditedSchedule, minutes: number): void {
  if (layout.family === 'maintenance') return body.set(layout.duration, formatClock(minutes));
  const path = body.require(layout.patching?.duration ?? null, 'a duration');
  body.set(path, durationLike(body.get(path), minutes, layout.patching?.durationAs ?? 'iso'));
}

function writeTags({ body, layout }: EditedSchedule, { tags }: Schedule): void {
  const path = body.require(layout.family === 'maintenance' ? layout.tags : null, 'tags');
  writeMap(body, path, pairsObject(tags.filter(isKnown).map(({ value }) => value)));
}

/**
 * Writes whatever means something else in the code than is wanted. Each piece is compared just before its
 * turn, because an earlier one can move it: a bare `Week` follows the start, and an instant follows the zone.
 */
export function writeSchedule(subject: EditedSchedule, wanted: Schedule, now: Instant): void {
  const { body, layout } = subject;
  const differs = (field: FieldName): boolean => differIn(field, subject.current.schedule, wanted);
  const whenDifferent = <T>(field: FieldName, value: T | undefined, write: (value: T) => void): void => {
    if (value !== undefined && differs(field)) write(value);
  };

  const dates = new DateWriter(subject, wanted, now);
  const movesOffsets = differs('timeZone') && layout.family === 'automation';
  const steps: Record<EntryKey<WrittenField>, (() => void) | null> = {
    timeZone: () =>
      whenDifferent('timeZone', valueOf(wanted.zone), (zone) =>
        body.set(
          layout.zone,
          zoneLike(body.get(layout.zone), zone, wanted.kind, body.resource.kind !== 'terraform'),
        ),
      ),
    start() {
      if (movesOffsets || differs('start') || differs('localTime')) dates.start();
    },
    recurrence: () =>
      whenDifferent('recurrence', valueOf(asSent(wanted).recurrence), (rule) => writeRule(subject, rule)),
    end() {
      if (movesOffsets || differs('end')) dates.end();
    },
    durationMinutes: () =>
      whenDifferent('durationMinutes', valueOf(wanted.durationMinutes) ?? undefined, (minutes) =>
        writeDuration(subject, minutes),
      ),
    // Some dialects keep the reboot setting inside a system's block, so one step writes all three.
    windows: () => writeUpdates(subject, wanted),
    linux: null,
    reboot: null,
    patchMode() {
      if (layout.family === 'maintenance')
        whenDifferent('patchMode', valueOf(wanted.patchMode), (mode) => body.set(layout.patchMode, mode));
    },
    description: () =>
      whenDifferent('description', wanted.description, (text) =>
        writeText(
          body,
          body.require(layout.family === 'automation' ? layout.description : null, 'a description'),
          text || undefined,
        ),
      ),
    tags() {
      if (differs('tags')) writeTags(subject, wanted);
    },
    machines: () => writeMachines(subject, wanted),
    scopes: () => writeScopes(subject, wanted),
    runbook: () =>
      whenDifferent('runbook', valueOf(wanted.runbook), (runbook) => writeRunbook(subject, runbook)),
    name: () => whenDifferent('name', wanted.name, (name) => writeName(subject, name)),
  };
  for (const step of Object.values(steps)) step?.();
}
