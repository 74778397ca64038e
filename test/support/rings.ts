import { checkProgramme } from '../../shared/checks/check';
import { ringOrder } from '../../shared/checks/rules/ring-order';
import { ringUnknown } from '../../shared/checks/rules/ring-unknown';
import { withProject } from '../../shared/code/read/with-project';
import { coverageOf } from '../../shared/programme/coverage/coverage';
import { programmeOf } from '../../shared/programme/programme';
import { codeIn, maintenanceBlock } from './code';
import { read } from './core';
import { monthWeekday, now, project, schedule } from './projects';

/** A Windows schedule named after its ring, so many days after Patch Tuesday at 22:00 in Berlin. */
export const inRing = (ring, offset, changes = {}) =>
  schedule({ name: ring, ring, recurrence: monthWeekday(2, 'Tuesday', offset), windows: {}, ...changes });

export const ringed = (schedules, changes = {}) =>
  project(schedules, { rings: ['dev', 'test', 'prod'], ...changes });

export const programmeFor = (file, code = {}) =>
  programmeOf('test', read(file), withProject(file, codeIn(code)));

export function ringFindings(programme, at = now) {
  return checkProgramme(programme, coverageOf(programme, null), at, [ringOrder, ringUnknown]);
}

/** A Windows configuration in Terraform, so many days after Patch Tuesday at 22:00 UTC. */
export const inCode = (name, offset, window = {}) =>
  maintenanceBlock(
    { recur_every: `"Month Second Tuesday Offset${offset}"`, ...window },
    { name: `"${name}"` },
    name,
  ).replace('linux {', 'windows {');
