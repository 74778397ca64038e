import { isOwnLink } from '../../code/own-links';
import { isOverCopy } from '../../code/read/copies';
import { labelOf } from '../../programme/named';
import { updatesKey } from '../../project/read/actions';
import { namesExtraRun } from '../../schedule/extra-runs';
import type { FieldChange } from '../../schedule/fields/compare';
import type { OperatingSystem } from '../../schedule/services';
import type { Instant } from '../../time/calendar';
import { askedAmong, asksFor, asksForRuns, follows, type AskedEdit, type AskedOf } from './asked';
import { type Effect, type ScheduleEffect } from './effect';
import { gravestFirst, type Objection } from './objection';
import { describeResources, scopesNamed } from './sentences';
import { tallyOf } from './window-words';
import { countOf, firstOf, listOf, namesOf, say, value, type Words } from './words';

/** An objection names a schedule as the user knows it, which is before the edit. */
export const nameOf = ({ before, shown }: ScheduleEffect): Words => value(labelOf(before ?? shown));

export type Ground = Pick<Objection, 'kind' | 'sentence'>;

function lossOf(change: ScheduleEffect, systems: readonly OperatingSystem[]): Words | undefined {
  const [name, { narrowed }] = [nameOf(change), change.aims];
  const { lost, mayLose, unscheduled } = change.machines();
  if (lost.count > 0) {
    const isLast = unscheduled().surely.count === lost.count;
    const left = isLast ? say` No other schedule would patch ${[lost.count === 1 ? 'it' : 'them']}.` : [];
    return say`${name} would lose ${countOf(lost)}: ${namesOf(lost)}.${left}`;
  }
  if (systems.length > 0) return say`${name} would no longer patch its ${[systems.join(' and ')]} machines.`;
  if (narrowed.length > 0)
    return say`${name} would leave out machines that ${scopesNamed(narrowed)} took in.`;
  return mayLose.count > 0 ? say`${name} might lose ${countOf(mayLose)}: ${namesOf(mayLose)}.` : undefined;
}

function gainOf(change: ScheduleEffect, systems: readonly OperatingSystem[]): Words | undefined {
  const [name, { widened }] = [nameOf(change), change.aims];
  const { gained, mayGain } = change.machines();
  if (gained.count > 0) return say`${name} would gain ${countOf(gained)}: ${namesOf(gained)}.`;
  if (widened.length > 0) {
    const which = systems.length > 0 ? systems.join(' and ') : 'more';
    return say`${name} would take in ${[which]} machines through ${scopesNamed(widened)}.`;
  }
  return mayGain.count > 0 ? say`${name} might gain ${countOf(mayGain)}: ${namesOf(mayGain)}.` : undefined;
}

/** One excluded KB is enough to make a Linux schedule patch Windows too, so that alone does not ask for a system. */
function aboutMachines(change: ScheduleEffect, fields: readonly string[]): Ground[] {
  const { aims, before, after } = change;
  const isAsked = (os: OperatingSystem): boolean =>
    fields.some((field) => [updatesKey[os], `${updatesKey[os]}.classifications`, 'kind'].includes(field));
  const onlyIn = (one: readonly OperatingSystem[], other: readonly OperatingSystem[]): OperatingSystem[] =>
    before && after ? one.filter((os) => !other.includes(os)) : [];
  const [dropped, added] = [
    onlyIn(aims.before.systems, aims.after.systems),
    onlyIn(aims.after.systems, aims.before.systems),
  ];
  // Where the targets stay as they were, only a machine itself can have changed, and nobody asked for that.
  const isAimed = aims.differs && (asksFor('machines', fields) || asksFor('scopes', fields));
  const isWanted = (systems: readonly OperatingSystem[]): boolean =>
    systems.every(isAsked) && (isAimed || dropped.length + added.length > 0);
  const lost = !isWanted(dropped) && lossOf(change, aims.differs ? dropped : []);
  const gained = !isWanted(added) && gainOf(change, added);
  return [
    ...(lost ? [{ kind: 'machine-lost' as const, sentence: lost }] : []),
    ...(gained ? [{ kind: 'machine-gained' as const, sentence: gained }] : []),
  ];
}

/** Assignments go with the schedule that they were made for, and this apply makes only those of its own root again. */
function aboutReplacing(change: ScheduleEffect): Ground[] {
  const code = change.before?.member.code;
  if (!code) return [];
  const [policy] = code.policies;
  const link = policy ?? code.attached.find(({ resource }) => !isOwnLink(code, resource))?.resource;
  if (
    !link ||
    !change.resources().some(({ type, action }) => type === 'update-manager' && action === 'replaced')
  )
    return [];
  const until = policy ? 'a remediation task runs' : 'its root is applied too';
  const sentence = say`${nameOf(change)} would be replaced, and lose the machines that ${value(link.address)} has assigned until ${[until]}.`;
  return [{ kind: 'machine-lost', sentence }];
}

