import { unique } from '../../support/collections';
import { formatClock, formatDay, formatDuration } from '../../time/format';
import type { Field } from '../field';
import { describeFrozenTime } from '../freeze';
import { updatesFor, type Machine, type Schedule, type Scope } from '../model';
import { scheduleKinds, services, type OperatingSystem, type ScheduleKind } from '../services';
import {
  detailItems,
  eventItem,
  item,
  itemsOf,
  machineItem,
  optionalItem,
  pairItem,
  placeItems,
  plainItems,
  ruleItem,
  runbookItems,
  scopeItem,
  skipItem,
  tagItems,
  timeItem,
  type FieldItem,
} from './items';

export interface FieldFacts {
  /** In the words of the Azure portal, where it has the setting. */
  readonly label: string;
  /** Where a project's schedule spells it. A path passes through each item of a list. */
  readonly paths: readonly string[];
  /** The keys of the model that hold it. */
  readonly from: readonly (keyof Schedule)[];
  readonly kinds: readonly ScheduleKind[];
  /** The kinds for which a change of it changes what is deployed. */
  readonly reachesAzure: readonly ScheduleKind[];
  /**
   * How it decides the runs. `dates`: as a part of the rule, which an extra run has for itself. `clock`: as the
   * zone or the length, which an extra run shares. `exception`: by adding runs or leaving them out.
   */
  readonly decidesRuns: 'dates' | 'clock' | 'exception' | false;
  /**
   * For a schedule in code. `written`: in the code. `detail`: in the code, with its machine or scope.
   * `project`: kept in the project file, or carried out from it. `fixed`: no edit changes it.
   */
  readonly inCode: 'written' | 'detail' | 'project' | 'fixed';
  /** A copy of the schedule takes it. */
  readonly isCopied: boolean;
  /** For a list: the words in front of the items that a change adds, and of those that it removes. */
  readonly verbs?: readonly [adds: string, removes: string];
  /** A single value is one item, and no value is none. */
  readonly items: (schedule: Schedule) => readonly Field<FieldItem>[];
}

const all = scheduleKinds;
const patching = all.filter((kind) => services[kind].patching);
const updateManager = ['update-manager'] as const;
const automation = ['automation', 'automation-update'] as const;

const sentFor = (kinds: readonly ScheduleKind[]) => ({ kinds, reachesAzure: kinds });
const neverSent = { kinds: all, reachesAzure: [] } as const;
const setting = { decidesRuns: false, inCode: 'written', isCopied: true } as const;
const ofRule = { ...sentFor(all), ...setting, decidesRuns: 'dates' } as const;
const exception = { ...sentFor(all), decidesRuns: 'exception', inCode: 'project', isCopied: true } as const;

const textItems = (schedule: Schedule, text: string | null, meaning = text): Field<FieldItem>[] =>
  plainItems(schedule, text ? [item(text, meaning)] : []);

function updatesList(os: OperatingSystem, list: 'classifications' | 'include' | 'exclude') {
  const masks = os === 'Windows' ? 'KB IDs' : 'Packages';
  const { label, verbs } = (
    {
      classifications: {
        label: `${os} classifications`,
        verbs: [`Installs ${os} updates classified as`, `No longer installs ${os} updates classified as`],
      },
      include: { label: `${masks} to include`, verbs: ['Includes', 'No longer includes'] },
      exclude: { label: `${masks} to exclude`, verbs: ['Excludes', 'No longer excludes'] },
    } as const
  )[list];
  const read = (text: string): FieldItem =>
    item(os === 'Windows' && /^\d+$/.test(text) ? `KB${text}` : text, text);
  const items = (schedule: Schedule): Field<FieldItem>[] =>
    itemsOf(updatesFor(schedule, os)?.[list] ?? [], read);
  return { label, from: ['updates'], ...sentFor(patching), ...setting, verbs, items } as const;
}

const detail = {
  ...sentFor(updateManager),
  ...setting,
  inCode: 'detail',
  verbs: ['Now has', 'No longer has'],
} as const;

function machineDetail(read: (machine: Machine) => string | false) {
  const items = ({ machines }: Schedule): Field<FieldItem>[] =>
    detailItems(machines, machineItem, (machine) => {
      const words = read(machine);
      return words ? [item(`${words} for ${machineItem(machine).words}`, words)] : [];
    });
  return { ...detail, from: ['machines'], items } as const;
}

