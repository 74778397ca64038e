import { worstFirst, type Finding } from '../diagnostics/finding';
import { coverageOf } from '../programme/coverage/coverage';
import { programmeOf, ringIndexOf, type Programme } from '../programme/programme';
import type { BuiltRings } from '../programme/rings/build';
import { readProject } from '../project/read/project';
import { knownValues } from '../schedule/field';
import type { Scope } from '../schedule/model';
import { nextRun } from '../schedule/runs';
import type { Instant } from '../time/calendar';
import { formatInZone } from '../time/format';
import { checkProgramme, checkProject } from './check';
import { ringOrder } from './rules/ring-order';

export interface PreviewRow {
  readonly name: string;
  readonly ringIndex: number;
  readonly day: string;
  readonly nextRun: string;
  readonly machines: string;
}

function describeScope({ osTypes, tags, locations }: Scope): string {
  const tagged = tags.map(({ name, values }) => `${name}=${values.join('|')}`);
  return [...osTypes, ...tagged, ...locations].join(', ');
}

/** The builder's schedules as they would run in the project, with what is wrong with them or with the order. */
export function previewOf(
  before: Programme,
  built: BuiltRings,
  now: Instant,
): { rows: PreviewRow[]; findings: Finding[] } {
  const project = readProject(built.file);
  const programme = programmeOf(before.name, project, before.inCode);
  const offsets = new Map(built.schedules.map(({ name, recurrence }) => [name, recurrence.offsetDays]));
  const isBuilt = (name = ''): boolean => offsets.has(name.toLowerCase());
  const rows = programme.members
    .filter(({ schedule }) => isBuilt(schedule.name))
    .map(({ schedule, timing }): PreviewRow => {
      const run = timing && nextRun(timing, now);
      return {
        name: schedule.name,
        ringIndex: ringIndexOf(programme, schedule),
        day: `Patch Tuesday + ${offsets.get(schedule.name.toLowerCase())}`,
        nextRun: run ? formatInZone(run.start, timing.zone) : 'None',
        machines: knownValues(schedule.scopes).map(describeScope).join('; '),
      };
    });
  const own = checkProject(project, now).filter(({ schedule }) => isBuilt(schedule));
  const order = checkProgramme(programme, coverageOf(programme, null), now, [ringOrder]);
  return { rows, findings: worstFirst([...order, ...own]) };
}
