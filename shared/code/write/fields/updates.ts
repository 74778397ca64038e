import type { Datum } from '../../../evaluate/datum';
import { isDatumList, masked } from '../../../evaluate/datum-paths';
import { updatesKey } from '../../../project/read/actions';
import { valueOf, type Field } from '../../../schedule/field';
import { differIn } from '../../../schedule/fields/compare';
import { updatesFor, type Schedule, type Updates } from '../../../schedule/model';
import { operatingSystems } from '../../../schedule/services';
import { unique } from '../../../support/collections';
import { pathStartsWith } from '../../../support/json';
import type { UpdatesLayout } from '../../dialects/layouts';
import { ignoringCase, writeList } from '../collections';
import { updatesLayoutsOf } from '../editable';
import type { EditedSchedule } from '../revision';
import { joinedLike, kbNumberLike } from '../spelling';
import { writeWord } from './rule';

/** An item that was invalid before, and is not being mended, stays as it is. */
function textsOf(fields: readonly Field<string>[]): string[] {
  return unique(
    fields.flatMap((field) =>
      field.state === 'known' ? field.value : field.state === 'invalid' ? field.text : [],
    ),
  );
}

const filterStyles = {
  Windows: {
    identity: (text: string) => ignoringCase(text).replace(/^kb\s*(?=\d+$)/, ''),
    spell: (number: string, others: readonly Datum[]) => kbNumberLike(others, number),
  },
  Linux: { identity: (text: string) => text.trim() },
};

function writeLists(subject: EditedSchedule, at: UpdatesLayout, updates: Updates, wanted: Schedule): void {
  const { body } = subject;
  const { os } = updates;
  const differs = (key: 'classifications' | 'include' | 'exclude'): boolean =>
    differIn(`${updatesKey[os]}.${key}`, subject.current.schedule, wanted);
  // A block that was only implied gets its classifications, or writing anything else in it would leave it with none.
  const isNeeded =
    !updatesFor(subject.revision.original.schedule, os) || differs('include') || differs('exclude');
  if (differs('classifications') || (isNeeded && body.get(at.block) === null)) {
    const [old, names] = [body.get(at.classifications), textsOf(updates.classifications)];
    if (at.joinsClassifications && !isDatumList(old))
      body.set(at.classifications, joinedLike(masked(old), names, ', '));
    // The provider is strict about their letter case.
    else writeList(body, at.classifications, names, body.resource.kind === 'arm' ? {} : { identity: String });
  }
  for (const key of ['include', 'exclude'] as const)
    if (differs(key))
      writeList(body, body.require(at[key], `updates to ${key}`), textsOf(updates[key]), filterStyles[os]);
}

/** The new system is written before the old one goes, so that the code never patches nothing. */
export function writeUpdates(subject: EditedSchedule, wanted: Schedule): void {
  const { body, layout } = subject;
  const layouts = updatesLayoutsOf(layout);
  if (!layouts) return;
  const dropped = operatingSystems.filter(
    (os) => updatesFor(subject.current.schedule, os) && !updatesFor(wanted, os),
  );
  const system = layout.family === 'automation' && layout.patching?.system;
  for (const updates of wanted.updates) {
    if (system && !updatesFor(subject.current.schedule, updates.os)) writeWord(body, system, updates.os);
    writeLists(subject, layouts[updates.os], updates, wanted);
  }
  const sharesBlock = pathStartsWith(layouts.Windows.block, layouts.Linux.block);
  for (const os of sharesBlock ? [] : dropped) body.set(layouts[os].block, undefined);
  // A reader that takes one system only has seen the new one just now.
  if (dropped.length > 0)
    for (const updates of wanted.updates) writeLists(subject, layouts[updates.os], updates, wanted);

  const reboot = valueOf(wanted.reboot);
  if (reboot !== undefined && differIn('reboot', subject.current.schedule, wanted))
    body.set(layouts[wanted.updates[0]?.os ?? 'Windows'].reboot, reboot);
}
