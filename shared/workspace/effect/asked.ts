import { readingsOf } from '../../code/code-schedule';
import { namesExtraRun, withoutDateEnding } from '../../schedule/extra-runs';
import { fieldNames, scheduleFields, type FieldName } from '../../schedule/fields/table';
import { groupBy, unique } from '../../support/collections';
import type { Effect, ScheduleEffect } from './effect';
import type { Compared } from './sides';

/** What the user asked of one schedule, or of all. It is plain data, so the window can keep it until the save. */
export interface AskedEdit {
  /** Before the edit, or that of a new schedule. Without it, the edit is asked of every schedule. */
  readonly name?: string;
  /** The key of its root in its environment, or null in the project. Without it, of every root. */
  readonly root?: string | null;
  /** Of its resource. Where this is given it counts in place of the name, which two schedules can share. */
  readonly address?: string | undefined;
  /** `anything`: the user has seen what else happens to it, and has allowed that. */
  readonly action?: 'add' | 'remove' | 'anything';
  /** As `set` names them: `reboot`, `windows.exclude`, `machines`. A key stands for all that is below it. */
  readonly fields?: readonly string[];
}

/** What the project file says counts as asked. */
export const askedOfProject: AskedEdit = { root: null, action: 'anything' };

export interface AskedOf {
  readonly edits: readonly AskedEdit[];
  /** Where the schedule was asked for in one environment, the others in which it is the same. */
  readonly otherEnvironments: readonly string[];
}

const rootsOf = ({ member: { code } }: Compared) =>
  code ? readingsOf(code).map(({ root }) => root) : [null];

const addressOf = ({ member: { code } }: Compared): string | undefined => code?.resource.address;

/** Gives a function that finds what was asked of a schedule, as it is on either side. */
export function askedAmong(
  all: readonly AskedEdit[],
): (sides: readonly [Compared, ...Compared[]]) => AskedOf {
  const [byName, byAddress] = [groupBy(all, ({ name }) => name), groupBy(all, ({ address }) => address)];
  // The address of an extra run changes when its code comes to leave it out, so it goes by its name.
  const about = (side: Compared): AskedEdit[] =>
    namesExtraRun(side.name)
      ? [side.name, withoutDateEnding(side.name)].flatMap((name) => byName.get(name) ?? [])
      : [
          ...(byName.get(side.name) ?? []).filter(({ address }) => address === undefined),
          ...(side.member.code ? (byAddress.get(addressOf(side)) ?? []) : []),
        ];
  return (sides) => {
    const [first] = sides;
    const namesakes = unique([...(byName.get(undefined) ?? []), ...sides.flatMap(about)]);
    const isFor =
      (key: string | null) =>
      ({ root }: AskedEdit) =>
        root === undefined || root === key;
    const roots = rootsOf(first);
    const unasked = roots.filter((root) => !namesakes.some(isFor(root?.key ?? null)));
    if (unasked.length === 0)
      return {
        edits: namesakes.filter((edit) => roots.some((root) => isFor(root?.key ?? null)(edit))),
        otherEnvironments: [],
      };
    const isBesideAsked = (path: string): boolean => all.some(({ root }) => root?.startsWith(`${path}@`));
    const others = unasked.flatMap((root) =>
      root?.environment && isBesideAsked(root.path) && !all.some(isFor(root.key)) ? root.environment : [],
    );
    return { edits: [], otherEnvironments: others };
  };
}

function askedBy(
  { before, after, settings }: ScheduleEffect,
  side: Compared,
): Pick<AskedEdit, 'action' | 'fields'> {
  if (!before || !after) return { action: after ? 'add' : 'remove' };
  const fields = settings.flatMap(({ field }) => (field === 'systems' ? ['windows', 'linux'] : field));
  // Once its dates have changed too, a renamed schedule looks like one that goes and one that comes.
  if (before.name !== after.name) return { fields, action: side === before ? 'remove' : 'add' };
  // No field tells of a value that cannot be worked out, or of a resource's address.
  return fields.length > 0 ? { fields } : { action: 'anything' };
}

/** Just what an effect does. The window keeps it for an edit that was made, so that the save does not ask again. */
export function askedAsIn({ schedules }: Effect): AskedEdit[] {
  const changed = schedules.filter((change) => change.changes());
  return changed.flatMap((change) =>
    unique([change.before ?? change.shown, change.shown]).flatMap((side) =>
      rootsOf(side).map((root) => ({
        name: side.name,
        root: root?.key ?? null,
        address: addressOf(side),
        ...askedBy(change, side),
      })),
    ),
  );
}

const keyOf = (path: string): string | undefined => path.split('.')[0];
const overlap = (a: string, b: string): boolean => `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);

const runKeys = new Set([
  'ring',
  'kind',
  'movedRuns',
  ...fieldNames.flatMap((name) =>
    scheduleFields[name].decidesRuns ? [name, ...scheduleFields[name].paths] : [],
  ),
]);

export const asksFor = (key: string, fields: readonly string[]): boolean =>
  fields.some((field) => keyOf(field) === key);
export const asksForRuns = (fields: readonly string[]): boolean =>
  fields.some((field) => runKeys.has(keyOf(field) ?? ''));

/** Whether the fields that were asked for explain a change of this one. */
export function follows(
  field: FieldName,
  fields: readonly string[],
  { member: { timing } }: Compared,
): boolean {
  const { paths, decidesRuns } = scheduleFields[field];
  if (
    fields.some((asked) => asked === 'kind' || asked === field || paths.some((path) => overlap(asked, path)))
  )
    return true;
  // A system's block comes with its usual classifications, and a scope's assignment is named after its schedule.
  if (field.endsWith('.classifications')) return asksFor(keyOf(field) ?? '', fields);
  if (field.startsWith('scopes.') || field.startsWith('machines.'))
    return asksFor(keyOf(field) ?? '', fields) || fields.includes('name');
  // A pause is carried out by moving the start, and a new rule may need another start or end.
  const means = ['start', 'end', ...(timing?.recurrence.kind === 'hourly' ? ['localTime'] : [])];
  return (decidesRuns === 'exception' || means.includes(field)) && asksForRuns(fields);
}
