import { describeUnread } from '../../../code/unread';
import type { Finding } from '../../../diagnostics/finding';
import { assumptions } from '../../../schedule/assumptions';
import { unique } from '../../../support/collections';
import { counted } from '../../../support/words';
import { formatDay, formatInZone } from '../../../time/format';
import { dayAt, midnightOf } from '../../../time/zone';
import { zoneTableVersion } from '../../../time/zone-names';
import type { Board } from '../board';
import { appliesSection, departuresSection, freezesSection } from './departures';
import { findingsSection, openFindings } from './findings';
import { glance } from './glance';
import { html, paragraph, section, table, type HtmlContent } from './html';
import { months } from './months';
import { ringsSection, schedulesSection, schedulesThatRun } from './schedules';
import { style } from './style';

/** "Sat 1 Jan 2028 to Fri 31 Mar 2028 (Europe/Berlin)", with the times if it is not of whole days. */
function describePeriod({ from, to, zone }: Board): string {
  const [first, next] = [dayAt(zone, from), dayAt(zone, to)];
  return from === midnightOf(zone, first) && to === midnightOf(zone, next)
    ? `${formatDay(first)} to ${formatDay(next - 1)} (${zone.name})`
    : `${formatInZone(from, zone)} until ${formatInZone(to, zone)}`;
}

function summary(board: Board, findings: readonly Finding[]): HtmlContent {
  const { programme, members, windows, undated, now, from, zone } = board;
  const running = schedulesThatRun(board);
  const lists = unique(running.map((named) => board.machines.get(named)?.patched ?? []));
  const jobs = windows.filter(({ member }) => member.schedule.kind === 'automation').length;
  const figures = [
    ['Patch windows', windows.length - jobs],
    ...(jobs > 0 ? [['Runbook runs', jobs]] : []),
    ['Schedules', running.length],
    ...(board.machines.size > 0 ? [['Machines patched', unique(lists.flat()).length]] : []),
    ['Open problems', findings.length],
    ...(undated.length > 0 ? [['Schedules with unknown dates', undated.length]] : []),
  ];
  const unread = describeUnread(programme.inCode.roots);
  const hidden = programme.members.length - members.length;
  return [
    paragraph(`Patch windows from ${describePeriod(board)}. Written on ${formatDay(dayAt(zone, now))}.`),
    from < now &&
      paragraph(
        'Windows that have passed are worked out from the schedules as they are today. They are not a record of what ran.',
      ),
    hidden > 0 && paragraph(html`<b>This is a selection.</b> It leaves out ${counted(hidden, 'schedule')}.`),
    unread &&
      paragraph(
        html`<b>There may be more windows, schedules and machines than are counted here.</b> ${unread}`,
      ),
    board.coverage.assumption && paragraph(board.coverage.assumption),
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
      : paragraph('No date depends on behaviour that Azure leaves undocumented.'),
  );
}

/** One file, with no script and nothing to fetch. */
export function boardAsHtml(board: Board): string {
  const findings = openFindings(board);
  const sections = [
    summary(board, findings),
    undatedSection(board),
    months(board),
    schedulesSection(board),
    departuresSection(board),
    freezesSection(board),
    appliesSection(board),
    findingsSection(findings),
    glance(board),
    ringsSection(board),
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
