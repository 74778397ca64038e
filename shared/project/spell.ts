import { soleTypeOf, type Machine, type Scope } from '../schedule/model';
import type { Recurrence } from '../schedule/recurrence';
import type { MachineEntry, RecurrenceEntry, ScopeEntry } from './schema';

// Values of the model as a project file spells them.

export const listOrNothing = <T>(items: readonly T[]): T[] | undefined =>
  items.length > 0 ? [...items] : undefined;

export function recurrenceEntry(rule: Recurrence): RecurrenceEntry {
  if (rule.kind === 'weekly') return { ...rule, weekdays: [...rule.weekdays] };
  return rule.kind === 'monthDays' ? { ...rule, days: [...rule.days] } : rule;
}

export function machineEntry(machine: Machine): string | MachineEntry {
  const location = machine.location ?? undefined;
  if (machine.by === 'expression') return { key: machine.key, expression: machine.expression, location };
  return location ? { id: machine.id, location } : machine.id;
}

export function scopeEntry(scope: Scope): ScopeEntry {
  const tags = scope.tags.map(({ name, values }) => [name, values.slice()] as const);
  return {
    name: scope.name,
    subscriptions: listOrNothing(scope.subscriptions),
    resourceGroups: listOrNothing(scope.resourceGroups),
    locations: listOrNothing(scope.locations),
    osTypes: listOrNothing(scope.osTypes),
    machineTypes: soleTypeOf(scope) && [...scope.machineTypes],
    ...(tags.length > 0 && { tags: Object.fromEntries(tags), tagOperator: scope.tagOperator }),
  };
}
