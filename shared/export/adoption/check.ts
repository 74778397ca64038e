import { setTo, type Finding } from '../../diagnostics/finding';
import { inProject } from '../../diagnostics/origin';
import { adoptionsIn, withoutAdoption } from '../../project/adoption';
import { isTerraform, type Target } from '../../project/export-formats';
import type { Project } from '../../project/read/project';
import { isAddress } from '../../project/terraform-address';
import { describeCauses } from '../../schedule/pause-words';
import { pauseToHold } from '../../schedule/pauses';
import { timingOf } from '../../schedule/timing';
import { repeatsIgnoringCase } from '../../support/collections';
import { quoted } from '../../support/words';
import type { Instant } from '../../time/calendar';

const kind = { code: 'adopt-invalid', severity: 'error' } as const;

/** Only a replace moves an Automation schedule's start, and nothing triggers one in the apply that adopts it. */
function* checkDuePauses({ file, schedules }: Project, now: Instant): Generator<Finding> {
  for (const [index, schedule] of schedules.entries()) {
    const entry = file.schedules[index];
    const timing = entry?.adopt && schedule.kind !== 'update-manager' && timingOf(schedule);
    const pause = timing && pauseToHold(timing, now);
    if (!entry || !pause) continue;
    yield {
      ...kind,
      message: `The apply that adopts it would not pause it for ${describeCauses(pause)}. Adopt it without that, apply, remove the adopt keys, and then add it again.`,
      schedule: entry.name,
      origin: inProject('schedules', index, 'adopt'),
      fixes: [setTo('It is adopted already', inProject('schedules', index), withoutAdoption(entry))],
    };
  }
}

export function* checkAdoption(project: Project, target: Target, now: Instant): Generator<Finding> {
  if (isTerraform(target)) yield* checkDuePauses(project, now);
  const entries = [...project.file.schedules.entries()];
  for (const [index, entry] of entries) {
    for (const { adopt, field } of adoptionsIn(entry)) {
      if (adopt.from === undefined || isAddress(adopt.from)) continue;
      const message = `${quoted(adopt.from)} is not a Terraform address. Copy it from terraform state list.`;
      const origin = inProject('schedules', index, ...field, 'adopt', 'from');
      yield { ...kind, message, schedule: entry.name, origin, fixes: [] };
    }
  }
  const adopting = entries.filter(([, { adopt }]) => adopt);
  for (const [index, entry] of repeatsIgnoringCase(adopting, ([, { adopt, name }]) =>
    JSON.stringify([adopt?.from, adopt?.name ?? name]),
  )) {
    yield {
      ...kind,
      message: 'Another schedule adopts the same resource. A copy must make its own.',
      schedule: entry.name,
      origin: inProject('schedules', index, 'adopt'),
      fixes: [setTo('Adopt nothing here', inProject('schedules', index), withoutAdoption(entry))],
    };
  }
}
