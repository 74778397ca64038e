import { readingsOf } from '../../code/code-schedule';
import { namesExtraRun, withoutDateEnding } from '../../schedule/extra-runs';
import { fieldNames, scheduleFields, type FieldName } from '../../schedule/fields/table';
import { groupBy } from '../../support/collections';
import type { Compared } from './sides';

/** What the user asked of one schedule, or of all. It is plain data, so the window can keep it until the save. */
export interface AskedEdit {
  /** Before the edit, or that of a new schedule. Without it, the edit is asked of every schedule. */
  readonly name?: string;
  /** The key of its root in its environment, or null in the project. Without it, of every root. */
  readonly root?: string | null;
  /** Its resource group, which tells namesakes in one root apart. */
  readonly group?: string | undefined;
  /** `anything`: the user has seen what else happens to it, and has allowed that. */
  readonly action?: 'add' | 'remove' | 'anything';
  /** As `set` names them: `reboot`, `windows.exclude`, `machines`. A key stands for all that is below it. */
  readonly fields?: readonly string[];
}

/** A freeze may move the start of any schedule. */
export const askedOfPauses: readonly AskedEdit[] = [{ fields: ['freezes'] }];

/** What the project file says counts as asked. */
export const askedOfProject: AskedEdit = { root: null, action: 'anything' };

export interface AskedOf {
  readonly edits: readonly AskedEdit[];
  /** Where the schedule was asked for in one environment, the others in which it is the same. */
  readonly otherEnvironments: readonly string[];
}

const rootsOf = ({ member: { code } }: Compared) =>
  code ? readingsOf(code).map(({ root }) => root) : [null];

/** Gives a function that finds what was asked of a schedule, under the name that it has on either side. */
export function askedAmong(
  all: readonly AskedEdit[],
): (sides: readonly [Compared, ...Compared[]]) => AskedOf {
  const byName = groupBy(all, ({ name }) => name);
  const namesOf = ({ name }: Compared): string[] =>
    namesExtraRun(name) ? [name, withoutDateEnding(name)] : [name];
  return (sides) => {
    const [first] = sides;
    const namesakes = [undefined, ...new Set(sides.flatMap(namesOf))]
      .flatMap((name) => byName.get(name) ?? [])
      .filter(
        ({ group }) =>
          group === undefined || sides.some(({ place }) => (place.resourceGroup ?? group) === group),
      );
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

/** Allows whatever an effect does to these schedules. */
export const allowing = (sides: readonly Compared[]): AskedEdit[] =>
  sides.flatMap((side) =>
    rootsOf(side).map((root) => ({ name: side.name, root: root?.key ?? null, action: 'anything' })),
  );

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
