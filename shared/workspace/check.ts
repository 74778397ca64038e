import { rules } from '../checks/all-rules';
import { checkCodeSchedules, checkMember, checkProgramme, checkWholeProject } from '../checks/check';
import { worstFirst, type Finding } from '../diagnostics/finding';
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

type Checkable = Pick<Workspace, 'programme' | 'coverage'>;

export function* checkInSteps({ programme, coverage }: Checkable, now: Instant): Steps<Findings> {
  const { inCode, members } = programme;
  const own = yield* mapInSteps(members, (member) => checkMember(member, now), [0, 0.4]);
  const ofProject = checkWholeProject(programme, coverage, now);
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
export function check(workspace: Checkable, now: Instant): Finding[] {
  const { ofProject, ofCode, ofProgramme } = finish(checkInSteps(workspace, now));
  return worstFirst([...ofProject, ...ofCode, ...ofProgramme]);
}
