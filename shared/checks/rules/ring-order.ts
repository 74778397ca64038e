import type { Fix } from '../../diagnostics/finding';
import { within, type Origin } from '../../diagnostics/origin';
import { ringIndexOf, type Member } from '../../programme/programme';
import { cyclesBetween } from '../../programme/rings/cycles';
import { offsetsInOrder } from '../../programme/rings/later-offset';
import { ringBreaches, soakHoursOf, type Breach } from '../../programme/rings/order';
import { groupBy, unique } from '../../support/collections';
import { sameIgnoringCase } from '../../support/spelling';
import { counted, listInWords } from '../../support/words';
import { formatInZone } from '../../time/format';
import { describeMonths, type CheckRule } from '../rule';

type Breaches = readonly [Breach, ...Breach[]];

function describe(breaches: Breaches, soakHours: number): string {
  const [{ kind, place, ring, start, earlier }] = breaches;
  const rings = listInWords(unique(breaches.map(({ earlierRing }) => earlierRing)), 'or');
  const months = unique(breaches.map(({ cycle }) => cycle));
  const cycles = `the patch ${months.length > 1 ? 'cycles' : 'cycle'} of ${describeMonths(months)}`;
  const subject = place === null ? `Ring ${ring}` : `In ${place}, ring ${ring}`;
  if (!earlier)
    return `${subject} runs in ${cycles}, when every run of ring ${rings} is skipped or frozen. Add a run to that ring, or skip this run too.`;
  const how = kind === 'overtakes' ? 'before' : `less than ${counted(soakHours, 'hour')} after`;
  const example = `this schedule starts on ${formatInZone(start.at, start.zone)}, and ${earlier.member.schedule.name} on ${formatInZone(earlier.at, earlier.zone)}`;
  return `${subject} starts ${how} ring ${rings} in ${cycles}${months.length > 1 ? '. In the first of them,' : ':'} ${example}.`;
}

/** An earlier ring may start sooner than it seems to. */
function doubtAbout(breaches: Breaches, undated: readonly Member[]): string[] {
  const rings = unique(breaches.map(({ earlierRing }) => earlierRing));
  const names = undated
    .filter(({ schedule }) => rings.some((ring) => sameIgnoringCase(ring, schedule.ring ?? '')))
    .map(({ schedule }) => schedule.name);
  const [name] = names;
  const others = names.length > 1 ? ` and ${names.length - 1} more` : '';
  return name === undefined
    ? []
    : [`This check leaves out ${name}${others}, whose dates cannot be worked out.`];
}

function offsetFix(origin: Origin, offsetDays: number): Fix {
  const values = { week: 2, weekday: 'Tuesday', offsetDays };
  return {
    label: `Use Patch Tuesday + ${offsetDays}`,
    edits: Object.entries(values).map(([key, value]) => ({ origin: within(origin, key), value })),
  };
}

export const ringOrder: CheckRule = {
  code: 'ring-order',
  severity: 'warning',
  looksAhead: true,
  summary: 'A later ring starts before an earlier one, or sooner after it than the soak time.',
  *checkProgramme({ programme, now, horizon }) {
    const offenders = groupBy(ringBreaches(programme, now, horizon), ({ member }) => member);
    if (offenders.size === 0) return;
    const soakHours = soakHoursOf(programme);
    const cycles = cyclesBetween(programme, now, horizon);
    const undated = programme.members.filter(({ timing, schedule }) => !timing && !schedule.isDisabled);
    for (const [member, breaches] of offenders) {
      const { schedule } = member;
      const { origin } = schedule.recurrence;
      const sentences = Array.from(
        groupBy(breaches, ({ kind, place }) => `${kind} ${place}`).values(),
        (same) => describe(same, soakHours),
      );
      // Another day brings no skipped ring back.
      const isMovable = breaches.some(({ earlier }) => earlier);
      const offsets = isMovable
        ? offsetsInOrder(member, ringIndexOf(programme, schedule), cycles, soakHours, now)
        : [];
      yield {
        origin,
        schedule,
        message: [...sentences, ...doubtAbout(breaches, undated)].join(' '),
        fixes: offsets.map((offset) => offsetFix(origin, offset)),
      };
    }
  },
};
