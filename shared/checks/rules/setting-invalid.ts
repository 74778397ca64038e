import { setTo } from '../../diagnostics/finding';
import { ownPlaces } from '../../project/read/project';
import { isKnown } from '../../schedule/field';
import { pausesOf } from '../../schedule/pauses';
import { addedRuns, firstRun } from '../../schedule/rule-runs';
import { timingOf } from '../../schedule/timing';
import { dayOf, yearOf } from '../../time/calendar';
import { zoneYears } from '../../time/zone';
import { reportInvalid, type CheckRule } from '../rule';

export const settingInvalid: CheckRule = {
  code: 'setting-invalid',
  severity: 'error',
  summary: 'A project setting cannot be used: a name in the azure block, or horizonYear.',
  *checkProject({ project: { file, azure, horizonYear, schedules } }) {
    const { subscriptionId, resourceGroup, resourceGroupExpression, location, automationAccount } = azure;
    yield* reportInvalid([
      subscriptionId,
      resourceGroup,
      resourceGroupExpression,
      location,
      automationAccount,
      horizonYear,
    ]);
    for (const [, own] of ownPlaces(file))
      yield* reportInvalid([own.resourceGroup, own.location, own.automationAccount]);
    if (!isKnown(horizonYear)) return;
    for (const schedule of schedules) {
      const timing = schedule.kind === 'update-manager' ? null : timingOf(schedule);
      if (!timing) continue;
      const starts = [
        firstRun(timing),
        ...pausesOf(timing).map(({ resumes }) => resumes),
        ...addedRuns(timing, 0),
      ];
      const late = starts.findIndex((run) => run && yearOf(dayOf(run.nominal)) > horizonYear.value);
      if (late < 0) continue;
      yield {
        origin: schedule.startDate.origin,
        message: `${late === 0 ? 'The first run' : 'An extra run, or a run after a pause,'} is later than the time zone data in the export, which ends with ${horizonYear.value}. Set horizonYear to a later year.`,
        fixes: [setTo(`Extend it to ${zoneYears.last}`, horizonYear.origin, zoneYears.last)],
      };
    }
  },
};
