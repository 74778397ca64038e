import { readingsOf } from '../../code/code-schedule';
import { withoutDateEnding } from '../../schedule/extra-runs';
import type { FieldChange } from '../../schedule/fields/compare';
import { scheduleFields } from '../../schedule/fields/table';
import type { Effect, ScheduleEffect } from './effect';
import { nameOf, scopesNamed } from './sentences';
import type { Compared } from './sides';
import { tallyOf } from './window-words';
import { countOf, firstOf, listOf, namesOf, say, value, type Words } from './words';

/** What the user asked of one schedule, or of all. */
export interface AskedEdit {
  /** Its name before the edit, or that of a new one. Without it, the edit is asked of every schedule. */
  readonly name?: string;
  /** The `path` and `environment` of its root. One that is left out stands for any. */
  readonly root?: string;
  readonly environment?: string;
  readonly action?: 'add' | 'remove';
  /** As `set` names them: `reboot`, `windows.exclude`, `machines`. A key stands for all that is below it. */
  readonly fields?: readonly string[];
  /** With the field `scopes`: the names of those that were edited, before and after. Without it, all were. */
  readonly scopes?: readonly string[];
}

export type Asked =
  | { readonly kind: 'edits'; readonly edits: readonly AskedEdit[] }
  /** As for `lint --fix` and the module designer. */
  | { readonly kind: 'nothing' }
  /** The same schedules, in a project. `adjusts` has the fields that the command changes on purpose, and reports. */
  | { readonly kind: 'carried'; readonly adjusts?: readonly string[] };

export interface Objection {
  readonly kind:
    | 'machine-lost'
    | 'scope-widens'
    | 'other-environment'
    | 'other-schedule'
    | 'other-setting'
    | 'unread';
  /** Null if it concerns a file. */
  readonly schedule: Words | null;
  readonly sentence: Words;
}

const isNamed = ({ name, root }: AskedEdit, side: Compared): boolean =>
  (name === undefined || name === side.name || name === withoutDateEnding(side.name)) &&
  (root === undefined || root === side.member.code?.root.path);

/** A schedule that reads the same in several environments changes in all of them. */
function environmentsUnasked(edits: readonly AskedEdit[], { member: { code } }: Compared): string[] {
  const all = code ? readingsOf(code).flatMap(({ root }) => root.environment ?? []) : [];
  return all.filter((each) => !edits.some(({ environment }) => (environment ?? each) === each));
}

/** Whether the fields that were asked for explain a change of this one. */
function follows({ field }: FieldChange, fields: readonly string[]): boolean {
  const { paths, decidesRuns } = scheduleFields[field];
  const overlap = (a: string, b: string): boolean =>
    `${a}.`.startsWith(`${b}.`) || `${b}.`.startsWith(`${a}.`);
  if (
    fields.some((asked) => asked === 'kind' || asked === field || paths.some((path) => overlap(asked, path)))
  )
    return true;
  // A system's block comes with its usual classifications, and a scope's assignment is named after its schedule.
  if (field.endsWith('.classifications'))
    return fields.some((asked) => asked.split('.')[0] === field.split('.')[0]);
  if (field === 'scopes.name' || field === 'scopes.assignmentName') return fields.includes('name');
  // A pause is carried out by moving the start, and a new rule may need another start or end.
  const isMeans = field === 'start' || field === 'end' || decidesRuns === 'exception';
  return isMeans && fields.some(movesRuns);
}

const movesRuns = (asked: string): boolean =>
  ['ring', 'kind', 'movedRuns'].includes(asked) ||
  Object.entries(scheduleFields).some(
    ([field, { decidesRuns, paths }]) => decidesRuns && (field === asked || paths[0] === asked.split('.')[0]),
  );

function machineObjections(
  change: ScheduleEffect,
  edits: readonly AskedEdit[],
): Omit<Objection, 'schedule'>[] {
  const { aims } = change;
  const asks = (key: string): AskedEdit[] =>
    edits.filter(({ fields }) => fields?.some((field) => field.split('.')[0] === key));
  const isEdited = (scope: string): boolean =>
    asks('scopes').some(({ scopes }) => scopes?.includes(scope) ?? true);
  const [widened, narrowed] = [aims.widened, aims.narrowed].map((names) =>
    names.filter((name) => !isEdited(name)),
  );
  const [named, unnamed] = [aims.named, aims.unnamed].map(
    ({ length }) => length > 0 && asks('machines').length === 0,
  );
  const { systems: had } = aims.before;
  const { systems: has } = aims.after;
  // Where the targets stay as they were, only a machine itself can have changed.
  const isAskedOfTargets = aims.differs && asks('machines').length + asks('scopes').length > 0;
  const mayLose = !isAskedOfTargets || unnamed || !!narrowed?.length || had.some((os) => !has.includes(os));
  const mayGain = !isAskedOfTargets || named || !!widened?.length || has.some((os) => !had.includes(os));
  const name = nameOf(change);

  function loss(): Words | undefined {
    const { lost, mayLose: doubted, unscheduled } = change.machines();
    const { surely } = unscheduled();
    const left =
      surely.count === lost.count
        ? say` No other schedule would patch ${[lost.count === 1 ? 'it' : 'them']}.`
        : [];
    if (lost.count > 0) return say`${name} would lose ${countOf(lost)}: ${namesOf(lost)}.${left}`;
    if (narrowed?.length) return say`${name} would leave out machines that ${scopesNamed(narrowed)} took in.`;
    return doubted.count > 0 ? say`${name} might lose ${countOf(doubted)}: ${namesOf(doubted)}.` : undefined;
  }
  function gain(): Words | undefined {
    const { gained, mayGain: doubted } = change.machines();
    if (gained.count > 0) return say`${name} would gain ${countOf(gained)}: ${namesOf(gained)}.`;
    if (widened?.length) return say`${name} would take in more machines through ${scopesNamed(widened)}.`;
    return doubted.count > 0 ? say`${name} might gain ${countOf(doubted)}: ${namesOf(doubted)}.` : undefined;
  }
  const [lost, gained] = [mayLose && loss(), mayGain && gain()];
  return [
    ...(lost ? [{ kind: 'machine-lost' as const, sentence: lost }] : []),
    ...(gained ? [{ kind: 'scope-widens' as const, sentence: gained }] : []),
  ];
}

