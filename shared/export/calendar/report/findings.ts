import { checkPeriod } from '../../../checks/period';
import { worstFirst, type Finding } from '../../../diagnostics/finding';
import { groupBy, sortedBy, unique } from '../../../support/collections';
import { capitalised, counted, someInWords } from '../../../support/words';
import type { Board } from '../board';
import { aside, paragraph, section, table, whole, type Html } from './html';

const mostLinesPerCode = 12;

/** The errors and warnings of the period, but for those about a schedule that is not shown. */
export function openFindings({ programme, coverage, members, now, from, to }: Board): Finding[] {
  const shown = new Set(members.map(({ schedule }) => schedule.name));
  const open = checkPeriod(programme, coverage, now, { from, to }).filter(
    ({ severity, schedule }) => severity !== 'info' && (schedule === undefined || shown.has(schedule)),
  );
  return worstFirst(sortedBy(open, ({ code, schedule = '', message }) => `${code} ${schedule} ${message}`));
}

export function findingsSection(findings: readonly Finding[]): Html {
  const rows = [...groupBy(findings, ({ code }) => code)].flatMap(([code, same]) => {
    const kind = [capitalised(same[0].severity), aside(whole(code))];
    const alike = [...groupBy(same, ({ message }) => message)];
    const lines = alike.slice(0, mostLinesPerCode).map(([message, each]) => {
      const subjects = unique(each.flatMap(({ schedule, machine }) => schedule ?? machine ?? []));
      return [kind, [message, subjects.length > 0 && aside(someInWords(subjects, mostLinesPerCode))]];
    });
    const more = alike.slice(mostLinesPerCode).flatMap(([, each]) => each).length;
    return more > 0
      ? [
          ...lines,
          [kind, `${counted(more, 'more problem')} of this kind. "patchwindow check" lists them all.`],
        ]
      : lines;
  });
  return section(
    'Open problems',
    paragraph(
      rows.length > 0
        ? 'These problems affect the period of this report.'
        : 'The checks find no problem in this period.',
    ),
    rows.length > 0 && table('named', ['Severity', 'Problem'], rows),
  );
}
