import { Unknown, type Datum } from '../../evaluate/datum';
import { datumAt, isSet, unknownIn } from '../../evaluate/datum-paths';
import { changesIn } from '../../evaluate/pause-list';
import { Timeline } from '../../evaluate/timeline';
import type { Dialect } from '../code-schedule';
import type { FieldReader } from './field-reader';
import type { Layout } from './layouts';

function startOfOwnWrapper(reader: FieldReader, start: Datum): Datum {
  const pauses = reader.at(['start_pauses']);
  if (!isSet(pauses) || start instanceof Unknown) return start;
  const reason = 'start_pauses moves the start in a way that cannot be followed.';
  const unknown =
    unknownIn(pauses) ?? new Unknown(reason, reader.placeOf(['start_pauses']), { kind: 'other' });
  const changes = changesIn(pauses, 'terraform');
  return changes ? new Timeline(unknown, start, changes) : unknown;
}

/** Only a check reads a deadline, so it never shows in the start. The call of our Brick has it. */
function withDeadlines(start: Timeline, { resource }: FieldReader): Timeline {
  const inputs = resource.parent?.kind === 'module' ? resource.parent.body : null;
  const listed = changesIn(datumAt(inputs, ['configuration_pauses']), 'terraform');
  if (!listed) return start;
  const changes = start.changes.map((change) => ({
    ...change,
    by: listed.find(({ from, value }) => from === change.from && value === change.value)?.by,
  }));
  return new Timeline(start, start.first, changes);
}

/** A schedule's start. It is a timeline if the code moves it as time passes. */
export function startOverTime(reader: FieldReader, layout: Layout, dialect: Dialect): Datum {
  const start = reader.at(layout.start);
  if (dialect === 'own-wrapper') return startOfOwnWrapper(reader, start);
  return start instanceof Timeline ? withDeadlines(start, reader) : start;
}
