import { ArmExpression, fn, type ArmObject, type Text } from './template';

// The functions that an exported template defines. They are constant, so the reader can tell them by their code.

export const ownNamespace = 'patchwindow';

/** The format of the `now` parameter, which is the only place where a template may read the clock. */
export const nowFormat = 'yyyy-MM-ddTHH:mm:ssZ';

/** Automation refuses a start less than five minutes ahead, and a deployment takes some time to get there. */
export const startLeadMinutes = 10;

const day = 86_400;

const given = (name: string): string => `parameters('${name}')`;
const bound = (name: string): string => `lambdaVariables('${name}')`;
const seconds = (time: string): string => `dateTimeToEpoch(${time})`;

/** The code of an expression in one variable. */
type Body = (variable: string) => string;

const lambda = (name: string, body: Body): string => `lambda('${name}', ${body(bound(name))})`;
const map = (list: string, name: string, body: Body): string => `map(${list}, ${lambda(name, body)})`;
const filter = (list: string, name: string, body: Body): string => `filter(${list}, ${lambda(name, body)})`;
const flatMap = (list: string, name: string, body: Body): string => `flatten(${map(list, name, body)})`;
/** A function has no variables, so a list of one item names a value. */
const letBe = (name: string, value: string, body: Body): string =>
  `first(${map(`createArray(${value})`, name, body)})`;

const [start, rule, now] = [given('start'), given('rule'), given('now')];

// Times are in seconds since 1970. A wall time is the instant at which a clock in UTC shows the same.

const wallTimeOfStart = seconds(`concat(take(${start}, 19), 'Z')`);
const wallText = (time: string): string => `take(dateTimeFromEpoch(${time}), 19)`;
const weekdayNames =
  "createArray('Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday')";
const weekdayIndex = (time: string): string => `mod(add(div(${time}, ${day}), 3), 7)`;
const monthOf = (text: string): string =>
  `add(mul(int(take(${text}, 4)), 12), sub(int(substring(${text}, 5, 2)), 1))`;

/** It is empty past the end of the table. */
const offsetAt = (instant: string): string =>
  `last(${filter(`items(${given('offsets')}[${rule}.timeZone])`, 'period', (period) => `lessOrEquals(${seconds(`${period}.key`)}, ${instant})`)}).value`;

/** The periods of the rule that begin at `first` and last `length`, from the one that holds `from` on. */
const periods = (first: string, length: string, from: string, count: number): string =>
  map(
    `range(0, ${count})`,
    'step',
    (step) => `add(${first}, mul(${length}, add(${step}, div(max(0, sub(${from}, ${first})), ${length}))))`,
  );

const dailyTimes = (from: string): string =>
  periods(wallTimeOfStart, `mul(${rule}.interval, ${day})`, from, 6);

function weeklyTimes(from: string): string {
  const monday = `sub(${wallTimeOfStart}, mul(${weekdayIndex(wallTimeOfStart)}, ${day}))`;
  const weekdays = filter(
    'range(0, 7)',
    'index',
    (index) => `contains(${rule}.advancedSchedule.weekDays, ${weekdayNames}[${index}])`,
  );
  return flatMap(periods(monday, `mul(${rule}.interval, ${7 * day})`, from, 4), 'monday', (week) =>
    map(weekdays, 'weekday', (weekday) => `add(${week}, mul(${weekday}, ${day}))`),
  );
}

/** Counted from 0. One that the month lacks lies past its length. */
function daysOfMonth(first: string, length: string): string {
  const days = `${rule}.advancedSchedule`;
  const byNumber = map(
    `${days}.monthDays`,
    'date',
    (date) => `sub(if(less(${date}, 0), ${length}, ${date}), 1)`,
  );
  const byWeekday = map(`${days}.monthlyOccurrences`, 'wanted', (wanted) =>
    letBe(
      'earliest',
      `mod(add(sub(indexOf(${weekdayNames}, ${wanted}.day), ${weekdayIndex(first)}), 7), 7)`,
      (earliest) => {
        const last = `div(sub(sub(${length}, 1), ${earliest}), 7)`;
        return `add(${earliest}, mul(7, if(less(${wanted}.occurrence, 0), ${last}, sub(${wanted}.occurrence, 1))))`;
      },
    ),
  );
  return `if(contains(${days}, 'monthDays'), ${byNumber}, ${byWeekday})`;
}

