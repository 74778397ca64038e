import { remove } from '../../diagnostics/finding';
import { isKnown } from '../../schedule/field';
import { machineIdentity } from '../../schedule/model';
import { repeatsIgnoringCase } from '../../support/collections';
import { quoted } from '../../support/words';
import { reportInvalid, type CheckRule } from '../rule';

export const machineInvalid: CheckRule = {
  code: 'machine-invalid',
  severity: 'error',
  summary:
    'A machine is not an ID or a reference, is listed twice, or is of a type that the service cannot patch.',
  *checkSchedule({ schedule, service }) {
    yield* reportInvalid(schedule.machines);
    const machines = schedule.machines.filter(isKnown);
    const repeats = new Set([
      ...repeatsIgnoringCase(machines, ({ value }) => machineIdentity(value)),
      ...repeatsIgnoringCase(machines, ({ value }) => (value.by === 'id' ? value.id : value.expression)),
    ]);
    for (const { value, origin } of repeats) {
      const message = `The machine ${quoted(value.by === 'id' ? value.name : value.key)} is listed twice. Remove one.`;
      yield { origin, message, fixes: [remove('Remove this one', origin)] };
    }
    if (schedule.kind !== 'automation-update') return;
    for (const { origin } of machines.filter(({ value }) => value.type === 'arc')) {
      const message = `${service.label} cannot take an Arc machine by its ID. Move the schedule to Update Manager.`;
      yield { origin, message, fixes: [remove('Remove the machine', origin)] };
    }
  },
};
