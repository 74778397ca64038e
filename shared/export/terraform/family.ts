import type { Target } from '../../project/export-formats';
import { homeProvider } from '../../project/export-roots';
import { finishOf } from '../../schedule/azure-values';
import { entryNameOf, type CompleteSchedule } from '../../schedule/complete';
import type { ScheduleKind } from '../../schedule/services';
import { attributes, block, code, comment, ref, unlessEmpty } from '../../syntax/hcl/nodes';
import type { Attributes, BodyNode, Item, Reference, ValueNode } from '../../syntax/hcl/nodes';
import { objectOf, oneLine, printValue } from '../../syntax/hcl/print';
import { isoInZone } from '../../time/format';
import { placedFor, type Deployment } from '../deployment';
import { nameIn, scheduleLabels } from './addresses';
import type { ExportedModule } from './brick';
import { resourceGroup } from './places';
import { pairValues } from './secrets';

/** What one concern adds to the root module. */
export interface RootSection {
  /** Local values that hold for all schedules. */
  readonly shared?: BodyNode;
  /** Local values that hold the schedules. */
  readonly data?: BodyNode;
  /** Local values that name machines. */
  readonly machines?: BodyNode;
  /** The code that deploys the data. */
  readonly calls: BodyNode;
  readonly modules: readonly ExportedModule[];
}

/** A setting that the project gives, and that a schedule may have its own value for. */
export interface Shared {
  /** What the module call is given. */
  readonly argument: ValueNode | undefined;
  /** Empty while no schedule has its own value. */
  readonly defaults: Attributes;
  readonly entryOf: (schedule: CompleteSchedule) => Attributes;
}

const namePrefixes: Readonly<Record<ScheduleKind, string>> = {
  'update-manager': '',
  automation: 'runbook_',
  'automation-update': 'legacy_',
};

function extraRunsNote(kind: ScheduleKind): string {
  const reach =
    kind === 'automation'
      ? 'It starts only the runbook that is linked here.'
      : 'It reaches only the machines that are assigned here: none that a policy, the portal or other code assigns.';
  return `Each extra run is a one-off copy of its original, and is destroyed by the first apply after it has finished.\n${reach}`;
}

function noteOn({ sentence, kind, description, extraOf, timing }: CompleteSchedule): string {
  // Automation has a field for the description, and a rule that runs once.
  if (kind !== 'update-manager') return sentence;
  return [
    sentence,
    extraOf === undefined ? description : '',
    timing.recurrence.kind === 'once'
      ? 'Update Manager cannot run once, so the rule ends before it repeats.'
      : '',
  ].join('\n');
}

export const localOf = (target: Target, name: string): Reference => ref(`local.${nameIn(target, name)}`);

/** The schedules of one kind. They are one map, and the module calls have an instance for each. */
export class Family {
  /** Without the extra runs. */
  readonly originals: readonly CompleteSchedule[];
  readonly extraRuns: readonly CompleteSchedule[];
  private readonly byProjectName: ReadonlyMap<string, CompleteSchedule>;

  constructor(
    readonly kind: ScheduleKind,
    readonly deployment: Deployment,
    readonly target: Target,
  ) {
    const all = deployment.schedules.filter((schedule) => schedule.kind === kind);
    this.originals = all.filter(({ extraOf }) => extraOf === undefined);
    this.extraRuns = all.filter(({ extraOf }) => extraOf !== undefined);
    this.byProjectName = new Map(this.originals.map((each) => [entryNameOf(each), each]));
  }

  private name(name: string): string {
    return nameIn(this.target, namePrefixes[this.kind] + name);
  }

  /** One of this kind's own local values. */
  local(name: 'schedules' | 'extra_runs' | 'defaults' | 'deployed'): Reference {
    return ref(`local.${this.name(name)}`);
  }

  /** The key of `each.value` that names the entry which a schedule or an extra run comes from. */
  get sourceKey(): string {
    return this.extraRuns.length > 0 ? 'original' : 'name';
  }

  originalOf({ name, extraOf = name }: CompleteSchedule): CompleteSchedule {
    const original = this.byProjectName.get(extraOf);
    if (!original) throw new Error(`The extra run ${name} has no original`);
    return original;
  }

  shared(key: string, valueIn: (place: Deployment) => ValueNode): Shared {
    const usual = valueIn(this.deployment);
    const ownOf = (schedule: CompleteSchedule): ValueNode | undefined => {
      const value = valueIn(placedFor(schedule, this.deployment));
      return printValue(value) === printValue(usual) ? undefined : value;
    };
    const departing = this.originals.filter((schedule) => ownOf(schedule) !== undefined).length;
    return {
      argument: departing > 0 ? ref(`each.value.${key}`) : (usual ?? undefined),
      // With no schedule left that takes it, the lookup or variable that it names is not written.
      defaults: departing > 0 && departing < this.originals.length ? { [key]: usual } : {},
      entryOf: (schedule) => ({ [key]: ownOf(schedule) }),
    };
  }