function scopeDetail(read: (scope: Scope) => readonly FieldItem[]) {
  const items = (schedule: Schedule): Field<FieldItem>[] =>
    detailItems(schedule.scopes, (scope) => scopeItem(scope, schedule), read);
  return { ...detail, from: ['scopes'], items } as const;
}

const table = {
  name: {
    label: 'Name',
    paths: ['name'],
    from: ['name'],
    ...sentFor(all),
    ...setting,
    isCopied: false,
    items: (schedule) => textItems(schedule, schedule.name),
  },
  kind: {
    label: 'Service',
    paths: ['kind'],
    from: ['kind'],
    ...sentFor(all),
    ...setting,
    inCode: 'fixed',
    items: (schedule) => textItems(schedule, services[schedule.kind].label),
  },
  ring: {
    label: 'Ring',
    paths: ['ring'],
    from: ['ring'],
    ...neverSent,
    ...setting,
    inCode: 'project',
    items: (schedule) => textItems(schedule, schedule.ring, schedule.ring?.toLowerCase()),
  },
  description: {
    label: 'Description',
    paths: ['description'],
    from: ['description'],
    kinds: all,
    reachesAzure: automation,
    ...setting,
    items: (schedule) => textItems(schedule, schedule.description),
  },
  disabled: {
    label: 'Status',
    paths: [],
    from: ['isDisabled'],
    ...sentFor(all),
    ...setting,
    decidesRuns: 'exception',
    inCode: 'fixed',
    items: (schedule) => textItems(schedule, schedule.isDisabled ? 'disabled' : 'enabled'),
  },
  timeZone: {
    label: 'Time zone',
    paths: ['timeZone'],
    from: ['zone'],
    ...ofRule,
    decidesRuns: 'clock',
    items: ({ zone, kind }) => itemsOf([zone], (each) => item(each.name, services[kind].zoneName(each))),
  },
  start: {
    label: 'Start date',
    paths: ['start'],
    from: ['startDate'],
    ...ofRule,
    items: ({ startDate }) => itemsOf([startDate], (day) => item(formatDay(day))),
  },
  localTime: {
    label: 'Start time',
    paths: ['start'],
    from: ['timeOfDay'],
    ...ofRule,
    items: ({ timeOfDay }) => itemsOf([timeOfDay], (minute) => item(formatClock(minute))),
  },
  end: {
    label: 'End date',
    paths: ['end'],
    from: ['end'],
    ...ofRule,
    items: ({ end }) => optionalItem(end, timeItem),
  },
  durationMinutes: {
    label: 'Maintenance window',
    paths: ['durationMinutes'],
    from: ['durationMinutes'],
    ...ofRule,
    decidesRuns: 'clock',
    reachesAzure: patching,
    items: ({ durationMinutes }) => optionalItem(durationMinutes, (minutes) => item(formatDuration(minutes))),
  },
  recurrence: {
    label: 'Recurrence',
    paths: ['recurrence'],
    from: ['recurrence'],
    ...ofRule,
    items: ({ recurrence }) => itemsOf([recurrence], ruleItem),
  },
  reboot: {
    label: 'Reboot setting',
    paths: ['reboot'],
    from: ['reboot'],
    ...sentFor(patching),
    ...setting,
    items: ({ reboot }) => itemsOf([reboot], item),
  },
  patchMode: {
    label: 'Patch mode',
    paths: ['patchMode'],
    from: ['patchMode'],
    ...sentFor(updateManager),
    ...setting,
    items: ({ patchMode }) => itemsOf([patchMode], item),
  },
  systems: {
    label: 'Operating systems',
    paths: ['windows', 'linux'],
    from: ['updates'],
    ...sentFor(patching),
    ...setting,
    verbs: ['Patches', 'No longer patches'],
    items: (schedule) =>
      plainItems(
        schedule,
        schedule.updates.map(({ os }) => item(os)),
      ),
  },
  'windows.classifications': {
    paths: ['windows.classifications'],
    ...updatesList('Windows', 'classifications'),
  },
  'windows.include': { paths: ['windows.include'], ...updatesList('Windows', 'include') },
  'windows.exclude': { paths: ['windows.exclude'], ...updatesList('Windows', 'exclude') },
  'linux.classifications': { paths: ['linux.classifications'], ...updatesList('Linux', 'classifications') },
  'linux.include': { paths: ['linux.include'], ...updatesList('Linux', 'include') },
  'linux.exclude': { paths: ['linux.exclude'], ...updatesList('Linux', 'exclude') },
  machines: {
    label: 'Machines',
    paths: ['machines'],
    from: ['machines'],
    ...sentFor(patching),
    ...setting,
    verbs: ['Assigns', 'No longer assigns'],
    items: ({ machines }) => itemsOf(machines, machineItem),
  },
  'machines.location': {
    label: 'Regions of machines',
    paths: ['machines.location'],
    ...machineDetail(({ location }) => (location ? `the region ${location}` : 'the default region')),
  },
  'machines.type': {
    label: 'Types of machines',
    paths: ['machines.type'],
    ...machineDetail(({ type }) => `the type ${type}`),
  },
  'machines.key': {
    label: 'Keys of machines',
    paths: ['machines.key'],
    ...machineDetail((machine) => machine.by === 'expression' && `the key ${machine.key}`),
    // A key is only a part of an address in Terraform.
    reachesAzure: [],
  },
  scopes: {
    label: 'Dynamic scopes',
    paths: ['scopes'],
    from: ['scopes'],
    ...sentFor(patching),
    ...setting,
    verbs: ['Adds the dynamic scope', 'Removes the dynamic scope'],
    items: (schedule) => itemsOf(schedule.scopes, (scope) => scopeItem(scope, schedule)),
  },
  'scopes.subscriptions': {
    label: 'Subscriptions of dynamic scopes',
    paths: ['scopes.subscriptions'],
    ...scopeDetail(({ name, subscriptions }) =>
      (subscriptions.length > 0
        ? subscriptions.map((id) => `subscription ${id}`)
        : ["the schedule's own subscription"]
      ).map((words) => item(`${words} in the scope ${name}`, words)),
    ),
    ...sentFor(patching),
  },
  'scopes.name': {
    label: 'Names of dynamic scopes',
    paths: ['scopes.name'],
    ...scopeDetail(({ name }) => [item(`a scope named ${name}`)]),
  },
  'scopes.assignmentName': {
    label: 'Names of assignments',
    paths: ['scopes.assignmentName'],
    ...scopeDetail(({ assignmentName }) => [
      item(assignmentName ? `an assignment named ${assignmentName}` : 'an assignment with the default name'),
    ]),
    // The name must be unique in its subscription, so a copy would take over the original's assignment.
    isCopied: false,
  },
  assignedElsewhere: {
    label: 'Machines assigned elsewhere',
    paths: ['assignedElsewhere'],
    from: ['isAssignedElsewhere'],
    kinds: updateManager,
    reachesAzure: [],
    ...setting,
    inCode: 'fixed',
    // Whatever assigns them names the original's ID.
    isCopied: false,
    items: (schedule) => textItems(schedule, schedule.isAssignedElsewhere ? 'yes' : null),
  },
  runbook: {
    label: 'Runbook',
    paths: ['runbook'],
    from: ['runbook'],
    ...sentFor(['automation']),
    ...setting,
    verbs: ['Runs with', 'No longer runs with'],
    items: ({ runbook }) => runbookItems(runbook),
  },
  tags: {
    label: 'Tags',
    paths: ['tags'],
    from: ['tags', 'sharedTags'],
    ...sentFor(patching),
    ...setting,
    verbs: ['Adds the tag', 'Removes the tag'],
    items: tagItems,
  },
  events: {
    label: 'Pre and post events',
    paths: ['events'],
    from: ['events'],
    ...sentFor(updateManager),
    ...setting,
    inCode: 'fixed',
    verbs: ['Adds the event', 'Removes the event'],
    items: ({ events = [] }) => itemsOf(events, eventItem),
  },
  skipRuns: {
    label: 'Skipped runs',
    paths: ['skipRuns'],
    from: ['skipRuns'],
    ...exception,
    verbs: ['Skips', 'No longer skips'],
    items: ({ skipRuns = [] }) => itemsOf(skipRuns, skipItem),
  },
  extraRuns: {
    label: 'Extra runs',
    paths: ['extraRuns'],
    from: ['extraRuns'],
    ...exception,
    verbs: ['Also runs on', 'No longer runs on'],
    items: ({ extraRuns = [] }) => itemsOf(extraRuns, timeItem),
  },
  movedRuns: {
    // It only pairs a skipped run with an extra run.
    label: 'Moved runs',
    paths: ['movedRuns'],
    from: ['movedRuns'],
    ...exception,
    ...neverSent,
    decidesRuns: false,
    verbs: ['Moves', 'No longer moves'],
    items: (schedule) =>
      plainItems(
        schedule,
        Object.entries(schedule.movedRuns ?? {}).map((times) =>
          item(times.map((time) => time.replace('T', ' ')).join(' to ')),
        ),
      ),
  },
  applyHours: {
    label: 'Time to apply a pause',
    paths: ['applyHours'],
    from: ['applyHours'],
    ...exception,
    items: ({ applyHours }) =>
      itemsOf(applyHours ? [applyHours] : [], (hours) => item(formatDuration(60 * hours))),
  },
  freezes: {
    // A freeze reaches Azure only through the pauses that it causes, which are compared as such.
    label: 'Enforced freezes',
    paths: [],
    from: ['frozen'],
    ...exception,
    ...neverSent,
    verbs: ['Pauses for', 'No longer pauses for'],
    items: (schedule) =>
      plainItems(
        schedule,
        unique(schedule.frozen?.map(({ freeze }) => freeze) ?? []).map((freeze) =>
          item(`${freeze.name} (${describeFrozenTime(freeze)}${freeze.isYearly ? ', yearly' : ''})`),
        ),
      ),
  },
  azure: {
    label: 'Deployed to',
    paths: ['azure'],
    from: ['azure'],
    ...sentFor(all),
    ...setting,
    inCode: 'fixed',
    verbs: ['Is deployed to', 'Is no longer deployed to'],
    items: placeItems,
  },
  adopt: {
    // Two schedules cannot both take over one resource, so a copy leaves it out.
    label: 'Adopted resources',
    paths: ['adopt', 'machines.adopt', 'scopes.adopt', 'runbook.adopt'],
    from: ['adopted'],
    ...neverSent,
    ...setting,
    inCode: 'fixed',
    isCopied: false,
    verbs: ['Adopts', 'No longer adopts'],
    items: (schedule) => plainItems(schedule, (schedule.adopted ?? []).map(pairItem)),
  },
} as const satisfies Record<string, FieldFacts>;

