import { setTo } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import { readReboot, updatesKey } from '../../project/read/actions';
import { choiceOf, readEach, type Reader } from '../../project/read/values';
import { invalid, isKnown, known, type Field } from '../../schedule/field';
import type { Updates } from '../../schedule/model';
import { defaultClassifications, type OperatingSystem, type Patching } from '../../schedule/services';
import { quoted } from '../../support/words';
import type { FieldReader } from './field-reader';
import type { UpdatesLayout } from './layouts';

function classificationReader(reader: FieldReader, os: OperatingSystem, patching: Patching): Reader<string> {
  const read = choiceOf(patching.classifications[os], `a ${os} classification`);
  return (text, origin) => {
    const field = read(text, origin);
    if (!isKnown(field) || field.value === text) return field;
    // Azure is known to answer this one spelling with an error.
    if (!reader.isAzurerm && (patching.singleOperatingSystem || text !== 'UpdateRollUp')) return field;
    return invalid(text, origin, `${quoted(text)} is refused in this spelling. Write ${field.value}.`, [
      setTo(`Use ${field.value}`, origin, field.value),
    ]);
  };
}

export function readUpdates(
  reader: FieldReader,
  os: OperatingSystem,
  layout: UpdatesLayout,
  patching: Patching,
): Updates {
  const key = updatesKey[os];
  const field = [key, 'classifications'];
  const read = classificationReader(reader, os, patching);
  // azurerm 3 also had an argument for a single one.
  const single = [...layout.block, 'classification_included'];
  const path =
    reader.at(layout.classifications) === null && reader.at(single) ? single : layout.classifications;
  const joined = typeof reader.at(path) === 'string' && reader.plain(path);
  const readFilter: Reader<string> = (text, origin) =>
    known(os === 'Windows' ? text.replace(/^kb\s*(?=\d+$)/i, '') : text, origin);
  return {
    os,
    origin: reader.origin([key], layout.block),
    classifications: joined
      ? readEach(joined.split(','), reader.origin(field, path), read)
      : reader.readEach(field, path, read),
    include: reader.readEach([key, 'include'], layout.include, readFilter),
    exclude: reader.readEach([key, 'exclude'], layout.exclude, readFilter),
  };
}

/** What a system gets when the code says nothing about any. */
export function defaultUpdates(reader: FieldReader, os: OperatingSystem): Updates {
  const origin = reader.origin([updatesKey[os]], null);
  const classifications = readEach(defaultClassifications, within(origin, 'classifications'), known);
  return { os, origin, classifications, include: [], exclude: [] };
}

export function readRebootSetting(
  reader: FieldReader,
  layout: UpdatesLayout,
  patching: Patching,
): Field<string> {
  return reader.read(['reboot'], layout.reboot, (text, origin) =>
    readReboot(text || undefined, patching, origin),
  );
}
