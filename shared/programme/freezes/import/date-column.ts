import type { Place } from '../../../support/place';
import { UserError } from '../../../support/user-error';
import { quoted } from '../../../support/words';
import type { Day } from '../../../time/calendar';
import { parseDay } from '../../../time/parse';

export interface DateCell {
  readonly place: Place;
  readonly text: string;
}

const numericDate = /^(\d{1,2})[\s./-]+(\d{1,2})[\s./-]+(\d{4})$/;

/** Without what spreadsheets write around a date, and with its year in full. */
function bareDate(text: string): string {
  return text
    .slice(0, 80)
    .replace(/(?:T|[\s,]+)\d{1,2}:\d\d.*$/i, '')
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*[\s.,]+/i, '')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/i, '')
    .replace(/\bsept\b/i, 'Sep')
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/^(\d{1,2}[./]\d{1,2}[./]|\d{1,2}[\s-][a-z]+[\s-])(\d\d)$/i, '$120$2');
}

export function looksLikeDate(text: string): boolean {
  const parsed = parseDay(bareDate(text));
  return 'day' in parsed || parsed.suggestions.length > 0;
}

/** Reads the dates of a table. One such as 18/12/2027 settles how all the others are meant. */
export function dateReader(cells: readonly DateCell[]): (cell: DateCell) => Day {
  const withDayAt = (position: 1 | 2): DateCell | undefined =>
    cells.find(
      ({ text }) => Number(numericDate.exec(bareDate(text))?.[position]) > 12 && looksLikeDate(text),
    );
  const [dayFirst, monthFirst] = [withDayAt(1), withDayAt(2)];
  if (dayFirst && monthFirst)
    throw new UserError(
      `This row has the day first (${dayFirst.text}) and line ${monthFirst.place.line} the month (${monthFirst.text}). Write every date like 2027-12-18.`,
      dayFirst.place,
    );
  return ({ place, text }) => {
    const date = bareDate(text);
    const order = dayFirst ? '$3-$2-$1' : monthFirst && '$3-$1-$2';
    const parsed = parseDay(order ? date.replace(numericDate, order) : date);
    if ('day' in parsed) return parsed.day;
    const problem = parsed.problem.replace(/^".*" /, () => `${quoted(text)} `);
    throw new UserError(problem, place);
  };
}
