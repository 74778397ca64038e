import type { CodeSchedule } from '../../code/code-schedule';
import { isSavedFromAzure } from '../../code/read/saved-resource';
import { timingAsRun } from '../../programme/applies';
import { namedSchedulesIn, type NamedSchedule } from '../../programme/named';
import { placeOf, type Member, type Programme } from '../../programme/programme';
import { valueOf } from '../../schedule/field';
import { runsBetween } from '../../schedule/runs';
import { take } from '../../support/collections';
import { lastPartOf } from '../../support/paths';
import { rememberingEach } from '../../support/remember';
import type { Instant } from '../../time/calendar';
import { pairBy, type Pairing } from './pair';

/** A schedule on one side of a comparison. */
export interface Compared extends NamedSchedule {
  readonly programme: Programme;
  /** `azure` is a file that was saved from there. */
  readonly from: 'project' | 'code' | 'azure';
  readonly environment: string | null;
  readonly place: CodeSchedule['azure'];
}

function fullPlaceOf(programme: Programme, member: Member): CodeSchedule['azure'] {
  const { schedule, code } = member;
  const place = placeOf(programme, member);
  if (code)
    return { ...place, subscriptionId: place.subscriptionId ?? code.resource.provider?.subscriptionId };
  const { project } = programme;
  if (schedule.kind === 'update-manager' || schedule.origin.kind !== 'project' || !project) return place;
  const own = project.file.schedules[Number(schedule.origin.path[1])]?.azure?.automationAccount?.trim();
  // An Automation schedule lies in its account's region, whatever the project says.
  return {
    ...place,
    location: undefined,
    automationAccount: own || valueOf(project.azure.automationAccount) || undefined,
  };
}

function sourceOf({ code }: Member): Compared['from'] {
  if (!code) return 'project';
  return isSavedFromAzure(code.root, code.resource) ? 'azure' : 'code';
}

export const schedulesOf = rememberingEach((programme: Programme): Compared[] =>
  namedSchedulesIn(programme).map((named) => ({
    ...named,
    programme,
    from: sourceOf(named.member),
    environment: named.member.code?.environment ?? null,
    place: fullPlaceOf(programme, named.member),
  })),
);

/** An export deploys it, or would. */
export const isExported = ({ member: { code } }: Compared): boolean =>
  !code || code.start.isExported === true || code.dialect === 'own-wrapper';

type Sign = (schedule: Compared) => string | undefined;

const both =
  (first: Sign, second: Sign): Sign =>
  (schedule) => {
    const [a, b] = [first(schedule), second(schedule)];
    return a === undefined || b === undefined ? undefined : `${a}\n${b}`;
  };

/** Tries the signs that two schedules are one, from the surest to the least. Those without the name find a rename. */
export function pairSchedules(before: Programme, after: Programme, from: Instant): Pairing<Compared> {
  const name: Sign = (each) => each.name;
  const root: Sign = ({ member }) => member.code?.root.path ?? '';
  const environment: Sign = ({ member }) => member.code?.root.environment ?? '';
  const group: Sign = (each) => each.group || undefined;
  const times = rememberingEach(({ member }: Compared) => {
    const timing = timingAsRun(member);
    // In code, an extra run is a schedule of its own.
    const runs = timing ? take(runsBetween(timing, from), 24).filter(({ isExtra }) => !isExtra) : [];
    return (
      runs
        .slice(0, 12)
        .map(({ start }) => start)
        .join() || undefined
    );
  });
  const inEnvironment: readonly Sign[] = [
    ({ name, member }) => (member.code ? `${name}\n${member.code.key}` : undefined),
    both(name, (each) => `${each.group}\n${each.qualifier}\n${root(each)}`),
    both(name, (each) => `${each.group}\n${lastPartOf(root(each) ?? '')}`),
    both(name, (each) => each.qualifier || undefined),
    both(name, group),
    both(name, times),
    name,
    ({ member }) => member.code?.key,
  ];
  return pairBy(schedulesOf(before), schedulesOf(after), [
    ...inEnvironment.map((sign) => both(environment, sign)),
    // A project, or a file from Azure, does not say which environment it stands for.
    both(name, group),
    both(name, times),
    name,
    both(
      environment,
      both(times, ({ member }) => JSON.stringify([member.schedule.ring, member.systems])),
    ),
    both(environment, times),
  ]);
}
