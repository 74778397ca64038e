import { lineStartOf } from '../data';

// The layout around a spot in JSON or Bicep, whose comments are alike.

export const matchAt = (text: string, offset: number, pattern: RegExp): string =>
  pattern.exec(text.slice(offset))?.[0] ?? '';
export const indentAt = (text: string, offset: number): string =>
  matchAt(text, lineStartOf(text, offset), /^[ \t]*/);
export const restOfLine = /^(?:[ \t]|\/\*(?:(?!\*\/).)*\*\/)*(?:\/\/.*)?(?=\r?\n)/;
