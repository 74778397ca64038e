import { DateTime } from 'luxon';

// What a scalar without quotes means to Terraform, which follows neither YAML 1.1 nor 1.2 to the letter.

/** A number is given by its decimal digits, because a double may not hold it. */
export type Resolved = null | boolean | string | { readonly digits: string };

const words = new Map<string, null | boolean>([
  ...['', '~', 'null', 'Null', 'NULL'].map((word) => [word, null] as const),
  ...'y Y yes Yes YES true True TRUE on On ON'.split(' ').map((word) => [word, true] as const),
  ...'n N no No NO false False FALSE off Off OFF'.split(' ').map((word) => [word, false] as const),
]);

const timestamp =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:([Tt]| +)(\d\d?):(\d\d?):(\d\d?)(?:[.,]\d+)?(Z|[+-]\d\d:\d\d)?)?$/;

function asTimestamp(text: string): string | undefined {
  const [, year, month, day, separator, hour = '0', minute = '0', second = '0', offset] =
    timestamp.exec(text) ?? [];
  // A time needs an offset after a T, and takes none after a space.
  if (!year || /t/i.test(separator ?? '') !== (offset !== undefined) || hour === '24') return undefined;
  const time = DateTime.utc(
    Number(year),
    Number(month),
    Number(day),
    Number(hour),
    Number(minute),
    Number(second),
  );
  const local = time.toISO({ includeOffset: false, suppressMilliseconds: true });
  return local === null ? undefined : local + (offset?.replace(/^.00:00$/, 'Z') ?? 'Z');
}

export function resolvePlain(text: string): Resolved {
  const word = words.get(text);
  if (word !== undefined) return word;
  if (/^0(o[0-7]+|x[\da-fA-F]+)$/.test(text)) return { digits: BigInt(text).toString() };
  if (/^[-+]?(\.\d+|\d+(\.\d*)?)([eE][-+]?\d+)?$/.test(text)) return { digits: text };
  if (/^[-+]?\.(inf|Inf|INF)$/.test(text)) return { digits: text.replace('.', '').toLowerCase() };
  return asTimestamp(text) ?? text;
}
