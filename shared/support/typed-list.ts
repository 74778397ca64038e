// Lists as people type them. Double quotes keep an item whole, as in `prod, "Sales, EMEA"`.

const lineEnds = /[\r\n\t]/;
export const commas = /[,\r\n\t]/;
export const commasAndSpaces = /[,;\s]/;

const isOpenQuote = (piece: string): boolean => /^\s*"[^"]*$/.test(piece);

/** The text of each item, as it was typed. The last is empty if a separator ends the text. */
export function piecesOf(text: string, separators: RegExp): string[] {
  const pieces: string[] = [];
  let start = 0;
  for (const { 0: found, index } of text.matchAll(new RegExp(separators, `${separators.flags}g`))) {
    const piece = text.slice(start, index);
    if (isOpenQuote(piece) && !lineEnds.test(found)) continue;
    pieces.push(piece);
    start = index + found.length;
  }
  return [...pieces, text.slice(start)];
}

/** Without the spaces and the quotes around it. */
export const itemOf = (piece: string): string => piece.trim().replace(/^"([^"]*)"?$/, '$1');

export const itemsIn = (text: string, separators: RegExp): string[] =>
  piecesOf(text, separators).map(itemOf).filter(Boolean);
