import { setTo } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import { readReboot, updatesKey } from '../../project/read/actions';
import { choiceOf, readEach, type Reader } from '../../project/read/values';
import { invalid, isKnown, known, type Field } from '../../schedule/field';
import type { Updates } from '../../schedule/model';
import { defaultClassifications, type OperatingSystem, type Patching } from '../../schedule/services';
import { quoted } from '../../support/words';
import type { UpdatesLayout } from './layouts';
import type { Reading } from './reading';

function classificationReader(reading: Reading, os: OperatingSystem, patching: Patching): Reader<string> {
  const read = choiceOf(patching.classifications[os], `a ${os} classification`);
  return (text, origin) => {
    const field = read(text, origin);
    if (!isKnown(field) || field.value === text) return field;
    // Azure is known to answer this one spelling with an error.
    if (!reading.isAzurerm && (patching.singleOperatingSystem || text !== 'UpdateRollUp')) return field;
    return invalid(text, origin, `${quoted(text)} is refused in this spelling. Write ${field.value}.`, [
      setTo(`Use ${field.value}`, origin, field.value),
    ]);
  };
}

export function readUpdates(
  reading: Reading,
  os: OperatingSystem,
  layout: UpdatesLayout,
  patching: Patching,
): Updates {
  const key = updatesKey[os];
  const field = [key, 'classifications'];
  const read = classificationReader(reading, os, patching);
  // azurerm 3 also had an argument for a single one.
  const single = [...layout.block, 'classification_included'];
  const path =
    reading.at(layout.classifications) === null && reading.at(single) ? single : layout.classifications;
  const joined = typeof reading.at(path) === 'string' && reading.plain(path);
  const readFilter: Reader<string> = (text, origin) =>
    known(os === 'Windows' ? text.replace(/^kb\s*(?=\d+$)/i, '') : text, origin);
  return {
    os,
    origin: reading.origin([key], layout.block),
    classifications: joined
      ? readEach(joined.split(','), reading.origin(field, path), read)
      : reading.readEach(field, path, read),
    include: reading.readEach([key, 'include'], layout.include, readFilter),
    exclude: reading.readEach([key, 'exclude'], layout.exclude, readFilter),
  };
}

/** What a system gets when the code says nothing about any. */
export function defaultUpdates(reading: Reading, os: OperatingSystem): Updates {
  const origin = reading.origin([updatesKey[os]], null);
  const classifications = readEach(defaultClassifications, within(origin, 'classifications'), known);
  return { os, origin, classifications, include: [], exclude: [] };
}

export function readRebootSetting(
  reading: Reading,
  layout: UpdatesLayout,
  patching: Patching,
): Field<string> {
  return reading.read(['reboot'], layout.reboot, (text, origin) =>
    readReboot(text || undefined, patching, origin),
  );
}
