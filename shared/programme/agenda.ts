import { freezeAppliesTo } from '../schedule/exceptions';
import { overlap, stretchesInZone, touches, type DayRange, type Stretch } from '../schedule/freeze';
import { listedRuns, type ListedRun } from '../schedule/listed-runs';
import { groupBy } from '../support/collections';
import type { Day, Instant } from '../time/calendar';
import { dayAt, midnightOf, type Zone } from '../time/zone';
import { appliesFor, canBeCarriedOut, type Apply } from './applies';
import { ringIndexOf, type Member, type Programme } from './programme';
import type { Window } from './windows';

/** A window as a calendar in some zone shows it. */
export interface AgendaEntry extends Window, ListedRun {
  /** The day on which it starts, in the calendar's zone. */
  readonly day: Day;
  readonly ringIndex: number;
  /** The freeze that it touches, on its own schedule's clock. */
  readonly stretch: Stretch | undefined;
  /** Why it does not run once its pause is applied, though its rule names it. */
  readonly omission: 'frozen' | 'skipped' | undefined;
}

/** A pause that cannot be carried out stops nothing. */
function omissionOf({ leftOut }: ListedRun, member: Member): AgendaEntry['omission'] {
  if (!leftOut || !canBeCarriedOut({ member, pause: leftOut.pause })) return undefined;
  return leftOut.by === 'skip' ? 'skipped' : 'frozen';
}

function stretchesIn({ freezes }: Programme, { from, to }: DayRange, zone: Zone): Stretch[] {
  return freezes.flatMap((freeze) => stretchesInZone(freeze, from, to, zone));
}

/** Marking these in a year would mark every day, and hide the others. */
export function runsDaily({ timing }: Member): boolean {
  const rule = timing?.recurrence;
  return rule?.kind === 'hourly' || (rule?.kind === 'daily' && rule.interval === 1);
}

/** Some days of a programme, as they fall in one zone. */
export class Agenda {
  readonly from: Instant;
  readonly to: Instant;
  private readonly nearby: readonly Stretch[];
  private deadlines: ReadonlyMap<Day, readonly Apply[]> | undefined;

  constructor(
    readonly programme: Programme,
    readonly members: readonly Member[],
    readonly days: DayRange,
    readonly zone: Zone,
    readonly now: Instant,
  ) {
    this.from = midnightOf(zone, days.from);
    this.to = midnightOf(zone, days.to + 1);
    // Two clocks can be 26 hours apart, and a window can end on the next day.
    this.nearby = stretchesIn(programme, { from: days.from - 2, to: days.to + 3 }, zone);
  }

  stretchesOn(day: Day): Stretch[] {
    return this.nearby.filter((stretch) => overlap(stretch, { from: day, to: day }));
  }

  stretchesOf({ schedule }: Member): Stretch[] {
    return this.nearby.filter(({ freeze }) => freezeAppliesTo(freeze, schedule));
  }

  /** The applies whose time ends on this day, while they have a run left to stop. */
  appliesDueOn(day: Day): readonly Apply[] {
    this.deadlines ??= groupBy(appliesFor(this.members, this.now, this.to), ({ applyBy }) =>
      dayAt(this.zone, applyBy),
    );
    return this.deadlines.get(day) ?? [];
  }

  /** In order of time, with the runs that are left out. */
  entriesOf(member: Member): AgendaEntry[] {
    const { timing, schedule } = member;
    if (!timing) return [];
    const { zone } = timing;
    const ringIndex = ringIndexOf(this.programme, schedule);
    const stretches = this.stretchesOf(member);
    return listedRuns(timing, { from: this.from, to: this.to }, this.now).map((run) => ({
      member,
      zone,
      day: dayAt(this.zone, run.start),
      ringIndex,
      stretch: stretches.find((stretch) => touches(stretch, run, zone)),
      omission: omissionOf(run, member),
      // Last, because adding keys to a spread copy takes V8 many times as long.
      ...run,
    }));
  }

  entriesOn(day: Day): AgendaEntry[] {
    const oneDay = new Agenda(this.programme, this.members, { from: day, to: day }, this.zone, this.now);
    return this.members.flatMap((member) => oneDay.entriesOf(member)).sort((a, b) => a.start - b.start);
  }

  /** Only those that run in a freeze, without working out the rest of the period. */
  private conflictsOf(member: Member): AgendaEntry[] {
    const entries = this.stretchesOf(member).flatMap(({ from, to }) => {
      const days = { from: Math.max(this.days.from, from - 3), to: Math.min(this.days.to, to + 2) };
      return new Agenda(this.programme, this.members, days, this.zone, this.now).entriesOf(member);
    });
    const conflicts = entries.filter(({ stretch, omission }) => stretch && !omission);
    return [...new Map(conflicts.map((entry) => [entry.start, entry])).values()];
  }

  /** Counts, so that a year of thousands of schedules is never held at once. The schedules that are not `marked` count only where they run in a freeze. */
  tallies(marked: readonly Member[]): Map<Day, DayTally> {
    const tallies = new Map<Day, DayTally>();
    const whole = new Set(marked);
    for (const member of this.members) {
      const entries = whole.has(member) ? this.entriesOf(member) : this.conflictsOf(member);
      for (const { day, ringIndex, stretch, omission } of entries) {
        const tally = tallies.get(day) ?? { byRing: new Map<number, number>(), conflicts: 0, omitted: 0 };
        tallies.set(day, tally);
        if (omission) tally.omitted++;
        else tally.byRing.set(ringIndex, (tally.byRing.get(ringIndex) ?? 0) + 1);
        if (stretch && !omission) tally.conflicts++;
      }
    }
    return tallies;
  }
}

export interface DayTally {
  /** How many windows start on the day, by the position of their ring. */
  readonly byRing: Map<number, number>;
  conflicts: number;
  omitted: number;
}
