import { holderOf, within } from '../../diagnostics/origin';
import { isKnown, type Field } from '../../schedule/field';
import type { Pair } from '../../schedule/model';
import { quoted } from '../../support/words';
import type { Report, CheckRule } from '../rule';

function* capitalisedTags(tags: readonly Field<Pair>[]): Generator<Report> {
  const knownTags = tags.filter(isKnown);
  for (const { value: tag, origin } of knownTags) {
    const lower = tag.name.toLowerCase();
    if (lower === tag.name) continue;
    const isFree = !knownTags.some(({ value }) => value.name === lower);
    const renamed = isFree ? within(holderOf(origin), lower) : null;
    const edits = renamed && [
      { origin, value: undefined },
      { origin: renamed, value: tag.value },
    ];
    yield {
      origin,
      message: `Update Manager stores the tag name ${quoted(tag.name)} in lower case, so every plan would show a change. Write it in lower case.`,
      fixes: edits ? [{ label: `Rename to ${lower}`, edits }] : [],
    };
  }
}

export const tagKeyCase: CheckRule = {
  code: 'tag-key-case',
  severity: 'warning',
  summary: "A maintenance configuration's tag name has capitals, which Azure stores in lower case.",
  checkSchedule: ({ schedule }) => (schedule.kind === 'update-manager' ? capitalisedTags(schedule.tags) : []),
  checkProject: ({ project: { azure, schedules } }) =>
    schedules.some(({ kind }) => kind === 'update-manager') ? capitalisedTags(azure.tags) : [],
};
