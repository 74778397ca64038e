import { rules } from '../../shared/checks/all-rules';
import { checkCodeSchedules, checkMember, checkProgramme } from '../../shared/checks/check';
import { worstFirst, type Finding } from '../../shared/diagnostics/finding';
import { checkForExport } from '../../shared/export/export';
import { exportOptions } from '../../shared/export/options';
import type { Coverage } from '../../shared/programme/coverage/coverage';
import type { Programme } from '../../shared/programme/programme';
import { mapInSteps, type Steps } from '../../shared/support/steps';
import type { Instant } from '../../shared/time/calendar';

export interface Findings {
  readonly ofProject: readonly Finding[];
  readonly ofCode: readonly Finding[];
  readonly ofProgramme: readonly Finding[];
  /** Those among them that one schedule gives by itself. */
  readonly own: ReadonlySet<Finding>;
}

const programmeRules = rules.filter((rule) => rule.checkProgramme);

export function* checkAll(programme: Programme, coverage: Coverage, now: Instant): Steps<Findings> {
  const { project, inCode, members } = programme;
  const own = yield* mapInSteps(members, (member) => checkMember(member, now), [0, 0.4]);
  const ofProject = project ? checkForExport(project, exportOptions(project.file), now) : [];
  const ofProgramme = yield* mapInSteps(
    programmeRules,
    (rule) => checkProgramme(programme, coverage, now, [rule]),
    [0.5, 1],
  );
  return {
    ofProject,
    ofCode: checkCodeSchedules(inCode, now),
    ofProgramme: worstFirst(ofProgramme.flat()),
    own: new Set(own.flat()),
  };
}
