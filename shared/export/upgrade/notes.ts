import { isTerraform, type Target } from '../../project/export-formats';
import { entryNameOf } from '../../schedule/complete';
import { valueOf } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import { comingPauses } from '../../schedule/pauses';
import { nextRun } from '../../schedule/runs';
import { timingOf } from '../../schedule/timing';
import { listFirstFew, listInWords } from '../../support/words';
import type { Instant } from '../../time/calendar';
import { formatInZone } from '../../time/format';
import type { Deployment } from '../deployment';
import type { OldSchedule } from './old-export';
import type { SplitSchedule } from './parts';

export function livingOn({ schedule, inForce, ending, isCutShort }: SplitSchedule, target: Target): string {
  const { name, kind } = schedule;
  const zone = valueOf(schedule.zone);
  return [
    `An earlier export split ${name} into several schedules. The current one, ${inForce.name}, stays under that name, and no longer expires at a freeze or a skipped run.`,
    isCutShort && zone && `Apply this before ${formatInZone(inForce.expires, zone)}, when it would expire.`,
    kind !== 'update-manager' &&
      isTerraform(target) &&
      'Where its dates change, Terraform replaces it under the same name, as it does any Automation schedule.',
    ending &&
      `Machines that a policy, the portal or another repository assigns to ${name} are on a schedule that has expired. Assign them to ${inForce.name} before you apply.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function howToDelete(commands: readonly string[]): string {
  const blanks = ['RESOURCE_GROUP', 'AUTOMATION_ACCOUNT', 'MACHINE_ID'].filter((blank) =>
    commands.some((command) => command.includes(blank)),
  );
  const filling = blanks.length > 0 ? `, with your own values for ${listInWords(blanks)}` : '';
  return `After you deploy, delete the leftover schedules with these commands${filling}:`;
}

/** Parts were applied once, ahead of time. Whoever did that thinks that the freeze is taken care of. */
export function needingAnApply(deployed: readonly Schedule[], now: Instant): string[] {
  const pausing = deployed.filter((schedule) => {
    const timing = timingOf(schedule);
    return timing && comingPauses(timing, now).length > 0;
  });
  if (pausing.length === 0) return [];
  return [
    `A freeze or skip that was applied in advance now needs an apply at its time, or its runs happen. That holds for ${listFirstFew(pausing.map(({ name }) => name))}. \`patchwindow next\` gives the times.`,
  ];
}

/** The upgrade changes a tag of every maintenance configuration, and Azure takes no change to one that has expired. */
export function tooLateToChange(
  old: readonly OldSchedule[],
  { schedules }: Deployment,
  now: Instant,
): string[] {
  const expired = new Set(old.filter(({ expires }) => expires <= now).map(({ name }) => name));
  const over = schedules.filter(
    ({ name, kind, extraOf, timing }) =>
      kind === 'update-manager' && extraOf === undefined && expired.has(name) && !nextRun(timing, now),
  );
  return over.map(
    (schedule) =>
      `${entryNameOf(schedule)} has expired, so Azure would refuse the upgrade's change to it. Remove it from the project, and export again before you apply.`,
  );
}