type Table = typeof table;
export type FieldName = keyof Table;

/** The names of the fields for which a fact has a value, as in `FieldWhere<'inCode', 'written'>`. */
export type FieldWhere<Fact extends keyof FieldFacts, Value> = {
  [Name in FieldName]: Table[Name] extends Readonly<Record<Fact, Value>> ? Name : never;
}[FieldName];

type FirstKey<Path> = Path extends `${infer Key}.${string}` ? Key : Path;

/** The keys of a schedule in the project file. Its schema must have just these. */
export type EntryKey<Name extends FieldName = FieldName> = FirstKey<Table[Name]['paths'][number]>;

/** The keys of the model that hold some fields. */
export type ModelKey<Name extends FieldName = FieldName> = Table[Name]['from'][number];

/** The fields that an edit of a schedule in code writes into that code. */
export type WrittenField = FieldWhere<'inCode', 'written'>;

export type RunField = FieldWhere<'decidesRuns', 'dates' | 'clock' | 'exception'>;

/** These keys of the model say how a schedule was read, and are no settings. */
export type KeyOfReading = 'origin' | 'assumed' | 'unmovedStart' | 'dropsOut';
type KeyWithoutField = Exclude<keyof Schedule, KeyOfReading | ModelKey>;

/** Every field of a schedule. A key of `Schedule` that no field reads is reported here as missing. */
export const scheduleFields: Readonly<Record<FieldName, FieldFacts>> = table satisfies Record<
  KeyWithoutField,
  FieldFacts
>;

const isFieldName = (name: string): name is FieldName => Object.hasOwn(table, name);

/** In the order in which a reviewer reads them. */
export const fieldNames: readonly FieldName[] = Object.keys(table).filter(isFieldName);

/** The field that a key of a project's schedule stands for. The start's time of day goes by its own name. */
export function factsOfKey(key: unknown): FieldFacts | undefined {
  const text = String(key);
  const name = isFieldName(text)
    ? text
    : fieldNames.find((each) => scheduleFields[each].paths.includes(text));
  return name && scheduleFields[name];
}

export const timesRuns = ({ decidesRuns }: FieldFacts): boolean =>
  decidesRuns === 'dates' || decidesRuns === 'clock';
