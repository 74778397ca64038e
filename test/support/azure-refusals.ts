import cldr from 'cldr-core/supplemental/windowsZones.json' with { type: 'json' };
import { isConfiguration, isMachineAssignment } from './azure-answers';

// What Azure is known to refuse. The wording is the mock's own.

const hourMs = 3_600_000;

/** The instant of a time such as 2027-01-16 22:00 in a Windows zone, or undefined if the clocks skip it. */
function instantOf(time, windowsName) {
  const { mapZone } = cldr.supplemental.windowsZones.mapTimezones.find(
    ({ mapZone: { _other, _territory } }) => _other === windowsName && _territory === '001',
  );
  const clock = new Intl.DateTimeFormat('sv', {
    timeZone: mapZone['_type'],
    dateStyle: 'short',
    timeStyle: 'short',
  });
  const asUtc = Date.parse(`${time.replace(' ', 'T')}Z`);
  const withinAnyOffset = Array.from({ length: 113 }, (_, quarter) => asUtc + (quarter / 4 - 14) * hourMs);
  return withinAnyOffset.find((instant) => clock.format(instant) === time);
}

function ofWindow({ startDateTime, expirationDateTime, timeZone }, now) {
  if (instantOf(startDateTime, timeZone) === undefined) return 'The start is a time that the clocks skip.';
  const hasExpired = expirationDateTime && instantOf(expirationDateTime, timeZone) < now;
  return hasExpired ? 'The expiry has passed.' : undefined;
}

/** A VM that the test has not put in the store counts as prepared. */
function ofMachine(machine) {
  const { windowsConfiguration, linuxConfiguration } = machine?.properties.osProfile ?? {};
  const settings = (windowsConfiguration ?? linuxConfiguration)?.patchSettings;
  const isPrepared =
    settings?.patchMode === 'AutomaticByPlatform' &&
    settings.automaticByPlatformSettings?.bypassPlatformSafetyChecksOnUserSchedule;
  return machine && !isPrepared ? 'The VM is not set to follow a schedule.' : undefined;
}

/** Why Azure would refuse a PUT of these properties, if it would. */
export function refusalOf(key, properties, store, now) {
  if (isConfiguration(key))
    return properties.maintenanceWindow && ofWindow(properties.maintenanceWindow, now);
  if (isMachineAssignment(key))
    return ofMachine(store.get(key.split('/providers/microsoft.maintenance/')[0]));
  const start = (properties.scheduleInfo ?? properties).startTime ?? properties.parameters?.startTime?.value;
  return Date.parse(start) < now + 5 * 60_000 ? 'The start must be 5 minutes ahead.' : undefined;
}
