import { Unknown } from '../../evaluate/datum';
import { gap, masked, piecesOf } from '../../evaluate/datum-paths';
import { Departure } from '../../evaluate/timeline';
import { isKnown, known, valueOf } from '../../schedule/field';
import type { Schedule } from '../../schedule/model';
import { nextRun } from '../../schedule/runs';
import type { Timing } from '../../schedule/timing';
import type { CodeSchedule } from '../code-schedule';
import { FieldReader } from '../dialects/field-reader';
import { lastSegmentOf } from '../dialects/ids';
import { layoutOf, type Layout } from '../dialects/layouts';
import { describePolicy } from '../dialects/policy';
import { isPolicy, bodyOf } from '../dialects/recognise';
import {
  readAssignments,
  readOwnTargets,
  readRunbookLink,
  type DoubtAbout,
  type Targets,
} from '../dialects/targets';
import type { ResourceInstance, Root } from '../resource-instance';
import { entryOf } from './entry';
import type { ScheduleResource } from './join';
import { pausesEntry } from './own-pauses';
import { readFields, timingIn } from './read-fields';
import { isSavedFromAzure } from './saved-resource';
import { whereaboutsOf } from './whereabouts';

function readName(reader: FieldReader, { name: path }: Layout): string {
  const datum = reader.at(path);
  const name = reader.resource.kind === 'arm' ? lastSegmentOf(masked(datum)) : masked(datum);
  if (!(datum instanceof Unknown) || !name.includes(gap)) return name;
  // The last piece, because a child's name has its account's in front.
  const own = piecesOf(datum).filter((piece) => piece instanceof Unknown);
  reader.unknown(['name'], own.at(-1) ?? datum);
  return reader.resource.address;
}

function readRunbookOf(
  reader: FieldReader,
  links: readonly ResourceInstance[],
  doubtAbout: DoubtAbout,
): Pick<Schedule, 'runbook'> & Pick<Targets, 'attached'> {
  const [first, ...others] = links;
  for (const other of others) {
    const runbook = valueOf(readRunbookLink(reader.of(other), doubtAbout));
    reader.notes.extras.push(
      `It also starts ${runbook ? `the runbook ${runbook.name}` : 'another runbook'}.`,
    );
  }
  return {
    runbook: readRunbookLink(first ? reader.of(first) : reader, doubtAbout),
    attached: links.map((resource) => ({ resource, field: ['runbook'] })),
  };
}

function departsAfterLastRun({ doubt }: ResourceInstance, timing: Timing | null): boolean {
  return doubt instanceof Departure && timing !== null && !nextRun(timing, doubt.from + doubt.graceMs);
}

const owesToEnvironment = ({ isOneOfSeveral, consulted, inputs }: Root): boolean =>
  isOneOfSeveral || inputs.varFiles.some((path) => consulted.includes(path));

/** `allLinks` are its assignments, policy assignments or job schedules. */
export function readCodeSchedule(
  holder: ScheduleResource,
  allLinks: readonly ResourceInstance[],
  isStartSupplied: boolean,
): CodeSchedule {
  const [policies, links] = [allLinks.filter(isPolicy), allLinks.filter((link) => !isPolicy(link))];
  const { root, resource, dialect } = holder;
  const key = `${root.key}#${resource.address}`;
  const reader = new FieldReader(
    { key, unknowns: new Map(), secrets: new Map(), extras: [] },
    resource,
    bodyOf(resource, dialect),
  );
  const layout = layoutOf(dialect, resource.type);
  const name = readName(reader, layout);
  const isSaved = isSavedFromAzure(root, resource);
  const parts = readFields(reader, layout, dialect, isSaved);
  const { fields, start } = parts;
  const timing = timingIn(parts);
  const doubtAbout: DoubtAbout = (each) => (departsAfterLastRun(each, timing) ? null : each.doubt);
  const dropsOut = departsAfterLastRun(resource, timing);
  const patching = layout.family === 'automation' && layout.patching;
  const targets = patching
    ? readOwnTargets(reader, patching, fields.updates[0]?.os)
    : readAssignments(reader, fields.kind === 'update-manager' ? links : [], name, doubtAbout);
  const { runbook, attached } =
    fields.kind === 'automation'
      ? readRunbookOf(reader, links, doubtAbout)
      : { ...targets, runbook: known(null, reader.origin(['runbook'], null)) };
  const { assumed = [] } = fields;
  const azure = whereaboutsOf(resource);
  const schedule: Schedule = {
    ...fields,
    origin: reader.origin([], null),
    name,
    ring: null,
    machines: targets.machines,
    scopes: targets.scopes.map(({ field }) => field),
    runbook,
    azure,
    assumed: doubtAbout(resource) ? ['may-not-exist', ...assumed] : assumed,
    ...(dropsOut && { dropsOut }),
  };
  const staysFresh = dialect === 'own-wrapper' || (isKnown(fields.startDate) && isStartSupplied);
  return {
    key,
    ...holder,
    environment: owesToEnvironment(root) ? root.environment : undefined,
    resource: dropsOut ? { ...resource, doubt: null } : resource,
    attached,
    policies,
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
    azure,
    unknowns: reader.notes.unknowns,
    secrets: reader.notes.secrets,
    extras: [...reader.notes.extras, ...policies.map(describePolicy)],
  };
}
