/** "a", "a and b", "a, b and c". */
export function listInWords(items: readonly string[], conjunction: 'and' | 'or' = 'and'): string {
  if (items.length <= 1) return items.join('');
  return `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** "a, b, c, d, e and 3 more". */
export function listFirstFew(items: readonly string[], most = 5): string {
  const rest = items.length - most;
  return listInWords(rest > 0 ? [...items.slice(0, most), `${rest} more`] : items);
}

/** As `listFirstFew`, but a single item past the most is named, since "1 more" is no shorter. */
export function someInWords(items: readonly string[], most = 3): string {
  return items.length > most + 1 ? listFirstFew(items, most) : listInWords(items);
}

/** The first of some lines, and then one that counts the rest. */
export function firstLines(lines: readonly string[], most: number): string[] {
  const more = lines.length - most;
  return [...lines.slice(0, most), ...(more > 0 ? [`And ${more} more.`] : [])];
}

/** The name itself if it is free, or else with the lowest free number. */
export function firstFreeName(wanted: string, isTaken: (name: string) => boolean, joint = '_'): string {
  let name = wanted;
  for (let copy = 2; isTaken(name); copy++) name = `${wanted}${joint}${copy}`;
  return name;
}

/** "1 day", "4 days". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** "1st", "22nd", "13th". */
export function ordinal(value: number): string {
  const teen = value % 100 >= 11 && value % 100 <= 13;
  return `${value}${(!teen && ['', 'st', 'nd', 'rd'][value % 10]) || 'th'}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A user's text inside a message: quoted, on one line, and cut if it is long. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 79)}…` : text);
}

/** One word of a POSIX shell's command, whatever it holds. */
export function inShell(text: string): string {
  return `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** It is more than spaces and punctuation. */
export function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text);
}
