import type { ScopeFilter } from '../../programme/coverage/match';
import { groupBy } from '../../support/collections';

// Whether one set of scopes takes in all that another does, worked out from the filters with no list of machines.

/** The machines that have one of these values for each of these facts. Any other fact is free. */
type Condition = ReadonlyMap<string, ReadonlySet<string>>;

/** Filters that are built to be hard end the search, and count as not covered. */
const mostSteps = 10_000;

/** A filter takes in what meets any of these. Azure ignores the case of all but a tag's value. */
function conditionsOf(filter: ScopeFilter): Condition[] {
  const { subscriptions, resourceGroups, locations, osTypes, machineTypes, tags, tagOperator } = filter;
  if (osTypes.length === 0) return [];
  const facts = Object.entries({ subscriptions, resourceGroups, locations, osTypes, machineTypes })
    .filter(([, values]) => values.length > 0)
    .map(([fact, values]) => [fact, new Set(values.map((value) => value.toLowerCase()))] as const);
  const tagged = tags.map(({ name, values }) => [`tag ${name.toLowerCase()}`, new Set(values)] as const);
  const choices = tagOperator === 'Any' && tagged.length > 0 ? tagged.map((tag) => [tag]) : [tagged];
  return choices.map((chosen) => new Map([...facts, ...chosen]));
}

function isCovered(condition: Condition, others: readonly Condition[]): boolean {
  const facts = [...condition];
  let steps = 0;
  const coversFrom = (depth: number, candidates: readonly Condition[]): boolean => {
    const next = facts[depth];
    if (candidates.length === 0 || ++steps > mostSteps) return false;
    if (!next) return true;
    const [fact, values] = next;
    const allows = (other: Condition, value: string): boolean => other.get(fact)?.has(value) ?? true;
    const alike = groupBy(values, (value) =>
      candidates.map((other) => Number(allows(other, value))).join(''),
    );
    return [...alike.values()].every(([value]) =>
      coversFrom(
        depth + 1,
        candidates.filter((other) => allows(other, value)),
      ),
    );
  };
  // A fact that is free can have a value that no filter lists.
  return coversFrom(
    0,
    others.filter((other) => [...other.keys()].every((fact) => condition.has(fact))),
  );
}

/** Those of the filters that can take in a machine which none of the others does. */
export function reachingBeyond(
  filters: readonly ScopeFilter[],
  others: readonly ScopeFilter[],
): ScopeFilter[] {
  const covered = others.flatMap(conditionsOf);
  return filters.filter((filter) => !conditionsOf(filter).every((each) => isCovered(each, covered)));
}
