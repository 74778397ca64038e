import { changeHeadings, headingOf, settingRows } from '../../shared/workspace/effect/layout';
import type { EffectReport, ReportSize, ScheduleReport } from '../../shared/workspace/effect/report';
import { plainText, type Words } from '../../shared/workspace/effect/words';
import { table } from './terminal';

/** JSON has every window. Its counts of machines are exact, and it names this many of each. */
export const sizeForJson: ReportSize = { windows: Infinity, names: 1000 };

/** A line break in a value could pass for a line of the report. */
export const onOneLine = (words: Words): string => plainText(words).replace(/\s*\n\s*/g, ' ');

const widestColumn = 44;

/** Long values go below their label, where a table would wrap. */
function settingsAsText(schedule: ScheduleReport): string[] {
  const [headings = [], ...rows] = settingRows(schedule).map((row) => row.map(onOneLine));
  const isWide = (row: readonly string[]): boolean =>
    row.length > 2 && row.some(({ length }) => length > widestColumn);
  const narrow = rows.filter((row) => !isWide(row));
  return [
    ...(narrow.length > 0 ? [table([headings, ...narrow], '  ')] : []),
    ...rows
      .filter(isWide)
      .map(([label, before, after]) => `  ${label}\n    Before  ${before}\n    After   ${after}`),
  ];
}

function scheduleAsText(schedule: ScheduleReport): string {
  const { consequences, notes, windows, moreWindows } = schedule;
  const sentences = [...consequences, ...notes].map((sentence) => `  ${onOneLine(sentence)}`);
  const rows = windows.length > 0 ? table([changeHeadings, ...windows.map(({ cells }) => cells)], '  ') : '';
  const more = moreWindows > 0 ? `\n  And ${moreWindows} more, which --json lists.` : '';
  const parts = [sentences.join('\n'), settingsAsText(schedule).join('\n'), rows + more];
  return [onOneLine(headingOf(schedule)), parts.filter(Boolean).join('\n\n')].filter(Boolean).join('\n');
}

export function effectAsText({ alarms, schedules, summary }: EffectReport): string {
  return [alarms.map(onOneLine).join('\n'), ...schedules.map(scheduleAsText), summary]
    .filter(Boolean)
    .join('\n\n');
}

export const unreadAsText = ({ unread }: EffectReport): string[] => unread.map(onOneLine);

const textOrNull = (words: Words | null): string | null => words && plainText(words);

function scheduleAsJson(schedule: ScheduleReport): object {
  const { status, differs, formerName, environment, machines, scopes, resources, pauses } = schedule;
  return {
    name: plainText(schedule.name),
    ...(environment && { environment: plainText(environment) }),
    ring: textOrNull(schedule.ring),
    status,
    ...(formerName && { formerName: plainText(formerName) }),
    differs,
    notes: [...schedule.consequences, ...schedule.notes].map(plainText),
    settings: schedule.settings.map((each) => ({
      ...each,
      before: textOrNull(each.before),
      after: textOrNull(each.after),
    })),
    machines,
    scopes,
    resources,
    ...(pauses.length > 0 && { pauses }),
  };
}

export function effectAsJson(report: EffectReport): object {
  const { period, differs, unscheduled, schedules } = report;
  const all = schedules.flatMap(({ name, ring, windows }) =>
    windows.map(({ before, after }) => ({
      about: { schedule: plainText(name), ring: textOrNull(ring) },
      before,
      after,
    })),
  );
  return {
    from: new Date(period.from).toISOString(),
    to: new Date(period.to).toISOString(),
    differs,
    unscheduled,
    notes: report.alarms.map(plainText),
    moved: all.flatMap(({ about, before, after }) => (before && after ? { ...about, before, after } : [])),
    appeared: all.flatMap(({ about, before, after }) => (after && !before ? { ...about, ...after } : [])),
    vanished: all.flatMap(({ about, before, after }) => (before && !after ? { ...about, ...before } : [])),
    schedules: schedules.map(scheduleAsJson),
    warnings: unreadAsText(report),
  };
}
