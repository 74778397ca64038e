import { remove } from '../../diagnostics/finding';
import { within } from '../../diagnostics/origin';
import { isKnown, knownValues, type Field } from '../../schedule/field';
import type { Pair } from '../../schedule/model';
import { services } from '../../schedule/services';
import { repeatsIgnoringCase } from '../../support/collections';
import { quoted } from '../../support/words';
import { reportInvalid, type Report, type CheckRule } from '../rule';

// Azure allows 50, and the modules add up to three.
const mostTags = 47;

function* checkTags(tags: readonly Field<Pair>[]): Generator<Report> {
  yield* reportInvalid(tags);
  for (const { value, origin } of repeatsIgnoringCase(tags.filter(isKnown), (tag) => tag.value.name)) {
    const message = `Azure ignores the case of tag names, so ${quoted(value.name)} is there twice. Remove one.`;
    yield { origin, message, fixes: [remove('Remove this one', origin)] };
  }
}

export const tagInvalid: CheckRule = {
  code: 'tag-invalid',
  severity: 'error',
  summary: 'Azure would refuse a tag, or that many tags.',
  checkSchedule: ({ schedule }) => checkTags(schedule.tags),
  *checkProject({ project: { azure, schedules } }) {
    yield* checkTags(azure.tags);
    for (const { kind, tags, origin } of schedules) {
      const names = new Set(knownValues([...azure.tags, ...tags]).map(({ name }) => name.toLowerCase()));
      if (!services[kind].patching || names.size <= mostTags) continue;
      const message = `With the project's tags, this schedule has ${names.size} tags. Use at most ${mostTags}: Azure allows 50, and the modules add up to three.`;
      yield { origin: within(origin, 'tags'), message };
    }
  },
};
