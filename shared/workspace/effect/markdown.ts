import { counted } from '../../support/words';
import { changeHeadings, headingOf, settingRows } from './layout';
import type { EffectReport, ScheduleReport } from './report';
import { say, type Words } from './words';

/** GitHub takes a comment of 65,536 characters. */
const mostCharacters = 60_000;
const mostRows = 24;
const mostCharactersQuoted = 400;

/** Several words with no sign that Markdown or GitHub acts on, as in a date or a message, read better as they are. */
const isHarmlessProse = (line: string): boolean =>
  /^\p{L}[\p{L}\p{N} ,'"().:]* [\p{L}\p{N} ,'"().:]*$/u.test(line) && !/\.\S|:[^\d ]|:\d+:/.test(line);

/** In a code span nothing is markup, a link or a mention. */
function asText(text: string): string {
  const line = (
    text.length > mostCharactersQuoted ? `${text.slice(0, mostCharactersQuoted)}…` : text
  ).replace(/[\s\p{Cc}]+/gu, ' ');
  if (isHarmlessProse(line)) return line;
  const fence = '`'.repeat(Math.max(0, ...Array.from(line.matchAll(/`+/g), ([run]) => run.length)) + 1);
  return fence.length > 1 || line.trim() === '' ? `${fence} ${line} ${fence}` : `\`${line}\``;
}

const inline = (words: Words): string =>
  words.map((piece) => (typeof piece === 'string' ? piece : asText(piece.text))).join('');
const bullets = (sentences: readonly Words[]): string =>
  sentences.map((each) => `- ${inline(each)}`).join('\n');

/** A bar ends a cell even inside a code span, and a backslash in front of ours would undo it. */
function tableOf([headings = [], ...rows]: readonly (readonly string[])[]): string {
  const escaped = (cell: string): string =>
    cell.replace(/(\\*)\|/g, (_, slashes) => `${slashes ? `${slashes} ` : ''}\\|`);
  const lines = [headings, headings.map(() => '---'), ...rows].map(
    (cells) => `| ${cells.map(escaped).join(' | ')} |`,
  );
  return rows.length > 0 ? lines.join('\n') : '';
}

const paragraphs = (texts: readonly string[]): string => texts.filter(Boolean).join('\n\n');

const sectionOf = (schedule: ScheduleReport): string =>
  paragraphs([
    `#### ${inline(headingOf(schedule))}`,
    bullets([...schedule.consequences, ...schedule.notes]),
    tableOf(settingRows(schedule).map((row) => row.map(inline))),
  ]);

function windowsOf({ name, windows, moreWindows }: ScheduleReport): string {
  const more = moreWindows + Math.max(0, windows.length - mostRows);
  return paragraphs([
    inline(say`Windows of ${name}:`),
    tableOf([changeHeadings, ...windows.slice(0, mostRows).map(({ cells }) => cells)]),
    more > 0 ? `And ${more} more.` : '',
  ]);
}

/** As many as fit, from the first on. */
function fitting(
  schedules: readonly ScheduleReport[],
  write: (schedule: ScheduleReport) => string,
  room: number,
): string {
  const pieces: string[] = [];
  for (const schedule of schedules) {
    const piece = write(schedule);
    room -= piece.length + 2;
    if (room < 0) {
      const rest = counted(schedules.length - pieces.length, 'more schedule');
      return paragraphs([...pieces, `And ${rest}. Run \`patchwindow diff\` for all.`]);
    }
    pieces.push(piece);
  }
  return paragraphs(pieces);
}

/** For a comment on a pull request: a section for each schedule, and the windows folded away below. */
export function effectAsMarkdown({ alarms, summary, schedules, unread }: EffectReport): string {
  const top = paragraphs([
    '### Patch windows',
    ...alarms.map((alarm) => `**${inline(alarm)}**`),
    summary,
    unread.length > 0 ? `The comparison may be incomplete (${counted(unread.length, 'warning')}):` : '',
    bullets(unread.slice(0, 5)),
  ]);
  const sections = fitting(schedules, sectionOf, 0.7 * mostCharacters - top.length);
  const moving = schedules.filter(({ windows }) => windows.length > 0);
  const tables = fitting(moving, windowsOf, mostCharacters - top.length - sections.length);
  return paragraphs([
    top,
    sections,
    tables && `<details><summary>Each window</summary>\n\n${tables}\n\n</details>`,
  ]);
}
