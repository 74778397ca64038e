import { layoutOf } from '../../code/dialects/layouts';
import { aboutStrayKeys } from '../../code/dialects/window-keys';
import { inProject } from '../../diagnostics/origin';
import { knownKeys, type ProjectFile } from '../../project/schema';
import { isRecord, type JsonPath } from '../../support/json';
import { nearestSpelling } from '../../support/spelling';
import { quoted } from '../../support/words';
import type { CheckRule } from '../rule';

type KeyedValue = readonly [path: JsonPath, value: unknown, keys: readonly string[]];

const innerKeys = [
  ['"recurrence"', knownKeys.recurrence],
  ['"windows" or "linux"', knownKeys.updates],
  ['a scope', knownKeys.scope],
] as const;

function* objectsOf(file: ProjectFile): Generator<KeyedValue> {
  yield [[], file, knownKeys.project];
  yield [['azure'], file.azure, knownKeys.azure];
  yield [['export'], file.export, knownKeys.export];
  for (const [at, root] of file.export?.roots?.entries() ?? [])
    yield [['export', 'roots', at], root, knownKeys.exportRoot];
  for (const [at, freeze] of file.freezes?.entries() ?? []) yield [['freezes', at], freeze, knownKeys.freeze];
  for (const [at, entry] of file.schedulesInCode?.entries() ?? [])
    yield [['schedulesInCode', at], entry, knownKeys.inCode];
  for (const [index, entry] of file.schedules.entries()) {
    const path = ['schedules', index];
    yield [path, entry, knownKeys.schedule];
    yield [[...path, 'recurrence'], entry.recurrence, knownKeys.recurrence];
    yield [[...path, 'windows'], entry.windows, knownKeys.updates];
    yield [[...path, 'linux'], entry.linux, knownKeys.updates];
    yield [[...path, 'azure'], entry.azure, knownKeys.place];
    yield [[...path, 'runbook'], entry.runbook, knownKeys.runbook];
    for (const [at, machine] of entry.machines?.entries() ?? [])
      yield [[...path, 'machines', at], machine, knownKeys.machine];
    for (const [at, event] of entry.events?.entries() ?? [])
      yield [[...path, 'events', at], event, knownKeys.event];
  }
}

/** Unknown keys are kept and ignored, so a slip such as "offsetDay" would move every date in silence. */
export const keyMisspelt: CheckRule = {
  code: 'key-misspelt',
  severity: 'warning',
  summary: 'A key looks misspelt or misplaced, or is one that a maintenance window does not have.',
  *checkCode({ dialect, resource, schedule: { recurrence } }) {
    const layout = layoutOf(dialect, resource.type);
    // The finding about a rule that Azure refuses names these keys already.
    if (layout.family !== 'maintenance' || recurrence.state === 'invalid') return;
    const stray = aboutStrayKeys(resource.body, layout, recurrence.origin);
    if (stray) yield { ...stray, origin: recurrence.origin };
  },
  *checkProject({ project: { file } }) {
    for (const [path, value, keys] of objectsOf(file)) {
      if (!isRecord(value)) continue;
      for (const key of Object.keys(value).filter((written) => !keys.includes(written))) {
        const absent = keys.filter((name) => !(name in value));
        const meant =
          nearestSpelling(key, absent) ?? absent.find((name) => key.length >= 5 && name.startsWith(key));
        const home = keys === knownKeys.schedule && innerKeys.find(([, inner]) => inner.includes(key))?.[0];
        if (!meant && !home) continue;
        const advice = home ? `It belongs inside ${home}` : `If you meant ${quoted(meant ?? '')}, rename it`;
        const message = `The key ${quoted(key)} is ignored. ${advice} in the file.`;
        yield { origin: inProject(...path, key), message };
      }
    }
  },
};
