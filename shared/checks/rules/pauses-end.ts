import { setTo } from '../../diagnostics/finding';
import type { Project } from '../../project/read/project';
import { freezeAppliesTo } from '../../schedule/exceptions';
import { isKnown, knownValues } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import { listInWords, quoted } from '../../support/words';
import { dayOf, firstDayOf, yearOf, type Instant } from '../../time/calendar';
import { formatDay, isoDay } from '../../time/format';
import type { Report, CheckRule } from '../rule';

const noticeDays = 183;
const yearsAhead = 3;

function* checkUntil(
  { freezes, pausesUntil }: Project,
  schedules: readonly Schedule[],
  now: Instant,
): Generator<Report> {
  const yearly = knownValues(freezes).filter(
    (freeze) =>
      freeze.isEnforced && freeze.isYearly && schedules.some((each) => freezeAppliesTo(freeze, each)),
  );
  if (yearly.length === 0 || !isKnown(pausesUntil)) return;
  const { value: until, origin } = pausesUntil;
  const today = dayOf(now);
  if (until !== null && until > today + noticeDays) return;
  const names = listInWords(yearly.map(({ name }) => quoted(name)));
  const later = firstDayOf((yearOf(today) + yearsAhead + 1) * 12) - 1;
  yield {
    origin,
    message:
      until === null
        ? `The schedules pause only in the first year of ${names}. Set the date up to which yearly freezes are enforced (pausesUntil).`
        : `Yearly freezes ${until < today ? 'were' : 'are'} enforced only until ${formatDay(until)}. After that, the schedules run during ${names}. Choose a later date (pausesUntil).`,
    fixes: [setTo(`Enforce until ${isoDay(later)}`, origin, isoDay(later))],
  };
}

export const pausesEnd: CheckRule = {
  code: 'pauses-end',
  severity: 'warning',
  summary: 'Yearly freezes are enforced only up to a date that is near.',
  checkProject: ({ project, now }) => checkUntil(project, project.schedules, now),
  *checkProgramme({ programme: { project, members }, now }) {
    // Export checks the project's own schedules. This is for a freeze that holds only for code.
    if (!project || [...checkUntil(project, project.schedules, now)].length > 0) return;
    yield* checkUntil(
      project,
      members.filter(({ code }) => code).map(({ schedule }) => schedule),
      now,
    );
  },
};
