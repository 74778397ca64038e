import type { Member } from '../../programme/programme';
import { isKnown, knownValues, mapField, valueOf, type Field } from '../../schedule/field';
import { machineIdentity, type Schedule, type Scope } from '../../schedule/model';
import { services } from '../../schedule/services';
import { unique } from '../../support/collections';
import { listInWords } from '../../support/words';

// What a window does is compared only briefly, so that "no window changes" is not taken for "nothing changes".

const asSet = (items: readonly string[]): string =>
  unique(items.map((item) => item.toLowerCase()))
    .sort()
    .join('\n');

const filterOf = ({ resourceGroups, locations, osTypes, tags, tagOperator }: Scope): string =>
  JSON.stringify([
    [resourceGroups, locations, osTypes].map(asSet),
    asSet(tags.map(({ name, values }) => `${name}=${asSet(values)}`)),
    tags.length > 1 && tagOperator,
  ]);

/** Undefined where a part cannot be worked out, since that may be what seems to differ. */
function setOf<T>(fields: readonly Field<T>[], spell: (value: T) => string | string[]): string | undefined {
  return fields.every(isKnown) ? asSet(knownValues(fields).flatMap(spell)) : undefined;
}

const aspects: Readonly<Record<string, (schedule: Schedule) => string | undefined>> = {
  service: ({ kind }) => kind,
  machines: ({ machines }) => setOf(machines, machineIdentity),
  // The retired service takes the system from the updates, whatever a scope says.
  scopes: ({ kind, scopes }) =>
    setOf(scopes, (scope) => filterOf(kind === 'automation-update' ? { ...scope, osTypes: [] } : scope)),
  updates: ({ updates }) =>
    setOf(
      updates.flatMap(({ os, classifications, include, exclude }) =>
        [classifications, include, exclude].flatMap((list, index) =>
          list.map((field) => mapField(field, (item) => `${os} ${index} ${item}`)),
        ),
      ),
      String,
    ),
  'reboot setting': ({ kind, reboot }) => (services[kind].patching ? valueOf(reboot) : undefined),
  runbook: ({ runbook }) => setOf([runbook], (value) => value?.name ?? ''),
};

/** An export carries no ring, and names the subscription that a project leaves unsaid. */
const aspectsLostInExport: typeof aspects = {
  ring: ({ ring }) => ring?.toLowerCase() ?? '',
  subscriptions: ({ scopes }) => setOf(scopes, ({ subscriptions }) => [...subscriptions]),
};

/** "Changes to its machines and updates.", or null. */
export function describeOtherChanges(before: Member, after: Member): string | null {
  const changed = Object.entries({ ...aspects, ...(!before.code === !after.code && aspectsLostInExport) })
    .filter(([, read]) => {
      const [old, fresh] = [read(before.schedule), read(after.schedule)];
      return old !== undefined && fresh !== undefined && old !== fresh;
    })
    .map(([name]) => name);
  return changed.length > 0 ? `Changes to its ${listInWords(changed)}.` : null;
}
