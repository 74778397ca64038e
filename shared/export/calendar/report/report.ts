import { describeUnread } from '../../../code/unread';
import type { Finding } from '../../../diagnostics/finding';
import { machinesOfAll } from '../../../programme/coverage/coverage';
import { assumptions } from '../../../schedule/assumptions';
import { unique } from '../../../support/collections';
import { counted } from '../../../support/words';
import type { Instant } from '../../../time/calendar';
import { formatWallTime } from '../../../time/format';
import { zoneTableVersion } from '../../../time/zone-names';
import type { Board } from '../board';
import { appliesSection, departuresSection, freezesSection } from './departures';
import { findingsSection, openFindings } from './findings';
import { glance } from './glance';
import { html, paragraph, section, table, type HtmlContent } from './html';
import { months } from './months';
import { ringsSection, schedulesSection } from './schedules';
import { style } from './style';

const inUtc = (instant: Instant): string => formatWallTime(instant, "d LLLL yyyy HH:mm 'UTC'");

function summary(board: Board, findings: readonly Finding[]): HtmlContent {
  const { programme, members, schedules, windows, undated, now, to } = board;
  const figures = [
    ['Windows', windows.length],
    ['Schedules', schedules.length],
    ['Rings', programme.rings.length],
    ...(board.machines.size > 0 ? [['Machines patched', machinesOfAll(board.coverage, members).length]] : []),
    ['Open findings', findings.length],
    ...(undated.length > 0 ? [['With unknown dates', undated.length]] : []),
  ];
  const unread = describeUnread(programme.inCode.roots);
  const hidden = programme.members.length - members.length;
  return [
    paragraph(`Patch windows that start from ${inUtc(now)} and before ${inUtc(to)}.`),
    hidden > 0 && paragraph(html`<b>This is a selection.</b> It leaves out ${counted(hidden, 'schedule')}.`),
    unread &&
      paragraph(
        html`<b>There may be more windows, schedules and machines than are counted here.</b> ${unread}`,
      ),
    html`<div class="figures">
      ${figures.map(([label, count]) => html`<div><b>${count}</b> ${label}</div>`)}
    </div>`,
  ];
}

function undatedSection({ undated }: Board): HtmlContent {
  const rows = undated.map(({ label, reason }) => [label, reason]);
  return (
    rows.length > 0 &&
    section(
      'Schedules whose dates are unknown',
      paragraph('These may run at any time. Their windows are missing from this report.'),
      table('named', ['Schedule', 'Why'], rows),
    )
  );
}

function assumptionsSection({ windows }: Board): HtmlContent {
  const used = unique(windows.flatMap((window) => window.assumptions)).sort();
  const rows = used.map((name) => [assumptions[name].label, assumptions[name].detail]);
  return section(
    'Assumptions',
    paragraph(
      `The dates are worked out from the files, with time zone data ${zoneTableVersion}. Azure was not asked what is deployed.`,
    ),
    rows.length > 0
      ? table('named', ['Note beside a window', 'What it means'], rows)
      : paragraph('No window rests on anything that Azure leaves undocumented.'),
  );
}

/** One file, with no script and nothing to fetch. */
export function boardAsHtml(board: Board): string {
  const findings = openFindings(board);
  const sections = [
    summary(board, findings),
    undatedSection(board),
    glance(board),
    ringsSection(board),
    freezesSection(board),
    appliesSection(board),
    findingsSection(findings),
    departuresSection(board),
    months(board),
    schedulesSection(board),
    assumptionsSection(board),
  ];
  const page = html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${board.title}: patch windows</title>
        ${style}
      </head>
      <body>
        <main>
          <h1>${board.title}</h1>
          ${sections}
        </main>
      </body>
    </html>`;
  return `${page.markup}\n`;
}
