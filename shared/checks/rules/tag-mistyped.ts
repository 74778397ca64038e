import { setTo } from '../../diagnostics/finding';
import { holderOf, within, type Origin } from '../../diagnostics/origin';
import type { ListedMachine } from '../../programme/coverage/machine';
import { isKnown } from '../../schedule/field';
import type { Scope } from '../../schedule/model';
import type { Json } from '../../support/json';
import { sameIgnoringCase } from '../../support/spelling';
import { commas, itemsIn } from '../../support/typed-list';
import { listInWords, quoted } from '../../support/words';
import type { CheckRule, Report } from '../rule';

function* checkName(name: string, value: Json, origin: Origin, names: readonly string[]): Generator<Report> {
  const meant = name.trim();
  if (meant === name) return;
  const edits = [
    { origin, value: undefined },
    { origin: within(holderOf(origin), meant), value },
  ];
  yield {
    origin,
    message: `The tag name ${quoted(name)} begins or ends with a space, so it is not the tag ${quoted(meant)}.`,
    fixes: names.includes(meant) ? [] : [{ label: 'Remove the space', edits }],
  };
}

/** Azure takes such tags, so one that a listed machine really has is no mistake. */
function* checkFilter(
  tags: Scope['tags'],
  origin: Origin,
  listed: readonly ListedMachine[],
): Generator<Report> {
  const names = tags.map(({ name }) => name);
  for (const { name, values } of tags) {
    const place = within(origin, name);
    const isInUse = (value?: string): boolean =>
      listed.some((machine) =>
        machine.tags.some(
          (tag) => sameIgnoringCase(tag.name, name) && (value === undefined || tag.value === value),
        ),
      );
    if (name !== name.trim() && !isInUse()) yield* checkName(name, values, place, names);
    for (const [index, value] of values.entries()) {
      if ((value === value.trim() && !commas.test(value)) || isInUse(value)) continue;
      const meant = itemsIn(value, commas);
      const label = `Match ${listInWords(meant.map(quoted), 'or')}`;
      yield {
        origin: place,
        message: `This matches only machines whose tag ${name} is exactly ${quoted(value)}, with its ${value.includes(',') ? 'comma' : 'space'}.`,
        fixes: meant.length > 0 ? [setTo(label, place, values.toSpliced(index, 1, ...meant))] : [],
      };
    }
  }
}

export const tagMistyped: CheckRule = {
  code: 'tag-mistyped',
  severity: 'warning',
  summary: "A tag has a space at one end, or a scope's tag value looks like several values.",
  *checkProject({ project: { azure, schedules }, listed }) {
    for (const tags of [azure.tags, ...schedules.map((schedule) => schedule.tags)]) {
      const known = tags.filter(isKnown);
      const names = known.map(({ value }) => value.name);
      for (const { value: tag, origin } of known) yield* checkName(tag.name, tag.value, origin, names);
    }
    for (const { value, origin } of schedules.flatMap(({ scopes }) => scopes.filter(isKnown)))
      yield* checkFilter(value.tags, within(origin, 'tags'), listed ?? []);
  },
};
