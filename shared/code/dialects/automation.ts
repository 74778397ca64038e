import { isSet } from '../../evaluate/datum-paths';
import { choiceOf } from '../../project/read/values';
import { isKnown, known } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import { legacyPatching, operatingSystems } from '../../schedule/services';
import { zoneNamed } from '../../time/zone-names';
import { automationDateReader, readAutomationStart } from './automation-dates';
import { durationReader } from './duration';
import type { FieldReader } from './field-reader';
import { readFrequencyRule } from './frequency';
import type { AutomationLayout, PatchingLayout } from './layouts';
import type { Parts } from './parts';
import { startSourceOf } from './start-source';
import { tasksOf } from './tasks';
import { defaultUpdates, readRebootSetting, readUpdates } from './updates';
import { endReader } from './window-dates';
import { likelyZone, namings, zoneReader } from './zone';

type Patches = Pick<Schedule, 'kind' | 'durationMinutes' | 'reboot' | 'updates'>;

const defaultDurationMinutes = 120;
const readSystem = choiceOf(operatingSystems, 'an operating system');

const configuration = ['properties', 'updateConfiguration'];
const [byName, bySearch] = [
  'It patches machines outside Azure, by name.',
  'It patches the machines of a saved search.',
];
export const extrasAboutMachines: readonly string[] = [byName, bySearch];
const extras = [
  [byName, ['non_azure_computer_names'], [...configuration, 'nonAzureComputerNames']],
  [bySearch, ['target', 0, 'non_azure_query'], [...configuration, 'targets', 'nonAzureQueries']],
] as const;

function readPatches(reader: FieldReader, layout: PatchingLayout): Patches {
  reader.notes.extras.push(...tasksOf(reader.body).map(({ sentence }) => sentence));
  for (const [sentence, ...paths] of extras)
    if (paths.some((path) => isSet(reader.at(path)))) reader.notes.extras.push(sentence);
  const named = layout.system && reader.read(['windows'], layout.system, readSystem);
  const written = operatingSystems.filter((os) => reader.at(layout.updates[os].block) !== null);
  const systems = named && isKnown(named) ? [named.value] : named ? written.slice(0, 1) : written;
  const [first = 'Windows'] = systems;
  const updates = (systems.length > 0 ? systems : [first]).map((os) =>
    written.includes(os)
      ? readUpdates(reader, os, layout.updates[os], legacyPatching)
      : defaultUpdates(reader, os),
  );
  const readDuration = durationReader(layout.durationAs);
  return {
    kind: 'automation-update',
    durationMinutes: reader.read(['durationMinutes'], layout.duration, (text, origin) =>
      text ? readDuration(text, origin) : known(defaultDurationMinutes, origin),
    ),
    reboot: readRebootSetting(reader, layout.updates[first], legacyPatching),
    updates:
      named && !isKnown(named) ? updates.map((each) => ({ ...each, classifications: [named] })) : updates,
  };
}

/** Azure takes IANA names, and these two are such, though few who write them mean a zone with no summer time. */
const fixedZones = new Map([
  ['EST', 'Etc/GMT+5'],
  ['MST', 'Etc/GMT+7'],
]);

/** An Automation schedule or a software update configuration, in any of their dialects. */
export function readAutomation(reader: FieldReader, layout: AutomationLayout, keepsWallTime: boolean): Parts {
  // Only azurerm_automation_schedule has a list of zones.
  const isListed = reader.isAzurerm && !layout.patching;
  const readZone = zoneReader(isListed ? namings.azurermList : namings.any);
  const fixedZone = isListed ? undefined : fixedZones.get(reader.plain(layout.zone) ?? '');
  const zone = reader.read(['timeZone'], layout.zone, (text, origin) =>
    text && !fixedZone ? readZone(text, origin) : known(zoneNamed(fixedZone ?? 'Etc/UTC'), origin),
  );
  const { mismatch, ...start } = readAutomationStart(reader, layout.start, likelyZone(zone), keepsWallTime);
  const { recurrence, assumed } = readFrequencyRule(reader, layout, start.startDate);
  const isDisabled = reader.plain(layout.enabled)?.toLowerCase() === 'false';
  if (isDisabled) reader.notes.extras.push('It is disabled.');
  const runbookOnly: Patches = {
    kind: 'automation',
    durationMinutes: known(null, reader.origin(['durationMinutes'], null)),
    reboot: known('Never', reader.origin(['reboot'], null)),
    updates: [],
  };
  return {
    start: {
      origin: reader.origin(['start'], layout.start),
      source: startSourceOf(reader, layout.start),
      mismatch,
    },
    fields: {
      description: reader.plain(layout.description, reader.referring(layout.description)) ?? '',
      zone,
      ...start,
      recurrence,
      assumed: [...assumed, ...(fixedZone ? (['fixed-abbreviation'] as const) : [])],
      isDisabled,
      end: reader.read(
        ['end'],
        layout.end,
        endReader(automationDateReader(likelyZone(zone), reader.isAzurerm, keepsWallTime)),
      ),
      ...(layout.patching ? readPatches(reader, layout.patching) : runbookOnly),
      patchMode: known('User', reader.origin(['patchMode'], null)),
      tags: [],
    },
  };
}
