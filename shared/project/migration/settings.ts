import { inProject } from '../../diagnostics/origin';
import { maintenanceNamePattern, plainName } from '../../schedule/azure-names';
import { knownValues, valueOf } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import {
  clamp,
  defaultClassifications,
  operatingSystems,
  updateManagerPatching,
} from '../../schedule/services';
import type { OperatingSystem } from '../../schedule/services';
import { matchSpelling } from '../../support/spelling';
import { listInWords, quoted } from '../../support/words';
import { formatDuration } from '../../time/format';
import { updatesKey } from '../read/actions';
import { readMachine, readQuery } from '../read/targets';
import type { ScheduleEntry, ScopeEntry } from '../schema';
import { freeName } from '../templates';
import type { MigrationStep } from './step';

function* migrateName({ name }: ScheduleEntry): Generator<MigrationStep> {
  const plain = plainName(name);
  if (maintenanceNamePattern.test(name) || !plain) return;
  yield {
    set: { name: plain },
    change: `Update Manager would refuse the name. It becomes ${quoted(plain)}.`,
  };
}

function* migrateDuration({ durationMinutes = 0 }: ScheduleEntry): Generator<MigrationStep> {
  const { min, max } = updateManagerPatching.durationMinutes;
  const allowed = clamp(Math.round(durationMinutes), { min, max });
  if (allowed === durationMinutes) return;
  const range = `Update Manager takes ${formatDuration(min)} to ${formatDuration(max)}`;
  yield {
    set: { durationMinutes: allowed },
    change: `The duration goes from ${durationMinutes} to ${allowed} minutes. ${range}.`,
    limit: `${range}, not a duration of ${durationMinutes} minutes.`,
  };
}

function* migrateUpdates(entry: ScheduleEntry, { updates, reboot }: Schedule): Generator<MigrationStep> {
  let installs = false;
  for (const { os, include } of updates) {
    const written = entry[updatesKey[os]];
    const names = (written?.classifications ?? defaultClassifications).filter((name) => name.trim());
    const kept = names.filter((name) => matchSpelling(name, updateManagerPatching.classifications[os]));
    for (const name of names.filter((each) => !kept.includes(each)))
      yield { loss: `Update Manager has no ${os} classification ${quoted(name)}, so it is dropped.` };
    // Update Manager's default is both systems, so the one in force is written out.
    yield { set: { [updatesKey[os]]: { ...written, classifications: kept } } };
    installs ||= kept.length + include.length > 0;
  }
  if (!installs && valueOf(reboot) !== 'RebootOnly')
    yield { refusal: 'Update Manager would have nothing to install.' };
}

function* migrateMachines({ machines }: ScheduleEntry): Generator<MigrationStep> {
  if (!machines) return;
  const kept: typeof machines = [];
  for (const written of machines.filter((each) => typeof each !== 'string' || each.trim())) {
    const machine = readMachine(written, inProject());
    if (machine.state === 'known') kept.push(written);
    else
      yield {
        loss: `A machine is dropped: ${machine.reason} A machine outside Azure needs Azure Arc first.`,
      };
  }
  yield { set: { machines: kept } };
}

/** A legacy query reached only Azure VMs of the schedule's own system. A dynamic scope has to say so. */
function* migrateScopes(
  { scopes }: ScheduleEntry,
  systems: readonly OperatingSystem[],
): Generator<MigrationStep> {
  if (!scopes) return;
  const kept: ScopeEntry[] = [];
  const names: string[] = [];
  for (const [index, written] of scopes.entries()) {
    const wanted = written.name?.trim() ?? `scope-${index + 1}`;
    const named = (written.osTypes ?? []).map((os) => matchSpelling(os, operatingSystems));
    const osTypes = systems.filter((os) => named.length === 0 || named.includes(os));
    const name = freeName(wanted, names);
    const scope = readQuery({ ...written, name, osTypes }, index, inProject());
    if (osTypes.length === 0) {
      yield {
        loss: `The scope ${quoted(wanted)} is dropped: it takes in no ${listInWords(systems, 'or')} machine.`,
      };
    } else if (scope.state !== 'known') {
      yield { loss: `The scope ${quoted(wanted)} is dropped: ${scope.reason}` };
    } else {
      kept.push({ ...written, name, osTypes, machineTypes: ['vm'] });
      names.push(name);
      if (name !== wanted)
        yield { change: `A second scope named ${quoted(wanted)} becomes ${quoted(name)}.` };
      if (osTypes.length !== named.length)
        yield {
          change: `The scope ${quoted(name)} filters by ${listInWords(osTypes)}, to reach the same machines.`,
        };
    }
  }
  yield { set: { scopes: kept } };
}

function* migrateTags({ tags }: Schedule): Generator<MigrationStep> {
  const pairs = knownValues(tags);
  const lowered = Object.fromEntries(pairs.map(({ name, value }) => [name.toLowerCase(), value]));
  const names = pairs.filter(({ name }) => name !== name.toLowerCase()).map(({ name }) => quoted(name));
  // A tag that is wrong, or there twice, is left for the checks to name.
  if (names.length === 0 || Object.keys(lowered).length < tags.length) return;
  yield {
    set: { tags: lowered },
    change: `Update Manager keeps tag names in lower case: ${listInWords(names)}.`,
  };
}

export function* migrateSettings(entry: ScheduleEntry, schedule: Schedule): Generator<MigrationStep> {
  if (valueOf(schedule.reboot) === 'RebootOnly') {
    yield {
      refusal:
        'Update Manager has no RebootOnly, and any other setting would install updates. Restart the machines from a runbook instead.',
    };
  }
  yield* migrateName(entry);
  yield* migrateDuration(entry);
  yield* migrateUpdates(entry, schedule);
  yield* migrateMachines(entry);
  yield* migrateScopes(
    entry,
    schedule.updates.map(({ os }) => os),
  );
  yield* migrateTags(schedule);
  if (schedule.description.trim())
    yield {
      change: 'Update Manager keeps no description. It stays in the project, and as a comment in Terraform.',
    };
}
