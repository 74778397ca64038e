import { Unknown } from '../../evaluate/datum';
import { isDatumObject, isSet } from '../../evaluate/datum-paths';
import { readPatchMode } from '../../project/read/actions';
import { readTags } from '../../project/read/values';
import { invalid, isKnown, valueOf, type Field } from '../../schedule/field';
import type { Pair, Updates } from '../../schedule/model';
import { operatingSystems, updateManagerPatching } from '../../schedule/services';
import { quoted } from '../../support/words';
import type { Day } from '../../time/calendar';
import { durationReader } from './duration';
import type { FieldReader } from './field-reader';
import { onDayOfStart, type ReadRecurrence } from './frequency';
import type { MaintenanceLayout } from './layouts';
import type { Parts } from './parts';
import { parseRecurEvery, readRecurEvery } from './recur-every';
import { startSourceOf } from './start-source';
import { tasksOf } from './tasks';
import { defaultUpdates, readRebootSetting, readUpdates } from './updates';
import { endReader, readWindowStart, windowDateReader } from './window-dates';
import { aboutStrayKeys } from './window-keys';
import { namings, zoneReader } from './zone';

function readRule(reader: FieldReader, layout: MaintenanceLayout, start: Field<Day>): ReadRecurrence {
  const { rule } = layout;
  const text = reader.plain(rule) ?? '';
  const entry = parseRecurEvery(text);
  if (entry?.weekdays?.length === 0) return onDayOfStart(reader, entry, start, rule);
  const recurrence = reader.read(['recurrence'], rule, readRecurEvery);
  const stray = recurrence.state === 'invalid' && aboutStrayKeys(reader.body, layout, recurrence.origin);
  if (!stray) return { recurrence, assumed: [] };
  const [fault, fixes] =
    stray.fixes.length > 0
      ? [`Azure refuses ${quoted(text)}.`, stray.fixes]
      : [recurrence.reason, recurrence.fixes];
  return { recurrence: { ...recurrence, reason: `${fault} ${stray.message}`, fixes }, assumed: [] };
}

function readSystems(reader: FieldReader, { updates }: MaintenanceLayout): Updates[] {
  const written = operatingSystems.filter((os) => reader.at(updates[os].block) !== null);
  if (written.length > 0)
    return written.map((os) => readUpdates(reader, os, updates[os], updateManagerPatching));
  if (!reader.isAzurerm || reader.at(['install_patches', 0]) !== null)
    return operatingSystems.map((os) => defaultUpdates(reader, os));
  const bare = defaultUpdates(reader, 'Windows');
  const reason =
    'azurerm refuses, at apply, the scope InGuestPatch without an install_patches block. Add one.';
  return [{ ...bare, classifications: [invalid('', bare.origin, reason)] }];
}

function readOwnTags(reader: FieldReader, { tags: path }: MaintenanceLayout): Field<Pair>[] {
  const tags = reader.at(path);
  if (tags instanceof Unknown) return [reader.unknown(['tags'], tags)];
  return Object.keys(isDatumObject(tags) ? tags : {}).flatMap((name) => {
    const value = reader.text(['tags', name], [...path, name], reader.referring([...path, name]));
    if (!isKnown(value)) return [value];
    return readTags({ [name]: value.value }, reader.origin(['tags'], [...path, name]));
  });
}

function noteExtras(reader: FieldReader, { updates, patchMode }: MaintenanceLayout): void {
  const { block } = updates.Windows;
  const flags = ['excludeKbsRequiringReboot', 'exclude_kbs_requiring_reboot'];
  if (flags.some((flag) => reader.plain([...block, flag]) === 'true'))
    reader.notes.extras.push('It leaves out the updates that need a reboot.');
  reader.notes.extras.push(...tasksOf(reader.body).map(({ sentence }) => sentence));
  const extensions = reader.at(reader.isAzurerm ? ['properties'] : patchMode.slice(0, -1));
  for (const name of Object.keys(isDatumObject(extensions) ? extensions : {}))
    if (name.toLowerCase() !== 'inguestpatchmode')
      reader.notes.extras.push(`It sets the extension property ${name}.`);
}

/** A maintenance configuration, in any of its dialects. */
export function readMaintenance(reader: FieldReader, layout: MaintenanceLayout): Parts {
  const { isAzurerm } = reader;
  const zone = reader.read(
    ['timeZone'],
    layout.zone,
    zoneReader(isAzurerm ? namings.exactWindows : namings.windows),
  );
  const start = readWindowStart(reader, layout.start, valueOf(zone));
  // azurerm also takes the mode among the extension properties.
  const modePath =
    isAzurerm && reader.at(layout.patchMode) === null && isSet(reader.at(['properties', 'InGuestPatchMode']))
      ? ['properties', 'InGuestPatchMode']
      : layout.patchMode;
  noteExtras(reader, layout);
  return {
    start: {
      origin: reader.origin(['start'], layout.start),
      source: startSourceOf(reader, layout.start),
      mismatch: null,
    },
    fields: {
      kind: 'update-manager',
      description: '',
      zone,
      ...start,
      ...readRule(reader, layout, start.startDate),
      end: reader.read(['end'], layout.end, endReader(windowDateReader(valueOf(zone)))),
      durationMinutes: isSet(reader.at(layout.duration))
        ? reader.read(
            ['durationMinutes'],
            layout.duration,
            durationReader(isAzurerm ? 'exactClock' : 'clock'),
          )
        : reader.unsettled(
            ['durationMinutes'],
            layout.duration,
            'No duration is set, so Azure chooses one. Set it.',
          ),
      reboot: readRebootSetting(reader, layout.updates.Windows, updateManagerPatching),
      patchMode: reader.read(['patchMode'], modePath, readPatchMode),
      updates: readSystems(reader, layout),
      tags: readOwnTags(reader, layout),
    },
  };
}