const settingsInWords = (settings: readonly FieldChange[]): Words =>
  listOf(
    settings.map(({ label, before, after }) => say`${[label]} from ${value(before)} to ${value(after)}`),
  );

function describeChange(change: ScheduleEffect, settings: readonly FieldChange[]): Words {
  const name = nameOf(change);
  if (change.hiddenBy && change.before) return say`${name} could no longer be read.`;
  if (!change.after) return say`${name} would be removed.`;
  if (!change.before) return say`${name} would be added.`;
  if (settings.length > 0) return say`${name} would also change: ${settingsInWords(settings)}.`;
  if (change.resources().some(({ action }) => action !== 'created'))
    return say`${name} would have Azure resources destroyed and created again.`;
  const tally = tallyOf(change.windows());
  return tally ? say`${name} would also change: ${[tally]}.` : say`${name} would also change.`;
}

function objectionsTo(change: ScheduleEffect, asked: Asked): Omit<Objection, 'schedule'>[] {
  const { before, after, shown } = change;
  const namesakes =
    asked.kind === 'edits' ? asked.edits.filter((edit) => isNamed(edit, before ?? shown)) : [];
  const elsewhere = namesakes.length > 0 ? environmentsUnasked(namesakes, before ?? shown) : [];
  const edits = elsewhere.length > 0 ? [] : namesakes;
  const does = (action: AskedEdit['action']): boolean => edits.some((edit) => edit.action === action);
  if ((!before && does('add')) || (!after && does('remove')) || !change.changes()) return [];

  const ofMachines = machineObjections(change, edits);
  const fields =
    asked.kind === 'carried' ? (asked.adjusts ?? []) : edits.flatMap((edit) => edit.fields ?? []);
  const isAboutMachines = ({ field }: FieldChange): boolean => /^(machines|scopes|systems)\b/.test(field);
  const sent = change.settings.filter(({ reachesAzure }) => reachesAzure);
  const unasked = sent.filter((setting) => !follows(setting, fields));
  if (before && after && (edits.length > 0 || asked.kind === 'carried')) {
    // A project spells targets and places in its own way, and the machines show whether they mean the same.
    const isSpokenFor = (setting: FieldChange): boolean =>
      asked.kind === 'carried'
        ? isAboutMachines(setting) || !setting.isCertain
        : isAboutMachines(setting) && ofMachines.length > 0;
    const settings = unasked.filter((setting) => !isSpokenFor(setting));
    const moves = !fields.some(movesRuns) && change.windows().length > 0;
    return settings.length > 0 || moves
      ? [...ofMachines, { kind: 'other-setting', sentence: describeChange(change, settings) }]
      : ofMachines;
  }
  const sentence = describeChange(change, sent);
  const others =
    asked.kind === 'edits' && asked.edits.some(({ environment }) => environment !== undefined)
      ? environmentsUnasked(asked.edits, shown)
      : [];
  return [
    ...ofMachines,
    others.length > 0
      ? { kind: 'other-environment', sentence: say`With ${firstOf(others)}, ${sentence}` }
      : { kind: 'other-schedule', sentence },
  ];
}

const gravestFirst: readonly Objection['kind'][] = [
  'machine-lost',
  'scope-widens',
  'other-environment',
  'other-schedule',
  'unread',
  'other-setting',
];

/** What an effect does that the user did not ask for, the gravest first. A write is safe if there is none. */
export function objections(effect: Effect, asked: Asked): Objection[] {
  const ofSchedules = effect.schedules.flatMap((change) =>
    objectionsTo(change, asked).map((objection) => ({ ...objection, schedule: nameOf(change) })),
  );
  const ofFiles = effect.unread
    .filter(({ side }) => side === 'after')
    .map(({ place, message }): Objection => ({
      kind: 'unread',
      schedule: null,
      sentence: say`${value(place.file)} could no longer be read in full, so what it deploys would be unknown. ${value(message)}`,
    }));
  return [...ofSchedules, ...ofFiles].sort(
    (a, b) => gravestFirst.indexOf(a.kind) - gravestFirst.indexOf(b.kind),
  );
}
