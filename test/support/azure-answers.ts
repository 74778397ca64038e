// How Azure's answer differs from what it was sent, by Microsoft's recordings and by public reports.

export const isConfiguration = (key) => /\/maintenanceconfigurations\/[^/]+$/.test(key);
export const isMachineAssignment = (key) => /machines\/[^/]+\/.*\/configurationassignments\//.test(key);
export const isRunbookLink = (key) => key.includes('/jobschedules/');

const withEntries = (object, change) => Object.fromEntries(change(Object.entries(object ?? {})));
const withoutUnset = (object) =>
  withEntries(object, (entries) => entries.filter(([, value]) => value !== null && value !== ''));

function configuration({ tags, properties, ...rest }, quirks) {
  const installPatches = withoutUnset(properties.installPatches);
  if (quirks.has('reboot'))
    installPatches.rebootSetting = installPatches.rebootSetting?.replace(/^(Never|Always)$/, '$1Reboot');
  return {
    ...rest,
    tags: withEntries(tags, (entries) => entries.map(([name, value]) => [name.toLowerCase(), value])),
    properties: {
      ...properties,
      visibility: 'Custom',
      configurationType: 'Regular',
      extensionProperties: withEntries(properties.extensionProperties, (entries) =>
        entries.map(([name, value]) => [name.replace(/^InGuest/, 'inGuest'), value]),
      ),
      maintenanceWindow: withoutUnset(properties.maintenanceWindow),
      installPatches,
    },
  };
}

const machineAssignment = ({ id, name, properties }) => ({
  id,
  name,
  properties: {
    ...properties,
    maintenanceConfigurationId: properties.maintenanceConfigurationId.toLowerCase(),
    resourceId: properties.resourceId?.toLowerCase(),
  },
});

function dynamicScope({ properties, ...rest }) {
  const filters = ['resourceTypes', 'resourceGroups', 'locations', 'osTypes', 'tagSettings'];
  const filter = Object.fromEntries(filters.map((name) => [name, properties.filter?.[name] ?? null]));
  const resourceId = rest.id.split('/').slice(0, 3).join('/');
  return { location: 'global', ...rest, properties: { ...properties, resourceId, filter } };
}

const automationSchedule = (schedule) => ({
  ...schedule,
  expiryTime: schedule.expiryTime || '9999-12-31T23:59:00+00:00',
  timeZone: schedule.timeZone === 'UTC' ? 'Etc/UTC' : schedule.timeZone,
});

/** The provider joins Linux classifications with a bare comma, and splits the answer at a comma and a space. */
function updateSchedule({ scheduleInfo, updateConfiguration }) {
  const { linux } = updateConfiguration;
  const includedPackageClassifications = linux?.includedPackageClassifications?.replaceAll(/, */g, ', ');
  return {
    scheduleInfo: automationSchedule(scheduleInfo),
    updateConfiguration: {
      ...updateConfiguration,
      linux: linux && { ...linux, includedPackageClassifications },
    },
  };
}

/** A webhook's URL comes back without its query, which is its secret. */
function eventSubscription({ destination, filter, retryPolicy }) {
  const { endpointUrl, ...endpoint } = destination.properties;
  const defaults = { maxEventsPerBatch: 1, preferredBatchSizeInKilobytes: 64 };
  const url = endpointUrl && { endpointUrl: null, endpointBaseUrl: endpointUrl.split('?')[0] };
  return {
    destination: { ...destination, properties: { ...defaults, ...endpoint, ...url } },
    filter: { subjectBeginsWith: '', subjectEndsWith: '', ...filter },
    retryPolicy: retryPolicy ?? { maxDeliveryAttempts: 30, eventTimeToLiveInMinutes: 1440 },
  };
}

function changedProperties(key, { name, properties }) {
  if (isRunbookLink(key)) return { jobScheduleId: name };
  if (key.includes('/schedules/')) return automationSchedule(properties);
  if (key.includes('/softwareupdateconfigurations/')) return updateSchedule(properties);
  if (key.includes('/eventsubscriptions/')) return eventSubscription(properties);
  return key.includes('/deployments/') ? { providers: [], outputResources: [] } : {};
}

/** What Azure holds after a PUT of this body. */
export function answerTo(id, body, quirks) {
  const key = id.toLowerCase();
  const properties = { ...body.properties, provisioningState: 'Succeeded' };
  const sent = { ...body, id, name: id.split('/').at(-1), properties };
  if (isConfiguration(key)) return configuration(sent, quirks);
  if (isMachineAssignment(key)) return machineAssignment(sent);
  if (key.includes('/configurationassignments/')) return dynamicScope(sent);
  return { ...sent, properties: { ...properties, ...changedProperties(key, sent) } };
}
