import { setTo } from '../../diagnostics/finding';
import { inProject } from '../../diagnostics/origin';
import { adoptionsIn, withoutAdoption } from '../../project/adoption';
import { isTerraform } from '../../project/export-formats';
import type { Project } from '../../project/read/project';
import type { ProjectFile } from '../../project/schema';
import { isAddress } from '../../project/terraform-address';
import { describeCauses } from '../../schedule/pause-words';
import { pauseToHold } from '../../schedule/pauses';
import { timingOf } from '../../schedule/timing';
import { repeatsIgnoringCase } from '../../support/collections';
import { quoted } from '../../support/words';
import type { Instant } from '../../time/calendar';
import type { CheckRule, Report } from '../rule';

/** Only a replace moves an Automation schedule's start, and nothing triggers one in the apply that adopts it. */
function* duePauses({ file, schedules }: Project, now: Instant): Generator<Report> {
  for (const [index, schedule] of schedules.entries()) {
    const entry = file.schedules[index];
    const timing = entry?.adopt && schedule.kind !== 'update-manager' && timingOf(schedule);
    const pause = timing && pauseToHold(timing, now);
    if (!entry || !pause) continue;
    yield {
      message: `Terraform cannot adopt this Automation schedule and pause it for ${describeCauses(pause)} in one apply. Remove the pause and apply. Then remove the adopt keys and add the pause again.`,
      origin: inProject('schedules', index, 'adopt'),
      fixes: [setTo('Remove the adopt keys', inProject('schedules', index), withoutAdoption(entry))],
    };
  }
}

function* badAddresses({ schedules }: ProjectFile): Generator<Report> {
  for (const [index, entry] of schedules.entries()) {
    for (const { adopt, field } of adoptionsIn(entry)) {
      if (adopt.from === undefined || isAddress(adopt.from)) continue;
      yield {
        message: `${quoted(adopt.from)} is not a Terraform address. Copy it from terraform state list.`,
        origin: inProject('schedules', index, ...field, 'adopt', 'from'),
      };
    }
  }
}

function adoptedTwice({ schedules }: ProjectFile): Report[] {
  const adopting = [...schedules.entries()].filter(([, { adopt }]) => adopt);
  const repeats = repeatsIgnoringCase(adopting, ([, { adopt, name }]) =>
    JSON.stringify([adopt?.from, adopt?.name ?? name]),
  );
  return repeats.map(([index, entry]) => ({
    message:
      'Another schedule adopts the same resource. Only one can, so remove the adopt keys from this one.',
    origin: inProject('schedules', index, 'adopt'),
    fixes: [setTo('Remove the adopt keys', inProject('schedules', index), withoutAdoption(entry))],
  }));
}

export const adoptInvalid: CheckRule = {
  code: 'adopt-invalid',
  severity: 'error',
  summary:
    'An existing resource cannot be adopted: its address is wrong, two schedules claim it, or a pause is due.',
  *checkProject({ project, target, now }) {
    if (isTerraform(target)) yield* duePauses(project, now);
    yield* badAddresses(project.file);
    yield* adoptedTwice(project.file);
  },
};