function describeChange(change: ScheduleEffect, settings: readonly FieldChange[]): Words {
  const name = nameOf(change);
  if (change.hiddenBy && change.before) return say`${name} could no longer be read.`;
  if (!change.after) return say`${name} would be removed.`;
  if (!change.before) return say`${name} would be added.`;
  const values = settings.map(
    ({ label, before, after }) => say`${[label]} from ${value(before)} to ${value(after)}`,
  );
  if (values.length > 0) return say`${name} would change: ${listOf(values)}.`;
  const [ofResources] = [...describeResources(change), ...change.otherValues];
  if (ofResources) return say`${name} would change in Azure. ${ofResources}`;
  const tally = tallyOf(change.windows());
  return tally
    ? say`${name} would change: ${[tally]}.`
    : say`${name} would change in a value that cannot be worked out.`;
}

/** An extra run is a part of its schedule, and stands alone only once that is gone. */
function comesOrGoesAsAsked(
  { before, after, shown }: ScheduleEffect,
  edits: readonly AskedEdit[],
  now: Instant,
): boolean {
  const does = (action: AskedEdit['action']): boolean => edits.some((edit) => edit.action === action);
  if (does('anything')) return true;
  if (before && after) return false;
  if (namesExtraRun(shown.name) && edits.some(({ name }) => name !== undefined)) return true;
  return after
    ? does('add')
    : does('remove') || (shown.member.code !== null && isOverCopy(shown.member.code, now));
}

function groundsAgainst(
  change: ScheduleEffect,
  { edits, otherEnvironments }: AskedOf,
  now: Instant,
): Ground[] {
  if (comesOrGoesAsAsked(change, edits, now)) return [];
  const fields = edits.flatMap((edit) => edit.fields ?? []);
  const ofMachines = [...aboutMachines(change, fields), ...aboutReplacing(change)];
  const sent = change.settings.filter(({ reachesAzure }) => reachesAzure);
  if (change.before && change.after && fields.length > 0) {
    const settings = sent.filter(({ field }) => !follows(field, fields, change.shown));
    const isReaddressed =
      !fields.includes('name') &&
      !namesExtraRun(change.shown.name) &&
      change.resources().some(({ cause }) => cause === 'address' || cause === 'root');
    const isUnasked =
      settings.length > 0 || isReaddressed || (!asksForRuns(fields) && change.windows().length > 0);
    return isUnasked
      ? [...ofMachines, { kind: 'other-setting', sentence: describeChange(change, settings) }]
      : ofMachines;
  }
  if (!change.changes()) return [];
  const sentence = describeChange(change, sent);
  const isLabelled = otherEnvironments.every((each) => change.before?.qualifier.includes(each));
  return [
    ...ofMachines,
    otherEnvironments.length > 0
      ? {
          kind: 'other-environment',
          sentence: isLabelled ? sentence : say`With ${firstOf(otherEnvironments)}, ${sentence}`,
        }
      : { kind: 'other-schedule', sentence },
  ];
}

export function inOrder(
  { schedules }: Effect,
  groundsOf: (change: ScheduleEffect) => readonly Ground[],
): Objection[] {
  return schedules
    .flatMap((change) =>
      groundsOf(change).map((ground) => ({
        ...ground,
        schedule: nameOf(change),
      })),
    )
    .sort((a, b) => gravestFirst.indexOf(a.kind) - gravestFirst.indexOf(b.kind));
}

/** What an effect does that the user did not ask for, the gravest first. A write is safe if there is none. */
export function objections(found: Effect, asked: readonly AskedEdit[]): Objection[] {
  const askedOf = askedAmong(asked);
  const ofSchedules = inOrder(found, (change) =>
    groundsAgainst(change, askedOf([change.before ?? change.shown, change.shown]), found.period.from),
  );
  const ofFiles = found.unread
    .filter(({ side }) => side === 'after')
    .map(({ place, message }): Objection => ({
      kind: 'unread',
      schedule: null,
      sentence: say`${value(place.file)} could no longer be read in full, so what it deploys would be unknown. ${value(message)}`,
    }));
  const ofLinks = found.strayLinks.map((sentence): Objection => ({
    kind: 'other-schedule',
    schedule: null,
    sentence,
  }));
  return [...ofSchedules, ...ofLinks, ...ofFiles];
}
