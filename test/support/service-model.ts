import { expectedRuns } from './oracle';

// Update Manager as its documents describe it. Its runs come from the outside calculator, and never from the product.

const hourMs = 3_600_000;
const zones = {
  'W. Europe Standard Time': 'Europe/Berlin',
  'Eastern Standard Time': 'America/New_York',
  'AUS Eastern Standard Time': 'Australia/Sydney',
  UTC: 'UTC',
};
const weeks = { First: 1, Second: 2, Third: 3, Fourth: 4, Last: -1 };

function ruleOf(recurEvery) {
  const [, count, unit, rest = ''] = /^(\d*)(Hour|Day|Week|Month)s?(?: (.*))?$/.exec(recurEvery);
  const interval = Number(count || 1);
  if (unit === 'Hour' || unit === 'Day') return { kind: unit === 'Hour' ? 'hourly' : 'daily', interval };
  if (unit === 'Week') return { kind: 'weekly', interval, weekdays: rest.split(/, ?/) };
  if (rest.startsWith('day'))
    return { kind: 'monthDays', interval, days: rest.split(/, ?/).map((day) => Number(day.slice(3))) };
  const [week, weekday, offset = 'Offset0'] = rest.split(' ');
  return { kind: 'monthWeekday', interval, week: weeks[week], weekday, offsetDays: Number(offset.slice(6)) };
}

function runsOf({ recur_every, start, end, time_zone }, from, to) {
  const entry = {
    timeZone: zones[time_zone],
    start: start.replace(' ', 'T'),
    end: end?.replace(' ', 'T'),
    recurrence: ruleOf(recur_every),
  };
  return expectedRuns(entry, from, to).map(({ instant }) => instant);
}

/** An edit takes this long to count. */
export const lagMs = hourMs;

export class ServiceModel {
  private applies = [];
  /** The configuration that each machine is assigned to from outside the code. */
  readonly outsideAssignments = new Map();

  /** `configurations` holds each one's window by its name. Deleting one deletes what is assigned to it. */
  apply(at, configurations) {
    for (const [machine, name] of this.outsideAssignments)
      if (!configurations[name]) this.outsideAssignments.delete(machine);
    this.applies.push({ at, configurations });
  }

  /** The starts of all windows up to an instant, of one configuration or of all. */
  runsUntil(end, only?) {
    return this.applies
      .flatMap(({ at, configurations }, index) => {
        const [from, to] = [at + lagMs, Math.min(end, (this.applies[index + 1]?.at ?? Infinity) + lagMs)];
        return Object.entries(configurations)
          .filter(([name]) => from < to && (only === undefined || name === only))
          .flatMap(([, window]) => runsOf(window, from, to));
      })
      .sort((a, b) => a - b);
  }

  get configurations() {
    return this.applies.at(-1).configurations;
  }
}