function monthlyTimes(from: string): string {
  const firstOf = (month: string): string =>
    seconds(
      `concat(string(div(${month}, 12)), '-', padLeft(string(add(mod(${month}, 12), 1)), 2, '0'), '-01', substring(${start}, 10, 9), 'Z')`,
    );
  // As many as it takes to reach a day as rare as a fifth Monday in February.
  const months = periods(monthOf(start), `${rule}.interval`, monthOf(wallText(from)), 48);
  return flatMap(months, 'month', (month) =>
    letBe('first', firstOf(month), (first) =>
      letBe('length', `div(sub(${firstOf(`add(${month}, 1)`)}, ${first}), ${day})`, (length) =>
        map(
          filter(daysOfMonth(first, length), 'candidate', (each) => `less(${each}, ${length})`),
          'day',
          (each) => `add(${first}, mul(${each}, ${day}))`,
        ),
      ),
    ),
  );
}

/** A time that the clocks repeat takes the first offset. One that they skip has none, or Azure would keep the shift. */
function readingsOf(time: string): string {
  const offsets = map(`createArray(sub(${time}, ${day}), add(${time}, ${day}))`, 'near', offsetAt);
  const texts = map(
    filter(offsets, 'known', (offset) => `not(empty(${offset}))`),
    'offset',
    (offset) => `concat(${wallText(time)}, ${offset})`,
  );
  return `take(${filter(texts, 'text', (text) => `equals(skip(${text}, 19), ${offsetAt(seconds(text))})`)}, 1)`;
}

function calendarRuns(earliest: string): string {
  // A day's margin covers every UTC offset.
  const from = `sub(${earliest}, ${day})`;
  const is = (frequency: string): string => `equals(${rule}.frequency, '${frequency}')`;
  const times = `if(${is('Day')}, ${dailyTimes(from)}, if(${is('Week')}, ${weeklyTimes(from)}, ${monthlyTimes(from)}))`;
  const near = `take(${filter(times, 'each', (time) => `greaterOrEquals(${time}, ${from})`)}, 5)`;
  return flatMap(near, 'time', readingsOf);
}

/** Hours are elapsed time, so such a run is an instant already, and only has to be shown on the zone's clock. */
function hourlyRuns(earliest: string): string {
  const instants = periods(seconds(start), `mul(${rule}.interval, 3600)`, earliest, 2);
  return flatMap(instants, 'instant', (instant) =>
    map(
      filter(`createArray(${offsetAt(instant)})`, 'known', (offset) => `not(empty(${offset}))`),
      'offset',
      (offset) => {
        const shift = `sub(${day}, ${seconds(`concat('1970-01-02T00:00:00', ${offset})`)})`;
        return `concat(${wallText(`add(${instant}, ${shift})`)}, ${offset})`;
      },
    ),
  );
}

/** With no run left in the table it gives the start, which Azure refuses. */
const nextRun = letBe('soonest', `add(${seconds(now)}, ${startLeadMinutes * 60})`, (soonest) => {
  const runs = `if(equals(${rule}.frequency, 'Hour'), ${hourlyRuns(soonest)}, ${calendarRuns(soonest)})`;
  const coming = filter(runs, 'run', (run) => `greaterOrEquals(${seconds(run)}, ${soonest})`);
  return `if(greaterOrEquals(${seconds(start)}, ${soonest}), ${start}, first(concat(${coming}, createArray(${start}))))`;
});

function startInForce(): string {
  const begun = filter(
    given('pauses'),
    'pause',
    (pause) =>
      `lessOrEquals(${seconds(`coalesce(${pause}.applyFrom, '1970-01-01T00:00:00Z')`)}, ${seconds(now)})`,
  );
  return `last(concat(createArray(${start}), ${map(begun, 'begun', (pause) => `${pause}.resume`)}))`;
}

function define(parameters: Readonly<Record<string, string>>, type: string, code: string): ArmObject {
  return {
    parameters: Object.entries(parameters).map(([name, kind]) => ({ name, type: kind })),
    output: { type, value: new ArmExpression(code) },
  };
}

export const ownFunctions = {
  /** Whether `now` is before a time. */
  isBefore: define(
    { time: 'string', now: 'string' },
    'bool',
    `less(${seconds(now)}, ${seconds(given('time'))})`,
  ),
  /** The `resume` of the last pause whose `applyFrom` has passed, or else the start. */
  startInForce: define({ start: 'string', pauses: 'array', now: 'string' }, 'string', startInForce()),
  /** The first run from the start on that Automation takes as a start. The start must be a run. */
  nextRun: define({ start: 'string', rule: 'object', offsets: 'object', now: 'string' }, 'string', nextRun),
} as const;

export type OwnFunction = keyof typeof ownFunctions;

export function callOwn(name: OwnFunction, ...args: readonly Text[]): ArmExpression {
  return fn(`${ownNamespace}.${name}`, ...args);
}