  group(): Shared {
    return this.shared('group', (place) => resourceGroup(place, this.target));
  }

  /** The project's tags and the schedule's. The schedule's win, whatever their letter case. */
  tags(): Shared {
    const { tags } = this.deployment.azure;
    const own = this.originals.flatMap((schedule) => schedule.tags);
    const shared = localOf(this.target, 'tags');
    const isRespelt = own.some(({ name }) =>
      tags.some((tag) => tag.name !== name && tag.name.toLowerCase() === name.toLowerCase()),
    );
    const kept = isRespelt
      ? `{ for name, value in ${shared.code} : name => value if !contains([for own in keys(each.value.tags) : lower(own)], lower(name)) }`
      : shared.code;
    const withOwn = code(tags.length > 0 ? `merge(${kept}, each.value.tags)` : 'each.value.tags');
    const withoutOwn = tags.length > 0 ? shared : undefined;
    return {
      argument: own.length > 0 ? withOwn : withoutOwn,
      defaults: own.length > 0 ? { tags: {} } : {},
      entryOf: (schedule) => {
        const pairs = unlessEmpty(pairValues(schedule.tags, this.deployment, this.target));
        return { tags: pairs && oneLine(pairs) };
      },
    };
  }

  /** `copyOf` gives what an extra run does not take from its original. */
  data(
    heading: string,
    entryOf: (schedule: CompleteSchedule) => Attributes,
    copyOf: (run: CompleteSchedule) => Attributes,
  ): BodyNode {
    const mapOf = (schedules: readonly CompleteSchedule[], values: typeof entryOf): ValueNode =>
      objectOf(
        schedules.flatMap((schedule) => [
          comment(noteOn(schedule)),
          attributes({ [schedule.name]: values(schedule) }),
        ]),
      );
    const schedules = [
      comment(heading),
      attributes({ [this.name('schedules')]: mapOf(this.originals, entryOf) }),
    ];
    if (this.extraRuns.length === 0) return schedules;
    const copies = mapOf(this.extraRuns, (run) => ({
      original: this.originalOf(run).name,
      finished: isoInZone(finishOf(run), run.timing.zone),
      ...copyOf(run),
    }));
    return [
      ...schedules,
      comment(extraRunsNote(this.kind)),
      attributes({ [this.name('extra_runs')]: copies }),
    ];
  }

  /** The local values that turn the data into what `for_each` takes. */
  deployed(defaults: Attributes): BodyNode {
    const [schedules, filled] = [this.local('schedules').code, this.local('defaults').code];
    const regular = (added: string): string =>
      `{ for name, schedule in ${schedules} : lower(name) => merge(${filled}, schedule, { ${added} }) }`;
    const withExtraRuns = code(
      'merge(',
      `  ${regular('name = name, original = name')},`,
      '  {',
      `    for name, run in ${this.local('extra_runs').code} :`,
      `    lower(name) => merge(${filled}, ${schedules}[run.original], run, { name = name, pauses = [] })`,
      '    if timecmp(plantimestamp(), run.finished) < 0',
      '  },',
      ')',
    );
    return [
      attributes({ [this.name('defaults')]: oneLine(defaults) }),
      comment('Azure ignores the case of a name, so the keys do too.'),
      attributes({
        [this.name('deployed')]: this.extraRuns.length > 0 ? withExtraRuns : code(regular('name = name')),
      }),
    ];
  }

  /** `for_each` over those of the schedules for which a condition on `schedule` holds. */
  where(condition: string): Reference {
    return code(`{ for key, schedule in ${this.local('deployed').code} : key => schedule if ${condition} }`);
  }

  /** The call that makes the schedules themselves. */
  call(module: ExportedModule, ...inputs: readonly Attributes[]): Item {
    const each = { for_each: this.local('deployed') };
    return moduleCall(scheduleLabels[this.kind], module, this.deployment, each, ...inputs);
  }
}

export const passing = (provider: string): Attributes => ({
  providers: oneLine({ azurerm: code(provider) }),
});

export function moduleCall(
  label: string,
  module: ExportedModule,
  { modulesFolder, providers }: Deployment,
  meta: Attributes,
  ...inputs: readonly Attributes[]
): Item {
  const source = `${modulesFolder}/${module.name}`;
  const home = module.name.startsWith('terraform-azurerm-') && providers.get(homeProvider);
  return block(
    'module',
    [label],
    attributes({ source, ...(home && passing(home)), ...meta }),
    ...inputs.map(attributes),
  );
}
