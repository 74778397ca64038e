import { Unknown } from '../../evaluate/datum';
import { gap, masked, piecesOf } from '../../evaluate/datum-paths';
import { Departure } from '../../evaluate/timeline';
import { isKnown, known, valueOf } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import { nextRun } from '../../schedule/runs';
import type { Timing } from '../../schedule/timing';
import type { CodeSchedule } from '../code-schedule';
import { lastSegmentOf } from '../dialects/ids';
import { layoutOf, type Layout } from '../dialects/layouts';
import { Reading } from '../dialects/reading';
import { bodyOf } from '../dialects/recognise';
import {
  readAssignments,
  readOwnTargets,
  readRunbookLink,
  type DoubtAbout,
  type Targets,
} from '../dialects/targets';
import type { Files, Found } from '../resource-instance';
import { entryOf } from './entry';
import { hasSuppliedStart } from './exported';
import type { Holder } from './join';
import { pausesEntry } from './own-pauses';
import { readFields, timingIn } from './read-fields';
import { isSavedFromAzure } from './saved-resource';
import { whereaboutsOf } from './whereabouts';

function readName(reading: Reading, { name: path }: Layout): string {
  const datum = reading.at(path);
  const name = reading.found.kind === 'arm' ? lastSegmentOf(masked(datum)) : masked(datum);
  if (!(datum instanceof Unknown) || !name.includes(gap)) return name;
  // The last piece, because a child's name has its account's in front.
  const own = piecesOf(datum).filter((piece) => piece instanceof Unknown);
  reading.unknown(['name'], own.at(-1) ?? datum);
  return reading.found.address;
}

function readRunbookOf(
  reading: Reading,
  links: readonly Found[],
  doubtAbout: DoubtAbout,
): Pick<Schedule, 'runbook'> & Pick<Targets, 'attached'> {
  const [first, ...others] = links;
  for (const other of others) {
    const runbook = valueOf(readRunbookLink(reading.of(other), doubtAbout));
    reading.notes.extras.push(
      `It also starts ${runbook ? `the runbook ${runbook.name}` : 'another runbook'}.`,
    );
  }
  return {
    runbook: readRunbookLink(first ? reading.of(first) : reading, doubtAbout),
    attached: links.map((found) => ({ found, field: ['runbook'] })),
  };
}

function departsAfterLastRun({ doubt }: Found, timing: Timing | null): boolean {
  return doubt instanceof Departure && timing !== null && !nextRun(timing, doubt.from + doubt.graceMs);
}

/** `links` are its assignments or job schedules. */
export function readCodeSchedule(holder: Holder, links: readonly Found[], files: Files): CodeSchedule {
  const { root, found, dialect } = holder;
  const key = `${root.path}#${found.address}`;
  const reading = new Reading({ key, unknowns: new Map(), extras: [] }, found, bodyOf(found, dialect));
  const layout = layoutOf(dialect, found.type);
  const name = readName(reading, layout);
  const parts = readFields(reading, layout, dialect);
  const { fields, start } = parts;
  const timing = timingIn(parts);
  const doubtAbout: DoubtAbout = (each) => (departsAfterLastRun(each, timing) ? null : each.doubt);
  const dropsOut = departsAfterLastRun(found, timing);
  const patching = layout.family === 'automation' && layout.patching;
  const targets = patching
    ? readOwnTargets(reading, patching, fields.updates[0]?.os)
    : readAssignments(reading, fields.kind === 'update-manager' ? links : [], name, doubtAbout);
  const { runbook, attached } =
    fields.kind === 'automation'
      ? readRunbookOf(reading, links, doubtAbout)
      : { ...targets, runbook: known(null, reading.origin(['runbook'], null)) };
  const isSaved = isSavedFromAzure(root, found);
  const assumed = (fields.assumed ?? []).filter((each) => !isSaved || each !== 'written-offset');
  const schedule: Schedule = {
    ...fields,
    origin: reading.origin([], null),
    name,
    ring: null,
    machines: targets.machines,
    scopes: targets.scopes.map(({ field }) => field),
    runbook,
    assumed: doubtAbout(found) ? ['may-not-exist', ...assumed] : assumed,
    ...(dropsOut && { dropsOut }),
  };
  const staysFresh =
    dialect === 'own-wrapper' || (isKnown(fields.startDate) && hasSuppliedStart(root, files));
  return {
    key,
    ...holder,
    found: dropsOut ? { ...found, doubt: null } : found,
    attached,
    schedule,
    start: {
      ...start,
      ...(staysFresh && { source: 'other' }),
      ...(isSaved && { source: 'other', mismatch: null }),
    },
    entry: {
      ...entryOf(
        schedule,
        targets.scopes.flatMap(({ entry }) => entry ?? []),
      ),
      ...(timing && pausesEntry(timing)),
    },
    azure: whereaboutsOf(found),
    unknowns: reading.notes.unknowns,
    extras: reading.notes.extras,
  };
}
