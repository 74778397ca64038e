import { setTo } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { runbookPattern } from '../../schedule/azure-names';
import { invalid, isKnown, known, type Field } from '../../schedule/field';
import type { Runbook, Updates } from '../../schedule/model';
import { defaultClassifications, operatingSystems } from '../../schedule/services';
import type { OperatingSystem, Patching } from '../../schedule/services';
import { repeatsIgnoringCase } from '../../support/collections';
import { matchSpelling } from '../../support/spelling';
import { itemsIn } from '../../support/typed-list';
import { quoted } from '../../support/words';
import type { RunbookEntry, ScheduleEntry } from '../schema';
import { separatorsOf } from '../typed';
import { choiceOf, matching, readEach } from './values';

export const updatesKey = { Windows: 'windows', Linux: 'linux' } as const;

/** The systems that have settings. With none, whichever the scopes name, or else all that the service can. */
function patchedSystems(entry: ScheduleEntry, patching: Patching): OperatingSystem[] {
  const written = operatingSystems.filter((os) => entry[updatesKey[os]]);
  if (written.length > 0) return written;
  if (!patching.singleOperatingSystem) return [...operatingSystems];
  const scoped = (entry.scopes ?? []).flatMap((scope) => scope.osTypes ?? []);
  return [matchSpelling(scoped[0] ?? '', operatingSystems) ?? 'Windows'];
}

const updatePatterns = { Windows: /^\d+$/, Linux: /^\w[\w*.+=:~-]*$|^\*[\w*.+-]+$/ };

/** No KB number or package has a comma or a space, so "5034441 5034442" is two. Other text stays whole. */
export function updatesIn(item: string, os: OperatingSystem): string[] {
  const plain = (text: string): string => (os === 'Windows' ? text.replace(/^kb\s*(?=\d+$)/i, '') : text);
  const names = itemsIn(item, separatorsOf([updatesKey[os], 'include'])).map(plain);
  return names.every((name) => updatePatterns[os].test(name)) ? names : [item.trim()];
}

export function readUpdates(entry: ScheduleEntry, patching: Patching, scheduleOrigin: Origin): Updates[] {
  return patchedSystems(entry, patching).map((os) => {
    const origin = within(scheduleOrigin, updatesKey[os]);
    const written = entry[updatesKey[os]] ?? {};
    const { classifications = defaultClassifications } = written;
    const readClassification = choiceOf(patching.classifications[os], `a ${os} classification`);
    const readList = (key: 'include' | 'exclude'): Field<string>[] =>
      (written[key] ?? []).flatMap((item, index) =>
        updatesIn(String(item), os).map((name) => known(name, within(origin, key, index))),
      );
    return {
      os,
      origin,
      classifications: readEach(classifications, within(origin, 'classifications'), readClassification),
      include: readList('include'),
      exclude: readList('exclude'),
    };
  });
}

export function readReboot(text: string | undefined, patching: Patching, origin: Origin): Field<string> {
  // Azure answers with AlwaysReboot, NeverReboot and RebootIfRequired, and people paste them.
  const setting = (text ?? 'IfRequired').replace(/^reboot(?=ifrequired$)|(?<=^always|^never)reboot$/i, '');
  const reboot = choiceOf(patching.reboots, 'a reboot setting of this service')(setting, origin);
  if (reboot.state !== 'invalid' || reboot.fixes.length > 0) return reboot;
  return { ...reboot, fixes: [setTo('Reboot if required', origin, 'IfRequired')] };
}

export function readPatchMode(text: string | null | undefined, origin: Origin): Field<'User'> {
  if (text === undefined || matchSpelling(text ?? '', ['User'])) return known('User', origin);
  return invalid(text, origin, 'Update Manager needs the patch mode User to run a schedule of your own.', [
    setTo('Set it to User', origin, 'User'),
  ]);
}

const readRunbookName = matching(
  runbookPattern,
  'is not a runbook name. Use 1 to 63 letters, digits, _ and -.',
);

export function readRunbook(entry: RunbookEntry | null | undefined, origin: Origin): Field<Runbook | null> {
  if (!entry) return known(null, origin);
  const name = readRunbookName(entry.name.trim(), within(origin, 'name'));
  if (!isKnown(name)) return name;
  // Runbooks ignore the case of parameter names, and azurerm refuses capitals.
  const parameters = Object.entries(entry.parameters ?? {}).map(([key, value]) => ({
    name: key.trim().toLowerCase(),
    value: String(value),
  }));
  const wrong =
    parameters.find((pair) => !pair.name) ?? repeatsIgnoringCase(parameters, (pair) => pair.name)[0];
  if (wrong) {
    const reason = `Give each parameter a name of its own: ${quoted(wrong.name)} is empty or there twice.`;
    return invalid(wrong.name, within(origin, 'parameters'), reason);
  }
  return known({ name: name.value, parameters, runOn: entry.runOn?.trim() || null }, origin);
}
