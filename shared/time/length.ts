const minutesPer = { minutes: 1, hours: 60, days: 24 * 60, weeks: 7 * 24 * 60 };
export type TimeUnit = keyof typeof minutesPer;

const spellings: readonly (readonly [RegExp, TimeUnit])[] = [
  [/^m(in(ute)?s?)?$/, 'minutes'],
  [/^h((ou)?rs?)?$/, 'hours'],
  [/^d(ays?)?$/, 'days'],
  [/^w(eeks?)?$/, 'weeks'],
];

/** Three digits after a comma may be thousands, so they are no fraction. */
const amount = String.raw`\d+(?:\.\d+|,\d\d?)?`;
const numberOf = (text: string): number => Number(text.replace(',', '.'));

function minutesIn(text: string): number | null {
  const [, hours, minutes] = /^(\d+)\s*[:h]\s*([0-5]\d)(?::00|\s*h)?$/.exec(text) ?? [];
  if (hours) return 60 * Number(hours) + Number(minutes);
  // ISO 8601, as Azure Automation writes it. There an M before the T is months.
  const words = text.replace(/^p(\d+d)?t/, '$1');
  const parts = [...words.matchAll(new RegExp(String.raw`(${amount})\s*([a-z]+)\s*`, 'gy'))];
  if (parts.length === 0 || parts.map(([whole]) => whole).join('') !== words) return null;
  let total = 0;
  for (const [, count = '', name = ''] of parts) {
    const unit = spellings.find(([spelling]) => spelling.test(name))?.[1];
    if (!unit) return null;
    total += numberOf(count) * minutesPer[unit];
  }
  return Math.round(total);
}

/** A number as it is typed. With a unit, "3h", "3:00" and "2 h 30 min" are lengths of time, counted in that unit. */
export function parseAmount(typed: string, unit?: TimeUnit): number | null {
  const text = typed.trim().toLowerCase();
  if (new RegExp(`^[+-]?${amount}$`).test(text)) return numberOf(text);
  const minutes = unit ? minutesIn(text) : null;
  return unit && minutes !== null ? minutes / minutesPer[unit] : null;
}
