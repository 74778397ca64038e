import type { ScopeEntry } from '../../project/schema';
import { guidPattern } from '../../schedule/azure-names';
import { unique } from '../../support/collections';
import { sameIgnoringCase } from '../../support/spelling';
import type { Coverage } from './coverage';
import type { ListedMachine } from './machine';

/** Undefined where that is unknown. Names ignore case, and values do not. */
function hasTag({ tags, unknownTags }: ListedMachine, name: string, value: string): boolean | undefined {
  const tag = tags.find((each) => sameIgnoringCase(each.name, name));
  if (tag) return tag.value === value;
  const isOpen = unknownTags === 'rest' || unknownTags.some((each) => sameIgnoringCase(each, name));
  return isOpen ? undefined : false;
}

/** A dynamic scope of one tag that takes in these machines and, by the machine list, no other. */
export function scopeFor(wanted: readonly ListedMachine[], coverage: Coverage): ScopeEntry | undefined {
  if (!coverage.hasList || wanted.some(({ subscription }) => !guidPattern.test(subscription ?? '')))
    return undefined;
  const subscriptions = unique(wanted.flatMap(({ subscription }) => subscription ?? []));
  const chosen = new Set(wanted);
  const isExact = (name: string, value: string): boolean =>
    coverage.machines.every((machine) => {
      const isElsewhere = machine.subscription !== null && !subscriptions.includes(machine.subscription);
      return isElsewhere || hasTag(machine, name, value) === chosen.has(machine);
    });
  const tag = wanted[0]?.tags.find(({ name, value }) => value !== '' && isExact(name, value));
  return tag && { subscriptions, tags: { [tag.name]: [tag.value] } };
}
