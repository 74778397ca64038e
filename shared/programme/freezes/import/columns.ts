const subject = '(change)?(freeze|blackout|holiday|event|period|window|planned)?';
const starts = '(from|starts?|starting|begins?|beginning|first|von|beginn)';
const ends = '(to|ends?|ending|until|till|through|thru|finish|last|bis|ende)';
const date = '(date|day|on|at|datetime|dateandtime|datum)?';
const afterwards = '(utc|gmt|inclusive|exclusive|incl|excl)?';

// Each is matched against a heading's letters alone. The first pattern that some column fits wins.
const headings = {
  from: [
    `${subject}(date)?${starts}${date}${afterwards}`,
    `${subject}(dates?|datum|daterange|when|zeitraum)${afterwards}|(freeze|blackout)?(period|range|window)`,
    `starttime${afterwards}`,
  ],
  to: [`${subject}(date)?${ends}${date}${afterwards}`],
  startTime: [`((start|begin|from)time|time(from|start)?)${afterwards}`, `${starts}${afterwards}`],
  endTime: [`((end|finish|to)time|time(to|end))${afterwards}`],
  length: [
    `${subject}(duration|length|dauer|(numberof|noof|(duration|length)(in)?)?(calendar)?(days|hours|weeks|minutes))`,
  ],
  zone: ['(time)?zone|tz'],
  allDay: ['allday(event)?'],
  name: ['(freeze|holiday|event)?(name|title|subject|summary)?', 'description|reason|comments?|notes?'],
  yearly: ['(repeats?|recurring|recurs)?(yearly|annual(ly)?|everyyear)'],
  repeat: ['(recurrence|repeats?|recurring|recurs|repeating|repetition|frequency|rrule)(rule|pattern)?'],
  rings: ['(patch)?rings?'],
} as const;
export type Column = keyof typeof headings;

const isColumn = (name: string): name is Column => Object.hasOwn(headings, name);
const patterns = Object.keys(headings)
  .filter(isColumn)
  .map((column) => ({ column, fits: headings[column].map((pattern) => new RegExp(`^(${pattern})$`)) }));

/** The position of each column among the headings. */
export function findColumns(
  header: readonly string[],
  hasDates: (position: number) => boolean = () => true,
): Map<Column, number> {
  const words = header.map((cell) => cell.toLowerCase().replace(/\([^()]*\)|\[[^[\]]*\]|[^a-z]/g, ''));
  const found = new Map<Column, number>();
  for (const { column, fits } of patterns) {
    const free = words.map((word, position) => ([...found.values()].includes(position) ? '' : word));
    const fitting = fits.flatMap((fit) => free.flatMap((word, at) => (word && fit.test(word) ? at : [])));
    // Beside a column Date, Start holds a time. Beside one with the first day, it is something else.
    const isSound = (at: number): boolean =>
      column === 'from' ? hasDates(at) : column !== 'startTime' || !hasDates(at);
    const position = fitting.find(isSound) ?? (column === 'from' ? fitting[0] : undefined);
    if (position !== undefined) found.set(column, position);
  }
  return found;
}

/** Its numbers or dates say nothing of when the freeze holds. */
export function isBookkeeping(heading: string): boolean {
  return /^(#|(no|nr|num(ber)?|id|index|year|month|week|quarter|priority)\.?)?$|\b(id|ticket|reminder|created|modified|updated|approved)\b/i.test(
    heading,
  );
}
