import { isList, type Json } from '../../support/json';

/** A template expression, without its square brackets. Build one with `fn`. */
export class ArmExpression {
  constructor(readonly code: string) {}

  member(name: string): ArmExpression {
    return new ArmExpression(`${this.code}.${name}`);
  }

  at(index: number): ArmExpression {
    return new ArmExpression(`${this.code}[${index}]`);
  }
}

/** A string is always text. */
export type ArmValue = string | number | boolean | null | ArmExpression | readonly ArmValue[] | ArmObject;

export interface ArmObject {
  readonly [key: string]: ArmValue | undefined;
}

export type Text = string | ArmExpression;

export function fn(name: string, ...args: readonly Text[]): ArmExpression {
  const printed = args.map((arg) =>
    arg instanceof ArmExpression ? arg.code : `'${arg.replaceAll("'", "''")}'`,
  );
  return new ArmExpression(`${name}(${printed.join(', ')})`);
}

/** Joins text and expressions, as plain text where it can. */
export function concat(...parts: readonly Text[]): Text {
  return parts.every((part) => typeof part === 'string') ? parts.join('') : fn('concat', ...parts);
}

// Azure evaluates a string only if it both starts and ends with a bracket, and unescapes only those.
export function asText(text: string): string {
  return text.startsWith('[') && text.endsWith(']') ? `[${text}` : text;
}

function isValueList(value: ArmValue): value is readonly ArmValue[] {
  return isList(value);
}

export function toJson(value: ArmValue): Json {
  if (typeof value === 'string') return asText(value);
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof ArmExpression) return `[${value.code}]`;
  if (isValueList(value)) return value.map(toJson);
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, item]) => (item === undefined ? [] : [[asText(key), toJson(item)]])),
  );
}

/** The code of each expression in a value. */
export function expressionsIn(value: ArmValue | undefined): string[] {
  if (value instanceof ArmExpression) return [value.code];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(expressionsIn) : [];
}

export function printTemplate(template: ArmObject): string {
  return `${JSON.stringify(toJson(template), null, 2)}\n`;
}
