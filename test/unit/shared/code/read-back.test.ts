import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkCodeSchedules } from '../../../../shared/checks/check';
import { problemsOf } from '../../../../shared/code/code-schedules';
import { importProject } from '../../../../shared/migrate/import';
import { withoutDateEnding } from '../../../../shared/schedule/extra-runs';
import { comingPauses } from '../../../../shared/schedule/pauses';
import { runsBetween } from '../../../../shared/schedule/runs';
import { timingOf } from '../../../../shared/schedule/timing';
import { anyProject } from '../../../support/any-project';
import { codeIn } from '../../../support/code';
import { filesOf, findingsOf, read } from '../../../support/core';
import { covering } from '../../../support/coverage';
import { largeProject, yearEnd } from '../../../support/large-project';
import { machineRow } from '../../../support/machines';
import { instantIn } from '../../../support/oracle';
import { arcId, now, otherSubscription, subscription } from '../../../support/projects';

const dayMs = 86_400_000;
const targets = [
  ['terraform', 'root'],
  ['terraform', 'embed'],
  ['azapi', 'root'],
  ['azapi', 'embed'],
  ['arm', 'root'],
];
const exportable = anyProject.filter((file) =>
  findingsOf(file).every(({ severity }) => severity !== 'error'),
);

/** What `next` shows of each schedule. In code, an extra run is a schedule of its own. */
function preview(schedules, from) {
  const names = [...new Set<string>(schedules.map(({ name }) => withoutDateEnding(name)))].sort();
  return names.map((name) => {
    const timings = schedules.filter((each) => withoutDateEnding(each.name) === name).map(timingOf);
    const days = timings.some(({ recurrence, end }) => recurrence.kind === 'hourly' && end === null)
      ? 60
      : 800;
    const runs = timings.flatMap((timing) => [...runsBetween(timing, from, from + days * dayMs)]);
    const shown = ({ start, assumptions }) =>
      [start, ...assumptions.filter((each) => /^(may-not|moved|start|end)-/.test(each))].join(' ');
    return {
      name,
      runs: runs.sort((a, b) => a.start - b.start).map(shown),
      pauses: timings
        .flatMap((timing) => comingPauses(timing, from))
        .map(({ applyFrom, applyBy, resumes }) => [applyFrom, applyBy, resumes?.start]),
    };
  });
}

const rows = [
  machineRow('db-1', { tags: {} }),
  machineRow('tagged'),
  machineRow('edge-1', { id: arcId('edge-1'), tags: {} }),
  machineRow('spare', { tags: {} }),
  machineRow('far', {
    id: machineRow('far').id.replace(subscription, otherSubscription),
    tags: { ring: 'dev', team: 'erp' },
  }),
];

/** The machines of each schedule and of each of its extra runs, and the findings that take machines to see. */
function reached(setting) {
  const { programme, coverage, found } = covering({ ...setting, rows });
  const lines = programme.members.map((member) => {
    const names = coverage.machinesOf(member).map(({ name }) => name);
    return `${withoutDateEnding(member.schedule.name)}: ${names.sort().join()} ${coverage.reachOf(member).doubts.length}`;
  });
  const codes = ['patch-gap', 'machine-uncovered', 'machine-unknown'].filter(
    (code) => found(code).length > 0,
  );
  return { machines: [...new Set<string>(lines)].sort(), codes };
}

describe.each(targets)('an export as %s in the %s layout', (format, layout) => {
  it("reads back to the project's runs, pauses, machines and findings", () => {
    const seen = { pauses: 0, extras: 0 };
    fc.assert(
      fc.property(exportable, instantIn(2027, 2028), (file, from) => {
        const code = filesOf(file, format, layout);
        const inCode = codeIn(code);
        expect(problemsOf(inCode)).toEqual([]);
        const schedules = inCode.schedules.map(({ schedule }) => schedule);
        for (const at of [now, from]) {
          expect(preview(schedules, at)).toEqual(preview(read(file).schedules, at));
          const ofProject = new Set(['pause-short', ...findingsOf(file, at).map((finding) => finding.code)]);
          expect(checkCodeSchedules(inCode, at).filter((finding) => !ofProject.has(finding.code))).toEqual(
            [],
          );
        }
        // Only a root module says which subscription it is deployed to.
        const home = layout === 'root' && format !== 'arm' ? {} : { schedules: [] };
        const [readBack, planned] = [
          reached({ code, ...home }),
          reached({ schedules: file.schedules, settings: file }),
        ];
        expect(readBack.machines).toEqual(planned.machines);
        expect(planned.codes).toEqual(expect.arrayContaining(readBack.codes));
        seen.pauses += schedules.flatMap(({ skipRuns = [] }) => skipRuns).length;
        seen.extras += schedules.filter(({ dropsOut }) => dropsOut).length;
      }),
      { numRuns: 20, endOnFailure: true },
    );
    expect(Math.min(seen.pauses, seen.extras)).toBeGreaterThan(15);
  });
});

it.each(['terraform', 'arm'])('an import of a %s export keeps its pauses and extra runs', (format) => {
  fc.assert(
    fc.property(exportable, (file) => {
      const codes = codeIn(filesOf(file, format)).schedules;
      const imported = importProject('again', codes, { adopt: null }, now).file;
      const runsOf = (each) => preview(read(each).schedules, now).map(({ runs }) => runs);
      expect(runsOf(imported)).toEqual(runsOf(file));
    }),
    { numRuns: 20, endOnFailure: true },
  );
});

it('reads 18 schedules in six subscriptions, with a yearly freeze and an extra run each', () => {
  const large = largeProject();
  const schedules = large.schedules.map((entry, index) => ({
    ...entry,
    extraRuns: [`2027-06-${10 + index}T09:00`],
  }));
  const file = { ...large, ...yearEnd, schedules };
  const inCode = codeIn(filesOf(file));
  expect(problemsOf(inCode)).toEqual([]);
  expect(inCode.schedules.map(({ entry }) => entry.scopes.length)).toEqual(Array(36).fill(6));
  expect(
    preview(
      inCode.schedules.map(({ schedule }) => schedule),
      now,
    ),
  ).toEqual(preview(read(file).schedules, now));
});
