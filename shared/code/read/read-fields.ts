import type { Datum } from '../../evaluate/datum';
import { withDatumAt } from '../../evaluate/datum-paths';
import { Timeline } from '../../evaluate/timeline';
import { known } from '../../schedule/field';
import { timingOf, type Timing } from '../../schedule/timing';
import type { Dialect } from '../code-schedule';
import { readAutomation } from '../dialects/automation';
import { FieldReader } from '../dialects/field-reader';
import type { Layout } from '../dialects/layouts';
import { startOverTime } from '../dialects/listed-pauses';
import { readMaintenance } from '../dialects/maintenance';
import type { Parts } from '../dialects/parts';
import { skipsOf } from './own-pauses';

/** The timing that these fields give, before the rest of the schedule is read. */
export function timingIn({ fields, start: { origin } }: Parts): Timing | null {
  const runbook = known(null, origin);
  return timingOf({ ...fields, origin, name: '', ring: null, machines: [], scopes: [], runbook });
}

/** What a schedule's own resource says. Where its code moves the start past some runs, those are skipped. */
export function readFields(reader: FieldReader, layout: Layout, dialect: Dialect, isSaved: boolean): Parts {
  // A software update configuration ignores the offset that it is sent. What Azure answers is an instant.
  const isLegacy = layout.family === 'automation' && layout.patching !== null;
  const keepsWallTime = dialect === 'own-wrapper' || (isLegacy && !isSaved);
  const readWith = (start: Datum, notes = reader.notes): Parts => {
    const own = new FieldReader(notes, reader.resource, withDatumAt(reader.body, layout.start, start));
    return layout.family === 'maintenance'
      ? readMaintenance(own, layout)
      : readAutomation(own, layout, keepsWallTime);
  };
  const start = startOverTime(reader, layout, dialect);
  if (!(start instanceof Timeline)) return readWith(start);

  const timingWith = (value: Datum): Timing | null =>
    timingIn(readWith(value, { key: reader.notes.key, unknowns: new Map(), secrets: new Map(), extras: [] }));
  const rule = timingWith(start.first);
  const moves = start.changes.map(({ from, by, value }) => ({ from, by, timing: timingWith(value) }));
  const skips = rule && skipsOf(rule, moves);
  if (!skips) return readWith(start);
  const { fields, start: facts } = readWith(start.first);
  return {
    fields: { ...fields, skipRuns: skips.map((skip) => known(skip, facts.origin)) },
    start: { ...facts, movesItself: true },
  };
}
