import { masked } from '../../evaluate/datum-paths';
import { whyUndated } from '../../programme/named';
import { isKnown, mapField, valueOf } from '../../schedule/field';
import { fieldChanges, whyUnknown, type FieldChange } from '../../schedule/fields/compare';
import { fieldNames, scheduleFields, type FieldName } from '../../schedule/fields/table';
import { assignmentName, type Pair, type Schedule } from '../../schedule/model';
import { firstRun } from '../../schedule/rule-runs';
import { unmoved } from '../../schedule/timing';
import { unique } from '../../support/collections';
import { isExported, type Compared } from './sides';
import { lacksAssignments, type AimChange } from './targets';

// Which fields two sides can be compared in. The table of fields says what each means.

const isAssigned = (field: FieldName): boolean => /^(machines|scopes|runbook)\b/.test(field);

/** Azure holds the start of an Automation schedule as it was when that was created, and an export moves it to a run. */
function startsAlike(before: Compared, after: Compared): boolean {
  const [old, fresh] = [before, after].map(
    ({ member: { timing } }) => timing && firstRun(unmoved(timing))?.start,
  );
  const isMovedOnApply = [before, after].some(
    (side) =>
      isExported(side) && (side.member.schedule.kind !== 'update-manager' || side.member.timing?.exceptions),
  );
  return (
    [before, after].some(isExported) &&
    (old === fresh || (isMovedOnApply && [before, after].some(({ from }) => from === 'azure')))
  );
}

const isAutomationInUtc = ({ member: { schedule } }: Compared): boolean =>
  schedule.kind !== 'update-manager' && /^(Etc\/)?UTC$/.test(valueOf(schedule.zone)?.name ?? '');

/** One kind of source leaves unsaid what another spells out, and that is no change. */
function countsAcrossSources(field: FieldName, before: Compared, after: Compared, aims: AimChange): boolean {
  const { inCode, reachesAzure } = scheduleFields[field];
  if (field === 'scopes.subscriptions') return aims.differs;
  if (field === 'start') return !startsAlike(before, after);
  // An export sends Automation the name that Azure would answer with.
  if (field === 'timeZone' && [before, after].every(isAutomationInUtc)) return false;
  if (field === 'azure') {
    const keys = ['subscriptionId', 'resourceGroup', 'location', 'automationAccount'] as const;
    const pairs = keys.map((key) => [before.place[key]?.toLowerCase(), after.place[key]?.toLowerCase()]);
    return pairs.some(([old, fresh]) => old && fresh && old !== fresh);
  }
  return (
    inCode !== 'project' &&
    inCode !== 'detail' &&
    field !== 'events' &&
    reachesAzure.includes(after.member.schedule.kind)
  );
}

const isMark = ({ name, value }: Pair): boolean =>
  name === 'creation_mode' ? value === 'terraform' : /^terraform-\w+-patchwindow-/.test(name);

/** An export's modules add tags that say who made the resource. No project lists those. */
const withoutMarks = (schedule: Schedule): Schedule => ({
  ...schedule,
  tags: schedule.tags.filter((tag) => !isKnown(tag) || !isMark(tag.value)),
});

/** Code knows a scope only by the name of its assignment. */
const withAssignmentNames = (schedule: Schedule): Schedule => ({
  ...schedule,
  scopes: schedule.scopes.map((field) =>
    mapField(field, (scope) => ({ ...scope, name: assignmentName(schedule.name, scope) })),
  ),
});

export function compareSettings(before: Compared, after: Compared, aims: AimChange): FieldChange[] {
  const isSilent = lacksAssignments(before) || lacksAssignments(after);
  const isAcrossExport = before.from !== after.from && [before, after].some(isExported);
  const compared = ({ member: { schedule, code } }: Compared): Schedule => {
    if (!isAcrossExport) return schedule;
    return withoutMarks(code ? schedule : withAssignmentNames(schedule));
  };
  return fieldChanges(compared(before), compared(after)).filter(
    ({ field }) =>
      !(isSilent && isAssigned(field)) &&
      (before.from === after.from || countsAcrossSources(field, before, after, aims)),
  );
}

/** Something that cannot be worked out, and so cannot be said to stay as it is. */
export interface Uncompared {
  readonly label: string;
  readonly reason: string;
  /** False where no window or machine depends on it. */
  readonly matters: boolean;
}

export function uncomparedIn(side: Compared): Uncompared[] {
  const { schedule, code } = side.member;
  const undated = whyUndated(side);
  const fields = code?.unknowns.size === 0 || !code ? [] : fieldNames;
  const doubt = code?.resource.doubt;
  return [
    ...(doubt ? [{ label: 'Whether it is deployed', reason: doubt.reason, matters: true }] : []),
    ...(undated === null ? [] : [{ label: 'Dates', reason: undated, matters: true }]),
    ...fields
      .filter((field) => undated === null || !scheduleFields[field].decidesRuns)
      .flatMap((field) =>
        whyUnknown(field, schedule).map((reason) => ({
          label: scheduleFields[field].label,
          reason,
          // The windows were worked out without the start date, so the rule does not need one.
          matters: !['start', 'description', 'tags'].includes(field),
        })),
      ),
  ];
}

/** Whether what cannot be worked out is written differently, as far as it can be read. */
export function unknownsDiffer(before: Compared, after: Compared): boolean {
  const [old, fresh] = [before, after].map(({ member: { code } }) => {
    const unknowns = [
      ...(code?.unknowns.values() ?? []),
      ...(code?.resource.doubt ? [code.resource.doubt] : []),
    ];
    return unique(unknowns.map((unknown) => `${masked(unknown)} ${unknown.reason}`))
      .sort()
      .join('\n');
  });
  return before.from === after.from && old !== fresh;
}
