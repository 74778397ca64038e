import type { Finding } from '../diagnostics/finding';
import type { Coverage } from '../programme/coverage/coverage';
import type { Programme } from '../programme/programme';
import type { Instant } from '../time/calendar';
import { rules } from './all-rules';
import { checkCodeSchedules, checkMemberWith, checkProgramme, checkWholeProject } from './check';

const lookingAhead = rules.filter(({ looksAhead }) => looksAhead);
const ofToday = rules.filter(({ looksAhead }) => !looksAhead);
const codesAhead = new Set(lookingAhead.map(({ code }) => code));

/** What is wrong today whatever the dates, and what goes wrong in the part of a period that is still to come. */
export function checkPeriod(
  programme: Programme,
  coverage: Coverage,
  now: Instant,
  period: { readonly from: Instant; readonly to: Instant },
): Finding[] {
  const [from, to] = [Math.max(now, period.from), period.to];
  const standing = [
    ...checkWholeProject(programme, () => coverage, now),
    ...checkCodeSchedules(programme.inCode, now),
    ...checkProgramme(programme, coverage, now, ofToday),
  ].filter(({ code }) => !codesAhead.has(code));
  const dated =
    from < to
      ? [
          ...programme.members.flatMap((member) => checkMemberWith(lookingAhead, member, from, to)),
          ...checkProgramme(programme, coverage, now, lookingAhead, { from, to }),
        ]
      : [];
  return [...standing, ...dated].filter(({ at }) => at === undefined || (at >= from && at < to));
}
