import { readingsOf } from '../../code/code-schedule';
import { rootsShownInPart } from '../../code/code-schedules';
import { ringKeysOf } from '../../code/read/kept';
import { remove, setTo } from '../../diagnostics/finding';
import { inProject } from '../../diagnostics/origin';
import { ringIndexOf, type Member, type Programme } from '../../programme/programme';
import { addingRing, ringOriginOf } from '../../programme/rings/edit';
import { isSoakHours, soakHoursLimit } from '../../programme/rings/order';
import { withoutDateEnding } from '../../schedule/extra-runs';
import { operatingSystems } from '../../schedule/services';
import { groupBy } from '../../support/collections';
import { nearestSpelling, sameIgnoringCase } from '../../support/spelling';
import { counted, quoted } from '../../support/words';
import type { Report, CheckRule } from '../rule';

// Each guess reads every name.
const mostGuesses = 20;

const ringKey = ({ schedule }: Member): string => schedule.ring?.toLowerCase() ?? '';

function* unlistedRings(programme: Programme): Generator<Report> {
  const ringed = programme.members.filter((member) => ringKey(member).trim());
  // A ring that has a system to itself would be compared with nothing, wherever it stood.
  const shared = operatingSystems.filter(
    (os) =>
      groupBy(
        ringed.filter(({ systems }) => systems.includes(os)),
        ringKey,
      ).size > 1,
  );
  const unchecked = ringed.filter(
    ({ schedule, systems }) =>
      ringIndexOf(programme, schedule) < 0 && systems.some((os) => shared.includes(os)),
  );
  for (const members of groupBy(unchecked, ringKey).values()) {
    const [{ schedule }] = members;
    const ring = schedule.ring ?? '';
    const origin = ringOriginOf(programme, members[0]);
    const meant = nearestSpelling(ring, programme.rings);
    const edits = members.map((member) => ({ origin: ringOriginOf(programme, member), value: meant }));
    const isListed = programme.rings.some((listed) => sameIgnoringCase(listed, ring.trim()));
    yield {
      origin,
      schedule,
      message: `The ring ${quoted(ring)} is not in the project's list of rings, so the ring order is not checked for its ${counted(members.length, 'schedule')}. Add it to the list.`,
      fixes: [
        ...(meant === undefined ? [] : [{ label: `Use ${meant}`, edits }]),
        ...(isListed ? [] : [{ label: `Add ${ring} as the last ring`, edits: addingRing(programme, ring) }]),
      ],
    };
  }
}

function* straysInRingOf({ project, inCode, isPartial }: Programme): Generator<Report> {
  // The schedule may well be in code that was not read.
  if (isPartial || inCode.roots.length === 0 || inCode.wanted.length > 0) return;
  const ringOf = project?.file.ringOf ?? {};
  const names = new Set(
    inCode.schedules.flatMap(({ schedule: { name } }) => [name, withoutDateEnding(name)]),
  );
  const free = [...names].filter((name) => !Object.hasOwn(ringOf, name));
  const keys = new Set(
    inCode.schedules.flatMap(readingsOf).flatMap((code) => ringKeysOf(code, inCode.home ?? '.')),
  );
  const strays = Object.entries(ringOf).filter(([name]) => !keys.has(name));
  if (strays.length > 0 && rootsShownInPart(inCode).size > 0) return;
  for (const [index, [name, ring]] of strays.entries()) {
    const origin = inProject('ringOf', name);
    const removal = remove('Remove it', origin);
    const meant = index < mostGuesses ? nearestSpelling(name, free) : undefined;
    const edits =
      meant === undefined ? [] : [...removal.edits, { origin: inProject('ringOf', meant), value: ring }];
    yield {
      origin,
      message: `ringOf gives a ring to ${quoted(name)}, but no schedule in the code has that name.`,
      fixes: [...(edits.length > 0 ? [{ label: `Use it for ${meant}`, edits }] : []), removal],
    };
  }
}

function* senselessSoak({ project }: Programme): Generator<Report> {
  const hours = project?.file.soakHours ?? 0;
  if (isSoakHours(hours)) return;
  const origin = inProject('soakHours');
  yield {
    origin,
    message: `A soak time of ${hours} hours is not checked. Use 0 to ${soakHoursLimit - 1}, since a patch cycle can be as short as 28 days.`,
    fixes: [setTo('Use 0', origin, 0)],
  };
}

export const ringUnknown: CheckRule = {
  code: 'ring-unknown',
  severity: 'warning',
  summary:
    'A ring is not in the order of rings, a ring is given to a schedule that is not there, or the soak time makes no sense.',
  checkProgramme: ({ programme }) => [
    ...unlistedRings(programme),
    ...straysInRingOf(programme),
    ...senselessSoak(programme),
  ],
};
