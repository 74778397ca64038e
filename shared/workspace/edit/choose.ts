import { nearestSpelling } from '../../support/spelling';
import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';

export interface Candidate {
  readonly name: string;
  /** Its root module, template or project file. */
  readonly root: string;
  readonly address: string | null;
  /** Those that tell it from a namesake in its root. */
  readonly environments?: readonly string[] | undefined;
}

const mostListed = 20;

/** The ways to name it, the shortest first. */
function namesOf({ name, root, address, environments = [] }: Candidate): string[] {
  const places = [
    '',
    ...environments.map((each) => `${each}:`),
    `${root}:`,
    ...environments.map((each) => `${root}:${each}:`),
  ];
  return [name, address].flatMap((each) => (each === null ? [] : places.map((place) => place + each)));
}

/** The shortest name that no other schedule has. */
function plainestName<T extends Candidate>(candidate: T, all: readonly T[]): string {
  const names = namesOf(candidate);
  const isOwn = (name: string): boolean =>
    all.every((other) => other === candidate || !namesOf(other).includes(name));
  return names.find(isOwn) ?? names.at(-1) ?? '';
}

function listed<T extends Candidate>(some: readonly T[], all: readonly T[]): string {
  const lines = some.slice(0, mostListed).map((each) => `\n  ${plainestName(each, all)}`);
  return lines.join('') + (some.length > mostListed ? `\n  and ${some.length - mostListed} more` : '');
}

/** By its name or address, with `environment:`, `root:` or both in front. Letter case counts only where it has to. */
export function chooseSchedule<T extends Candidate>(
  text: string,
  all: readonly T[],
  unread: string | null = null,
): T {
  const named = (fold: (name: string) => string): T[] =>
    all.filter((each) => namesOf(each).some((name) => fold(name) === fold(text)));
  const exact = named(String);
  const matches = exact.length > 0 ? exact : named((name) => name.toLowerCase());
  if (matches[0] && matches.length === 1) return matches[0];
  if (matches.length > 1)
    throw new UserError(
      `${matches.length} schedules are named ${quoted(text)}. Give one of these:${listed(matches, all)}`,
    );
  const near = nearestSpelling(text, all.flatMap(namesOf));
  if (unread && !near) throw new UserError(`No schedule that was read is named ${quoted(text)}. ${unread}`);
  const advice = near
    ? `Did you mean ${near}?`
    : all.length > 0
      ? `There are:${listed(all, all)}`
      : 'None was found.';
  throw new UserError(`There is no schedule named ${quoted(text)}. ${advice}`);
}

export const isPattern = (text: string): boolean => text.includes('*');

/** `*` stands for any text. The pattern is for a name, or with a colon for `root:name` or `environment:name`. */
export function fitsPattern(
  pattern: string,
  { name, root, environments = [] }: Omit<Candidate, 'address'>,
): boolean {
  const texts = pattern.includes(':') ? [root, ...environments].map((place) => `${place}:${name}`) : [name];
  return texts.some((text) => fitsText(pattern, text.toLowerCase()));
}

function fitsText(pattern: string, text: string): boolean {
  const [first = '', ...pieces] = pattern.toLowerCase().split('*');
  const last = pieces.pop();
  if (last === undefined) return text === first;
  let at = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.startsWith(first) && text.slice(at).endsWith(last);
}
