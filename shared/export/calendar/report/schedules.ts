import { labelOf, type NamedSchedule } from '../../../programme/named';
import { ringIndexOf } from '../../../programme/programme';
import { valueOf } from '../../../schedule/field';
import { describeSchedule } from '../../../schedule/sentence';
import { groupBy } from '../../../support/collections';
import { counted, someInWords } from '../../../support/words';
import { formatInZone } from '../../../time/format';
import type { Board } from '../board';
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
      paragraph(
        'Rings order the windows. They do not pin the updates: a later ring installs whatever is available when it runs, which can be more than an earlier ring has tested.',
      ),
      table('named', ['Ring', 'Schedules', 'Windows', 'First window'], rows),
    )
  );
}

function machinesCell(machines: readonly string[] | undefined): HtmlContent {
  if (!machines) return null;
  if (machines.length === 0) return aside('No machine is known to be in it.');
  return aside(`${counted(machines.length, 'machine')}: ${someInWords(machines, mostMachinesNamed)}`);
}

export function schedulesSection(board: Board): HtmlContent {
  const described = board.schedules.map((named) => {
    const { member, copies } = named;
    const sentences = [member, ...copies].map(
      ({ schedule }) => html`<div>${describeSchedule(schedule)}</div>`,
    );
    const cells = [
      ringOf(board, member),
      whole(valueOf(member.schedule.zone)?.name ?? 'unknown'),
      [sentences, aside(member.systems.join(', ')), machinesCell(board.machines.get(named))],
    ];
    return { label: labelOf(named), cells };
  });
  const alike = groupBy(described, ({ cells }) => JSON.stringify(cells));
  const rows = Array.from(alike.values(), (same) => [
    names(same.map(({ label }) => label)),
    ...same[0].cells,
  ]);
  const last = board.machines.size > 0 ? 'Rule, and the machines in each window' : 'Rule';
  return (
    rows.length > 0 && section('Schedules', table('named ringed', ['Schedule', 'Ring', 'Zone', last], rows))
  );
}
