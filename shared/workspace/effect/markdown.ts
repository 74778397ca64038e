import { counted } from '../../support/words';
import type { Diff, ScheduleChange } from './diff';
import { changeHeadings, describeDiff, describeScheduleChange, describeWindowChange } from './wording';

/** GitHub takes a comment of 65,536 characters. */
const mostCharacters = 60_000;
const mostRows = 24;
const mostCharactersQuoted = 400;

/** In a code span nothing is markup, a link or a mention. */
function asCode(text: string): string {
  const line = (
    text.length > mostCharactersQuoted ? `${text.slice(0, mostCharactersQuoted)}…` : text
  ).replace(/[\s\p{Cc}]+/gu, ' ');
  const fence = '`'.repeat(Math.max(0, ...Array.from(line.matchAll(/`+/g), ([run]) => run.length)) + 1);
  return fence.length > 1 || line.trim() === '' ? `${fence} ${line} ${fence}` : `\`${line}\``;
}

function lineOf(change: ScheduleChange): string {
  const { name, ring, formerName, notes } = change;
  const what = describeScheduleChange({ ...change, formerName: asCode(formerName ?? '') });
  return [
    `- ${asCode(name)}${ring === null ? '' : ` (ring ${asCode(ring)})`}: ${what}`,
    ...notes.map((note) => `  - ${asCode(note)}`),
  ].join('\n');
}

function tableOf({ name, windows }: ScheduleChange): string {
  const rows = [
    changeHeadings,
    changeHeadings.map(() => '---'),
    ...windows.slice(0, mostRows).map(describeWindowChange),
  ];
  const more = windows.length > mostRows ? `\n\nAnd ${windows.length - mostRows} more.` : '';
  return `Windows of ${asCode(name)}:\n\n${rows.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}${more}`;
}

/** As many as fit, from the first on. */
function fitting(
  changes: readonly ScheduleChange[],
  write: (change: ScheduleChange) => string,
  room: number,
): string[] {
  const pieces: string[] = [];
  for (const change of changes) {
    const piece = write(change);
    room -= piece.length + 2;
    if (room < 0)
      return [
        ...pieces,
        `\nAnd ${counted(changes.length - pieces.length, 'more schedule')}. Run \`patchwindow diff\` for all.`,
      ];
    pieces.push(piece);
  }
  return pieces;
}

/** For a comment on a pull request: a line for each schedule, and the windows folded away below. */
export function diffAsMarkdown(diff: Diff, warnings: readonly string[]): string {
  const lines = fitting(diff.schedules, lineOf, mostCharacters / 2).join('\n');
  const unread = warnings
    .slice(0, 5)
    .map((warning) => `- ${asCode(warning)}`)
    .join('\n');
  const moving = diff.schedules.filter(({ windows }) => windows.length > 0);
  const tables = fitting(moving, tableOf, mostCharacters - lines.length - unread.length).join('\n\n');
  return [
    '### Patch windows',
    describeDiff(diff),
    lines,
    unread && `The comparison may be incomplete (${counted(warnings.length, 'warning')}):\n\n${unread}`,
    tables && `<details><summary>Each window</summary>\n\n${tables}\n\n</details>`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
