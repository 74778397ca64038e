import { stretchesBetween } from '../../../schedule/freeze';
import { groupBy, unique } from '../../../support/collections';
import { dayOf, firstDayOf, lengthOf, monthOf, patchTuesday, weekdayIndex } from '../../../time/calendar';
import type { Month } from '../../../time/calendar';
import { formatMonth } from '../../../time/format';
import { dayAt } from '../../../time/zone';
import type { Board } from '../board';
import { aside, html, section, type Html } from './html';
import { isFrequent, noRing, signOf } from './marks';

const dates = Array.from({ length: 31 }, (_, index) => index);

/** A row for each month, with the numbers of the rings that start a window on each day. */
export function glance(board: Board): Html {
  const { programme, windows, from, to, zone } = board;
  const days = groupBy(
    windows.filter((window) => !isFrequent(window)),
    ({ nominal }) => dayOf(nominal),
  );
  // A window's own date can lie a day outside the period in the report's zone.
  const first = monthOf(Math.min(dayAt(zone, from), ...days.keys()));
  const last = monthOf(Math.max(dayAt(zone, to - 1), ...days.keys()));

  const row = (month: Month): Html => {
    const start = firstDayOf(month);
    const stretches = programme.freezes.flatMap((freeze) => stretchesBetween(freeze, start, start + 30));
    const cells = dates.map((date) => {
      if (date >= lengthOf(month)) return html`<td class="none"></td>`;
      const day = start + date;
      const classes = [
        weekdayIndex(day) > 4 && 'weekend',
        day === patchTuesday(month) && 'tuesday',
        stretches.some((stretch) => stretch.from <= day && day <= stretch.to) && 'frozen',
      ];
      const signs = unique(days.get(day)?.map(({ member }) => signOf(board, member)) ?? []).sort();
      return html`<td class="${classes.filter(Boolean).join(' ')}">${signs.join(' ')}</td>`;
    });
    return html`<tr>
      <th scope="row">${formatMonth(month, 'LLL yyyy')}</th>
      ${cells}
    </tr>`;
  };

  return section(
    'The period at a glance',
    html`<table class="glance">
      <thead>
        <tr>
          <th scope="col">Month</th>
          ${dates.map((date) => html`<th scope="col">${date + 1}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${Array.from({ length: last - first + 1 }, (_, index) => row(first + index))}
      </tbody>
    </table>`,
    aside([
      `A number marks a ring with a window that starts on that day, in its local time. ${noRing} marks a schedule with no ring. `,
      html`<span class="key tuesday"></span> Patch Tuesday. <span class="key frozen">&nbsp;</span> Freeze. `,
      'Weekends are grey.',
      programme.freezes.some(({ begins, ends }) => begins ?? ends) &&
        ' A freeze that begins or ends during a day marks that whole day.',
      windows.some(isFrequent) && ' Daily and hourly schedules are not marked.',
    ]),
  );
}
