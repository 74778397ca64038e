import { rules } from '../checks/all-rules';
import { checkCodeSchedules, checkMember, checkProgramme } from '../checks/check';
import { worstFirst, type Finding } from '../diagnostics/finding';
import { checkForExport } from '../export/export';
import { exportOptions } from '../export/options';
import { finish, mapInSteps, type Steps } from '../support/steps';
import type { Instant } from '../time/calendar';
import type { Workspace } from './workspace';

export interface Findings {
  readonly ofProject: readonly Finding[];
  readonly ofCode: readonly Finding[];
  readonly ofProgramme: readonly Finding[];
  /** Those among them that one schedule gives by itself. */
  readonly own: ReadonlySet<Finding>;
}

const programmeRules = rules.filter((rule) => rule.checkProgramme);

export function* checkInSteps(
  { programme, coverage }: Pick<Workspace, 'programme' | 'coverage'>,
  now: Instant,
): Steps<Findings> {
  const { project, inCode, members } = programme;
  const own = yield* mapInSteps(members, (member) => checkMember(member, now), [0, 0.4]);
  const ofProject =
    project && !programme.isPartial ? checkForExport(project, exportOptions(project.file), now) : [];
  const ofProgramme = yield* mapInSteps(
    programmeRules,
    (rule) => checkProgramme(programme, coverage(), now, [rule]),
    [0.5, 1],
  );
  return {
    ofProject,
    ofCode: checkCodeSchedules(inCode, now),
    ofProgramme: worstFirst(ofProgramme.flat()),
    own: new Set(own.flat()),
  };
}

/** Every finding, errors first. */
export function check(workspace: Workspace, now: Instant): Finding[] {
  const { ofProject, ofCode, ofProgramme } = finish(checkInSteps(workspace, now));
  return worstFirst([...ofProject, ...ofCode, ...ofProgramme]);
}
