import type { Coverage } from '../../programme/coverage/coverage';
import { placeOf, type Member, type Programme } from '../../programme/programme';
import { isKnown, knownValues } from '../../schedule/field';
import { addedRuns } from '../../schedule/rule-runs';
import { groupBy, unique } from '../../support/collections';
import { quoted } from '../../support/words';
import type { Instant } from '../../time/calendar';
import type { Report, CheckRule } from '../rule';

/** What Microsoft recommends for Update Manager in the public cloud. */
const limits = {
  place: { schedules: 250, 'dynamic scopes': 250 },
  schedule: { machines: 3000, 'dynamic scopes': 200, subscriptions: 200 },
  scope: { machines: 1000, 'tag filters': 50, 'resource groups': 50 },
} as const;

function excesses<Noun extends string>(
  most: Readonly<Record<Noun, number>>,
  ...counts: [Noun, number][]
): string[] {
  return counts.flatMap(([noun, count]) =>
    count > most[noun] ? [`has ${count} ${noun}, and Azure recommends at most ${most[noun]}`] : [],
  );
}

/** A scope is one assignment in each of its subscriptions. Undefined is the schedule's own. */
function assignmentsOf({ schedule }: Member): (string | undefined)[] {
  return knownValues(schedule.scopes).flatMap<string | undefined>(({ subscriptions }) =>
    subscriptions.length > 0 ? subscriptions : [undefined],
  );
}

function* checkMember(member: Member, coverage: Coverage): Generator<Report> {
  const { schedule } = member;
  const reach = coverage.reachOf(member);
  const assignments = assignmentsOf(member);
  for (const excess of excesses(
    limits.schedule,
    ['machines', reach.count],
    ['dynamic scopes', assignments.length],
    ['subscriptions', unique(assignments).length],
  ))
    yield { origin: schedule.origin, schedule, message: `This schedule ${excess}. Split it up.` };

  const taken = new Map(reach.filters.map(({ index, mostMachines }) => [index, mostMachines]));
  for (const [index, scope] of schedule.scopes.entries()) {
    if (!isKnown(scope)) continue;
    const { name, tags, resourceGroups } = scope.value;
    for (const excess of excesses(
      limits.scope,
      ['machines', taken.get(index) ?? 0],
      ['tag filters', tags.length],
      ['resource groups', resourceGroups.length],
    ))
      yield {
        origin: scope.origin,
        schedule,
        message: `The scope ${quoted(name)} ${excess}. Split it up.`,
      };
  }
}

const copyCountOf = ({ timing }: Member, now: Instant): number =>
  timing?.exceptions ? addedRuns(timing, now).length : 0;

function* checkPlaces(programme: Programme, members: readonly Member[], now: Instant): Generator<Report> {
  const uses = members.flatMap((member) => {
    const { subscriptionId, location = 'one region' } = placeOf(programme, member);
    const placed = (subscription = subscriptionId): string =>
      `In ${location}, the subscription ${subscription?.toLowerCase() ?? `of ${member.code?.root.path ?? 'the project'}`}`;
    return [
      { member, noun: 'schedules' as const, place: placed() },
      ...assignmentsOf(member).map((each) => ({
        member,
        noun: 'dynamic scopes' as const,
        place: placed(each),
      })),
    ];
  });
  for (const same of groupBy(uses, ({ noun, place }) => `${noun} ${place}`).values()) {
    const [{ noun, place, member }] = same;
    const count = same.reduce((sum, use) => sum + 1 + copyCountOf(use.member, now), 0);
    const why = count > same.length ? ' Each coming extra run counts.' : '';
    for (const excess of excesses(limits.place, [noun, count]))
      yield {
        origin: member.schedule.origin,
        message: `${place} ${excess}.${why} Merge some, or deploy some elsewhere.`,
      };
  }
}

export const limitExceeded: CheckRule = {
  code: 'limit-exceeded',
  severity: 'warning',
  summary: 'There are more schedules, scopes or machines than Azure recommends.',
  *checkProgramme({ programme, coverage, now }) {
    const members = programme.members.filter(({ schedule }) => schedule.kind === 'update-manager');
    yield* checkPlaces(programme, members, now);
    for (const member of members) yield* checkMember(member, coverage);
  },
};
