// HCL goes by Unicode's white space. JavaScript's own trimming adds U+FEFF to that, and lacks U+0085.

export const trimStart = (text: string): string => text.slice(text.search(/\P{White_Space}|$/u));

export function trimEnd(text: string): string {
  let end = text.length;
  while (/\p{White_Space}/u.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

/** The blanks that a line of a heredoc starts with. */
export const marginOf = (line: string): string => line.slice(0, line.length - trimStart(line).length);
