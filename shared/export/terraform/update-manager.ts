import { maintenanceWindow } from '../../schedule/azure-values';
import { leavesOut, type CompleteSchedule, type CompleteUpdates } from '../../schedule/complete';
import { attributes, block, code, comment, ref, unlessEmpty } from '../../syntax/hcl/nodes';
import type { Attributes, ValueNode } from '../../syntax/hcl/nodes';
import { oneLine } from '../../syntax/hcl/print';
import { placedFor } from '../deployment';
import { topicName, webhookOf } from '../event-values';
import { assignmentCall, eventsLabel, nameIn, prefix, providerOf, scheduleLabels } from './addresses';
import { builtInBrick } from './brick';
import { localOf, moduleCall, type Family, type RootSection, type Shared } from './family';
import { eventsInput, machinesInput, pausesInput, updatesInput } from './inputs';
import { resourceGroup } from './places';
import { copiedScopes, scopeEntries } from './scopes';

const defaultReboot = 'IfRequired';
const configurationId = code(`module.${scheduleLabels['update-manager']}[each.key].configuration.id`);

const heading = [
  'The Update Manager schedules, by their names in Azure. start, end and resume are on the clock of time_zone.',
  'A pause moves the start to its resume. That takes a new plan and an apply between apply_from and apply_by.',
].join('\n');

const locationOf = (family: Family): Shared => family.shared('location', ({ azure }) => azure.location);
const hasEvents = ({ events }: CompleteSchedule): boolean => events.length > 0;
const topicOf = (schedule: CompleteSchedule): Attributes => ({
  event_topic: hasEvents(schedule) ? topicName(schedule) : undefined,
});

function timesOf(schedule: CompleteSchedule): Attributes {
  const { recurEvery, startDateTime, expirationDateTime } = maintenanceWindow(schedule);
  return { recur_every: recurEvery, start: startDateTime, end: expirationDateTime };
}

function settingsOf(schedule: CompleteSchedule): Attributes {
  const { duration, timeZone } = maintenanceWindow(schedule);
  const { reboot, updates, ...rest } = schedule;
  leavesOut<'machines' | 'scopes' | 'tags' | 'events' | 'description' | 'runbook'>(rest);
  const listed = (each: CompleteUpdates | undefined): ValueNode | undefined =>
    each && oneLine(updatesInput(each));
  return {
    duration,
    time_zone: timeZone,
    reboot: reboot === defaultReboot ? undefined : reboot,
    windows: listed(updates.Windows),
    linux: listed(updates.Linux),
  };
}

function configurationSection(family: Family): RootSection {
  const { target, originals } = family;
  const [group, location, tags] = [family.group(), locationOf(family), family.tags()];
  const brick = builtInBrick(providerOf(target), 'configuration');
  const entryOf = (schedule: CompleteSchedule): Attributes => ({
    ...timesOf(schedule),
    ...settingsOf(schedule),
    ...group.entryOf(schedule),
    ...location.entryOf(schedule),
    ...tags.entryOf(schedule),
    ...topicOf(schedule),
    scopes: unlessEmpty(scopeEntries(schedule, family)),
    events: unlessEmpty(eventsInput(schedule.events)),
    pauses: pausesInput(schedule),
  });
  const copyOf = (run: CompleteSchedule): Attributes => ({
    ...timesOf(run),
    ...topicOf(run),
    scopes: unlessEmpty(copiedScopes(run, family)),
  });
  const defaults = {
    end: null,
    reboot: defaultReboot,
    windows: null,
    linux: null,
    ...group.defaults,
    ...location.defaults,
    ...tags.defaults,
    scopes: {},
    events: originals.some(hasEvents) ? {} : undefined,
    pauses: [],
  };
  const call = family.call(
    brick,
    { resource_group_object: group.argument, tags: tags.argument },
    {
      configuration_name: ref('each.value.name'),
      configuration_location: location.argument,
      configuration_reboot: ref('each.value.reboot'),
      configuration_windows: ref('each.value.windows'),
      configuration_linux: ref('each.value.linux'),
      configuration_pauses: ref('each.value.pauses'),
      configuration_window: {
        recur_every: ref('each.value.recur_every'),
        start_date_time: ref('each.value.start'),
        expiration_date_time: ref('each.value.end'),
        duration: ref('each.value.duration'),
        time_zone: ref('each.value.time_zone'),
      },
    },
  );
  return {
    data: family.data(heading, entryOf, copyOf),
    calls: [block('locals', [], ...family.deployed(defaults)), call],
    modules: [brick],
  };
}

