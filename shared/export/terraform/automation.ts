import { leavesOut, type CompleteSchedule } from '../../schedule/complete';
import { block, code, ref, type Attributes } from '../../syntax/hcl/nodes';
import { providerOf } from './addresses';
import { localOf, type Family, type RootSection, type Shared } from './family';
import { legacyInputs, pausesInput, ruleInput, runbookInput } from './inputs';
import { automationAccount } from './places';
import { textValue } from './secrets';
import { builtInWrapper, type WrappedKind } from './wrapper';

/** What sets the two kinds of Automation schedule apart. */
interface Flavour {
  readonly heading: string;
  /** With which the names of its Brick's variables begin. */
  readonly purpose: string;
  readonly entryOf: (schedule: CompleteSchedule, family: Family) => Attributes;
  readonly defaults: Attributes;
  readonly inputs: Attributes;
}

const flavours: Readonly<Record<WrappedKind, Flavour>> = {
  automation: {
    heading: 'The Automation schedules, by their names in Azure.',
    purpose: 'schedule',
    entryOf: ({ runbook }, family) => ({ runbook: runbook ? runbookInput(runbook, family) : undefined }),
    defaults: { runbook: null },
    inputs: { schedule_runbook: ref('each.value.runbook') },
  },
  'automation-update': {
    heading: 'The schedules of Automation Update Management, by their names in Azure.',
    purpose: 'update',
    entryOf: legacyInputs,
    defaults: { machine_ids: [], queries: [] },
    inputs: {
      update_duration_minutes: ref('each.value.minutes'),
      update_patches: ref('each.value.patches'),
      update_machine_ids: ref('each.value.machine_ids'),
      update_queries: ref('each.value.queries'),
    },
  },
};

const pauseNote =
  'A pause replaces the schedule with one that starts at its resume. That takes a new plan and an apply between apply_from and apply_by.';

const accountOf = (family: Family): Shared =>
  family.shared('account', (place) => automationAccount(place, family.target));

export function automationSections(family: Family): RootSection[] {
  const { kind, target, originals } = family;
  if (kind === 'update-manager' || originals.length === 0) return [];
  const { heading, purpose, ...own } = flavours[kind];
  const [group, account] = [family.group(), accountOf(family)];
  const wrapper = builtInWrapper(providerOf(target), kind);
  const tags = wrapper.takesTags ? family.tags() : undefined;
  const entryOf = (schedule: CompleteSchedule): Attributes => {
    const { description, ...rest } = schedule;
    leavesOut<'reboot' | 'updates' | 'machines' | 'scopes' | 'runbook' | 'tags' | 'events'>(rest);
    return {
      description: textValue(description, family.deployment, target) || undefined,
      ...group.entryOf(schedule),
      ...account.entryOf(schedule),
      ...tags?.entryOf(schedule),
      rule: ruleInput(schedule),
      ...own.entryOf(schedule, family),
      pauses: pausesInput(schedule),
    };
  };
  const defaults = {
    description: '',
    ...group.defaults,
    ...account.defaults,
    ...tags?.defaults,
    ...own.defaults,
    pauses: [],
  };
  const call = family.call(
    wrapper,
    { resource_group_object: group.argument, tags: tags?.argument },
    {
      [`${purpose}_name`]: ref('each.value.name'),
      [`${purpose}_account_name`]: account.argument,
      [`${purpose}_description`]: ref('each.value.description'),
      ...own.inputs,
    },
    {
      start_rule: ref('each.value.rule'),
      start_pauses: ref('each.value.pauses'),
      start_offsets: code(`${localOf(target, 'offsets').code}[each.value.rule.time_zone]`),
    },
  );
  return [
    {
      data: family.data(`${heading}\n${pauseNote}`, entryOf, (run) => ({ rule: ruleInput(run) })),
      calls: [block('locals', [], ...family.deployed(defaults)), call],
      modules: [wrapper, ...wrapper.bricks],
    },
  ];
}
