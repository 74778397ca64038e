import { setTo } from '../../diagnostics/finding';
import { inProject, within } from '../../diagnostics/origin';
import { storedUrl } from '../../project/read/events';
import { kindOf } from '../../project/schema';
import { freeName } from '../../project/templates';
import { mostEvents } from '../../schedule/events';
import { isKnown } from '../../schedule/field';
import { repeatsIgnoringCase } from '../../support/collections';
import { quoted } from '../../support/words';
import { reportInvalid, type CheckRule } from '../rule';

export const eventInvalid: CheckRule = {
  code: 'event-invalid',
  severity: 'error',
  summary: 'A pre or post event is malformed, or holds a webhook URL.',
  *checkSchedule({ schedule: { events = [], origin } }) {
    yield* reportInvalid(events);
    if (events.length > mostEvents) {
      const message = `Event Grid allows ${mostEvents} events on a schedule, and this one has ${events.length}. Remove some.`;
      yield { origin: within(origin, 'events'), message };
      return;
    }
    const valid = events.filter(isKnown);
    const names = valid.map(({ value }) => value.name);
    for (const { value, origin: event } of repeatsIgnoringCase(valid, (each) => each.value.name)) {
      const place = within(event, 'name');
      const free = freeName(value.name, names);
      const message = `Another event is named ${quoted(value.name)}, and Azure ignores letter case. Rename one.`;
      yield { origin: place, message, fixes: [setTo(`Use ${free}`, place, free)] };
    }
  },
  // The events of other kinds are not read, but a secret in one is in the file all the same.
  *checkProject({ project: { file } }) {
    for (const [index, entry] of file.schedules.entries()) {
      if (kindOf(entry) === 'update-manager') continue;
      yield* reportInvalid(
        (entry.events ?? []).flatMap(
          (event, at) => storedUrl(event, at, inProject('schedules', index, 'events', at)) ?? [],
        ),
      );
    }
  },
};