/** The machines are a map of their own, so that no schedule waits for a machine that the same apply creates. */
function assignmentSection(family: Family, type: 'vm' | 'arc'): RootSection {
  const { deployment, target, sourceKey } = family;
  const { label, provider } = assignmentCall(type, target);
  const bySchedule = family.originals.flatMap((schedule) => {
    const place = placedFor(schedule, deployment);
    const location = place.azure.location ?? ref(`${resourceGroup(place, target).code}.location`);
    const machines = schedule.machines.filter((each) => assignmentCall(each.type, target).label === label);
    return machines.length > 0 ? [[schedule.name, machinesInput(machines, location)] as const] : [];
  });
  if (bySchedule.length === 0) return { calls: [], modules: [] };
  const name = label.slice(prefix.length + 1);
  const machines = localOf(target, name).code;
  const brick = builtInBrick(provider, 'assignment');
  const each = family.where(`contains(keys(${machines}), schedule.${sourceKey})`);
  const inputs = {
    assignment_configuration_id: configurationId,
    assignment_machines: code(`${machines}[each.value.${sourceKey}]`),
  };
  const isBeside = provider !== providerOf(target);
  return {
    machines: [
      comment(`The ${isBeside ? 'Arc machines' : 'machines'} that are assigned one by one, by schedule.`),
      attributes({ [nameIn(target, name)]: Object.fromEntries(bySchedule) }),
    ],
    calls: [
      isBeside && comment('azurerm has no assignment for Arc machines.'),
      moduleCall(label, brick, deployment, { for_each: each }, inputs),
    ],
    modules: [brick],
  };
}

function eventSection(family: Family): RootSection {
  const { deployment, target, sourceKey } = family;
  const senders = family.originals.filter(hasEvents);
  if (senders.length === 0) return { calls: [], modules: [] };
  const urlsOf = (schedule: CompleteSchedule): Attributes =>
    Object.fromEntries(
      schedule.events
        .filter(({ functionId }) => functionId === null)
        .map((event) => [event.name, ref(`var.${nameIn(target, webhookOf(schedule, event).name)}`)]),
    );
  const urls = Object.fromEntries(senders.map((schedule) => [schedule.name, urlsOf(schedule)]));
  const hasWebhooks = Object.values(urls).some((each) => unlessEmpty(each));
  const brick = builtInBrick(providerOf(target), 'event');
  const call = moduleCall(
    eventsLabel,
    brick,
    deployment,
    { for_each: family.where('length(schedule.events) > 0') },
    { resource_group_object: family.group().argument, tags: family.tags().argument },
    {
      event_configuration_id: configurationId,
      event_topic_name: ref('each.value.event_topic'),
      event_location: locationOf(family).argument,
      event_subscriptions: ref('each.value.events'),
      event_webhook_urls: hasWebhooks
        ? code(`${localOf(target, 'webhook_urls').code}[each.value.${sourceKey}]`)
        : undefined,
    },
  );
  return {
    data: [
      hasWebhooks &&
        comment('These are secrets, so they stand apart from the schedules that for_each takes.'),
      hasWebhooks && attributes({ [nameIn(target, 'webhook_urls')]: urls }),
    ],
    calls: [call],
    modules: [brick],
  };
}

export function updateManagerSections(family: Family): RootSection[] {
  if (family.originals.length === 0) return [];
  // With azapi, one call takes both types of machine.
  const types = providerOf(family.target) === 'azapi' ? (['vm'] as const) : (['vm', 'arc'] as const);
  return [
    configurationSection(family),
    ...types.map((type) => assignmentSection(family, type)),
    eventSection(family),
  ];
}
