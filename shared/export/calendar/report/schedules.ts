import { patchFaultsOf } from '../../../programme/coverage/patch-settings';
import { labelOf, whyUndated, type NamedSchedule } from '../../../programme/named';
import { ringIndexOf, ringRankOf } from '../../../programme/programme';
import { ringsDoNotPin } from '../../../programme/rings/wording';
import { valueOf } from '../../../schedule/field';
import type { Schedule } from '../../../schedule/model';
import { describeSchedule } from '../../../schedule/sentence';
import { groupBy } from '../../../support/collections';
import { rememberingEach } from '../../../support/remember';
import { counted, someInWords } from '../../../support/words';
import { formatInZone } from '../../../time/format';
import { namesOfMachines, type Board, type BoardMachines } from '../board';
import { installsOf, type Installs } from '../installs';
import { aside, html, names, paragraph, section, table, whole, type HtmlContent } from './html';
import { ringOf } from './marks';

/** Enough to recognise a group by, and few enough for its row to fit on a page. */
const mostMachinesNamed = 100;

export function ringsSection(board: Board): HtmlContent {
  const { programme } = board;
  const indexOf = ({ member }: NamedSchedule): number => ringIndexOf(programme, member.schedule);
  const schedules = groupBy(board.schedules, indexOf);
  const windows = groupBy(board.windows, (window) => indexOf(window.owner));
  const rows = programme.rings.map((ring, index) => {
    const next = windows.get(index)?.[0];
    return [
      html`<span class="ring">${index + 1}</span> ${ring}`,
      schedules.get(index)?.length ?? 0,
      windows.get(index)?.length ?? 0,
      next && whole(formatInZone(next.start, next.zone)),
    ];
  });
  return (
    rows.length > 0 &&
    section(
      'Rings',
      paragraph(ringsDoNotPin),
      table('named', ['Ring', 'Schedules', 'Windows', 'First window'], rows),
    )
  );
}

/** Schedules with the same machines share their lists, so each is gone through once. */
const machinesCell = rememberingEach(({ patched, unpatchable }: BoardMachines): HtmlContent => {
  const listed = (some: typeof patched): string => someInWords(namesOfMachines(some), mostMachinesNamed);
  const unsure = patched.filter((machine) => patchFaultsOf(machine) === null).length;
  return [
    patched.length > 0
      ? [html`<b>${counted(patched.length, 'machine')}</b>`, aside(listed(patched))]
      : 'None known',
    unsure > 0 && aside(`The patch settings of ${counted(unsure, 'machine')} are not known.`),
    unpatchable.length > 0 && aside([html`<b>Cannot be patched:</b> `, listed(unpatchable)]),
  ];
});

function updatesCell(installs: Installs | null, { runbook }: Schedule): HtmlContent {
  const job = valueOf(runbook);
  if (!installs) return job ? `None. It starts the runbook ${job.name}.` : 'None';
  const { Classifications, 'Included updates': included, 'Excluded updates': excluded } = installs;
  return [
    html`<div>${Classifications}</div>`,
    included && html`<div><b>Also installs</b> ${included}</div>`,
    html`<div><b>Excludes</b> ${excluded || 'nothing'}</div>`,
  ];
}

/** Those with a window in the period, and those that may have one. */
export function schedulesThatRun({ schedules, windows }: Board): NamedSchedule[] {
  const running = new Set(windows.map(({ owner }) => owner));
  return schedules.filter((named) => running.has(named) || whyUndated(named) !== null);
}

export function schedulesSection(board: Board): HtmlContent {
  const rank = ({ member }: NamedSchedule): number => ringRankOf(board.programme, member.schedule);
  const described = schedulesThatRun(board)
    .sort((a, b) => rank(a) - rank(b))
    .map((named) => {
      const { member, copies } = named;
      const installs = installsOf(member.schedule);
      const rule = [
        ringOf(board, member),
        [member, ...copies].map(({ schedule }) => aside(describeSchedule(schedule))),
      ];
      const machines = board.machines.get(named);
      const cells = [
        updatesCell(installs, member.schedule),
        installs?.Reboot,
        machines && machinesCell(machines),
      ];
      return { label: labelOf(named), rule, cells };
    });
  const alike = groupBy(described, ({ rule, cells }) => JSON.stringify([rule, cells]));
  const rows = Array.from(alike.values(), (same) => [
    [html`<div><b>${names(same.map(({ label }) => label))}</b></div>`, same[0].rule],
    ...same[0].cells,
  ]);
  return (
    rows.length > 0 &&
    section(
      'What each schedule installs',
      table('installs', ['Schedule', 'Updates', 'Reboot', 'Machines'], rows),
      board.machines.size === 0 &&
        paragraph('No machine list was given, so this report cannot name the machines.'),
    )
  );
}
