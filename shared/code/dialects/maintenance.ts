import { Unknown } from '../../evaluate/datum';
import { isDatumObject, isSet } from '../../evaluate/datum-paths';
import { readPatchMode } from '../../project/read/actions';
import { readTags } from '../../project/read/values';
import { invalid, isKnown, valueOf, type Field } from '../../schedule/field';
import type { Pair, Updates } from '../../schedule/model';
import { operatingSystems, updateManagerPatching } from '../../schedule/services';
import type { Day } from '../../time/calendar';
import { durationReader } from './duration';
import { onDayOfStart, type Rule } from './frequency';
import type { MaintenanceLayout } from './layouts';
import type { Parts } from './parts';
import type { Reading } from './reading';
import { parseRecurEvery, readRecurEvery } from './recur-every';
import { startSourceOf } from './start-source';
import { defaultUpdates, readRebootSetting, readUpdates } from './updates';
import { endReader, readWindowStart, windowDateReader } from './window-dates';
import { namings, zoneReader } from './zone';

function readRule(reading: Reading, { rule }: MaintenanceLayout, start: Field<Day>): Rule {
  const entry = parseRecurEvery(reading.plain(rule) ?? '');
  if (entry?.weekdays?.length === 0) return onDayOfStart(reading, entry, start, rule);
  return { recurrence: reading.read(['recurrence'], rule, readRecurEvery), assumed: [] };
}

function readSystems(reading: Reading, { updates }: MaintenanceLayout): Updates[] {
  const written = operatingSystems.filter((os) => reading.at(updates[os].block) !== null);
  if (written.length > 0)
    return written.map((os) => readUpdates(reading, os, updates[os], updateManagerPatching));
  if (!reading.isAzurerm || reading.at(['install_patches', 0]) !== null)
    return operatingSystems.map((os) => defaultUpdates(reading, os));
  const bare = defaultUpdates(reading, 'Windows');
  const reason =
    'azurerm refuses, at apply, the scope InGuestPatch without an install_patches block. Add one.';
  return [{ ...bare, classifications: [invalid('', bare.origin, reason)] }];
}

function readOwnTags(reading: Reading, { tags: path }: MaintenanceLayout): Field<Pair>[] {
  const tags = reading.at(path);
  if (tags instanceof Unknown) return [reading.unknown(['tags'], tags)];
  return Object.keys(isDatumObject(tags) ? tags : {}).flatMap((name) => {
    const value = reading.text(['tags', name], [...path, name]);
    if (!isKnown(value)) return [value];
    return readTags({ [name]: value.value }, reading.origin(['tags'], [...path, name]));
  });
}

function noteExtras(reading: Reading, { updates, patchMode }: MaintenanceLayout): void {
  const { block, reboot } = updates.Windows;
  const flags = ['excludeKbsRequiringReboot', 'exclude_kbs_requiring_reboot'];
  if (flags.some((flag) => reading.plain([...block, flag]) === 'true'))
    reading.notes.extras.push('It leaves out the updates that need a reboot.');
  if (isSet(reading.at([...reboot.slice(0, -1), 'tasks'])))
    reading.notes.extras.push('It has pre or post tasks.');
  const extensions = reading.at(reading.isAzurerm ? ['properties'] : patchMode.slice(0, -1));
  for (const name of Object.keys(isDatumObject(extensions) ? extensions : {}))
    if (name.toLowerCase() !== 'inguestpatchmode')
      reading.notes.extras.push(`It sets the extension property ${name}.`);
}

/** A maintenance configuration, in any of its dialects. */
export function readMaintenance(reading: Reading, layout: MaintenanceLayout): Parts {
  const { isAzurerm } = reading;
  const zone = reading.read(
    ['timeZone'],
    layout.zone,
    zoneReader(isAzurerm ? namings.exactWindows : namings.windows),
  );
  const start = readWindowStart(reading, layout.start, valueOf(zone));
  // azurerm also takes the mode among the extension properties.
  const modePath =
    isAzurerm &&
    reading.at(layout.patchMode) === null &&
    isSet(reading.at(['properties', 'InGuestPatchMode']))
      ? ['properties', 'InGuestPatchMode']
      : layout.patchMode;
  noteExtras(reading, layout);
  return {
    start: {
      origin: reading.origin(['start'], layout.start),
      source: startSourceOf(reading, layout.start),
      mismatch: null,
    },
    fields: {
      kind: 'update-manager',
      description: '',
      zone,
      ...start,
      ...readRule(reading, layout, start.startDate),
      end: reading.read(['end'], layout.end, endReader(windowDateReader(valueOf(zone)))),
      durationMinutes: isSet(reading.at(layout.duration))
        ? reading.read(
            ['durationMinutes'],
            layout.duration,
            durationReader(isAzurerm ? 'exactClock' : 'clock'),
          )
        : reading.unsettled(
            ['durationMinutes'],
            layout.duration,
            'No duration is set, so Azure chooses one. Set it.',
          ),
      reboot: readRebootSetting(reading, layout.updates.Windows, updateManagerPatching),
      patchMode: reading.read(['patchMode'], modePath, readPatchMode),
      updates: readSystems(reading, layout),
      tags: readOwnTags(reading, layout),
    },
  };
}
