import { regionName } from '../../schedule/azure-names';
import { knownValues } from '../../schedule/field';
import { groupBy, unique } from '../../support/collections';
import { rememberingEach } from '../../support/remember';
import type { Member } from '../programme';

/** Schedules whose rings must be in order among themselves. */
export interface RingPlace {
  /** A region or a time zone. Null for all the schedules together. */
  readonly name: string | null;
  readonly members: ReadonlySet<Member>;
}

const regionsNamedBy = rememberingEach(({ schedule: { scopes, machines } }: Member): string[] =>
  unique(
    [
      ...knownValues(scopes).flatMap(({ locations }) => locations),
      ...knownValues(machines).flatMap(({ location }) => location ?? []),
    ].map(regionName),
  ),
);

const takesEveryRegion = rememberingEach(({ schedule }: Member): boolean =>
  knownValues(schedule.scopes).some(({ locations }) => locations.length === 0),
);

/** All the schedules, then those of each region, then those of each time zone. No two places are alike. */
export function placesOf(members: readonly Member[]): RingPlace[] {
  const byRegion = unique(members.flatMap(regionsNamedBy)).map((region): [string, Member[]] => [
    region,
    members.filter((member) => takesEveryRegion(member) || regionsNamedBy(member).includes(region)),
  ]);
  const byZone = groupBy(members, ({ timing }) => timing?.zone.name ?? '');
  const places: RingPlace[] = [{ name: null, members: new Set(members) }];
  for (const [name, own] of [...byRegion, ...byZone]) {
    const isAlike = (place: RingPlace): boolean =>
      place.members.size === own.length && own.every((member) => place.members.has(member));
    if (own.length > 1 && !places.some(isAlike)) places.push({ name, members: new Set(own) });
  }
  return places;
}
