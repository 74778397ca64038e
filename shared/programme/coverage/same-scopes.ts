import { readingsOf } from '../../code/code-schedule';
import { groupBy } from '../../support/collections';
import type { Member } from '../programme';
import type { Coverage } from './coverage';
import type { ScopeFilter } from './match';

interface Condition {
  readonly member: Member;
  readonly filter: ScopeFilter;
  /** A machine must meet one alternative of each. */
  readonly clauses: readonly (readonly string[])[];
}

function clausesOf({ resourceGroups, locations, tags, tagOperator }: ScopeFilter): string[][] {
  const ofTags = tags.map(({ name, values }) => values.map((value) => `tag ${name.toLowerCase()}\n${value}`));
  return [
    resourceGroups.map((group) => `group ${group.toLowerCase()}`),
    locations.map((location) => `region ${location}`),
    ...(tagOperator === 'Any' ? [ofTags.flat()] : ofTags),
  ].filter((clause) => clause.length > 0);
}

/** Of the machines of a system and type that both take. */
function isWithin(narrow: Condition, wide: Condition): boolean {
  return (
    narrow.filter.osTypes.some((os) => wide.filter.osTypes.includes(os)) &&
    narrow.filter.machineTypes.some((type) => wide.filter.machineTypes.includes(type)) &&
    wide.clauses.every((asked) => narrow.clauses.some((given) => given.every((each) => asked.includes(each))))
  );
}

function* pairsAmong(conditions: readonly Condition[]): Generator<[narrow: Condition, wide: Condition]> {
  const byAlternative = groupBy(
    conditions.flatMap((condition) => condition.clauses.flat().map((key) => ({ key, condition }))),
    ({ key }) => key,
  );
  const sizeOf = (clause: readonly string[]): number =>
    clause.reduce((size, key) => size + (byAlternative.get(key)?.length ?? 0), 0);
  for (const wide of conditions) {
    const [rarest] = [...wide.clauses].sort((a, b) => sizeOf(a) - sizeOf(b));
    const candidates = rarest
      ?.flatMap((key) => byAlternative.get(key) ?? [])
      .map(({ condition }) => condition);
    for (const narrow of candidates ?? conditions)
      if (narrow.member !== wide.member && isWithin(narrow, wide)) yield [narrow, wide];
  }
}

const rootsOf = ({ code }: Member): string[] =>
  code ? readingsOf(code).map(({ root }) => `root ${root.key}`) : ['project'];

/** Each scope whose machines another schedule takes in too, whichever they turn out to be. */
export function* scopesWithinOthers(
  members: readonly Member[],
  coverage: Coverage,
): Generator<{ member: Member; scope: string; other: Member }> {
  const placed = members.flatMap((member) =>
    coverage.reachOf(member).filters.flatMap(({ filter }) => {
      const condition = { member, filter, clauses: clausesOf(filter) };
      // One root deploys each environment to one subscription, even if it is not known which.
      const places = filter.subscriptions.length > 0 ? filter.subscriptions : rootsOf(member);
      return places.map((place) => ({ place, condition }));
    }),
  );
  for (const together of groupBy(placed, ({ place }) => place).values())
    for (const [narrow, wide] of pairsAmong(together.map(({ condition }) => condition)))
      yield { member: narrow.member, scope: narrow.filter.name, other: wide.member };
}
