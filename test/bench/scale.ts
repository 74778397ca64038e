import { deepStrictEqual, ok } from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, removeFolder } from '../support/folders';
import { estateOf, machinesOf, now, projectOf } from './estates';
import { byTurns, growthLines, runWithPeak, type Line } from './measure';

const small = { schedules: 250, machines: 3000 };
const large = { schedules: 2500, machines: 30_000 };
const grown = {
  '250 to 2,500 schedules': { ...small, schedules: large.schedules },
  '3,000 to 30,000 machines': { ...small, machines: large.machines },
  'both together': large,
};
/** A year of the large estate is past the limit of a calendar. */
const quarter = ['--to', '2027-04-05'];

/** The ring `test` starts a quarter of an hour later. */
function changed(scheduleCount) {
  const project = projectOf(scheduleCount);
  for (const schedule of project.schedules.filter(({ ring }) => ring === 'test'))
    schedule.start = schedule.start.replace(/:00$/, ':15').replace(/:30$/, ':45');
  return JSON.stringify(project, null, 2);
}

const plantedIn = ({ schedules, machines }, code) =>
  machinesOf(machines, schedules).flatMap(({ name, fault }) => (fault === code ? name : []));
const namesIn = ({ schedules }) => projectOf(schedules).schedules.map(({ name }) => name);

/** Each command's arguments, and a test that it has done the whole job. */
const commands = {
  check: {
    args: ['.', '--json'],
    verify: (text, size) => {
      const { findings } = JSON.parse(text);
      for (const code of ['machine-uncovered', 'machine-patch-mode'])
        deepStrictEqual(
          findings.flatMap((finding) => (finding.code === code ? finding.machine : [])),
          plantedIn(size, code),
        );
    },
  },
  coverage: {
    args: ['.', '--json'],
    verify: (text, size) => {
      const uncovered = JSON.parse(text).machines.filter(({ state }) => state === 'uncovered');
      deepStrictEqual(
        new Set(uncovered.map(({ name }) => name)),
        new Set(plantedIn(size, 'machine-uncovered')),
      );
    },
  },
  calendar: {
    args: ['.', '--format', 'html', ...quarter],
    verify: requireNames,
  },
  diff: {
    args: ['.', 'changed/patchwindow.json', '--json'],
    verify: (text, size) => {
      const moved = new Set(JSON.parse(text).moved.map(({ schedule }) => schedule));
      deepStrictEqual(moved, new Set(namesIn(size).filter((name) => name.includes('-test-'))));
    },
  },
  // Last, so that the others do not read what it writes.
  export: {
    args: ['.', '--json'],
    verify: (_, size, folder) =>
      requireNames(readFileSync(join(folder, 'terraform/schedules.tf'), 'utf8'), size),
  },
};

function requireNames(text, size) {
  const found = new Set(text.match(/site\d+-(?:\w+-(?:windows|linux)|\w+)/g));
  for (const name of namesIn(size)) ok(found.has(name), `${name} is missing.`);
}

export default async function scale(): Promise<Line[]> {
  const estates = Object.entries({ small, ...grown }).map(([name, size]) => ({
    name,
    size,
    folder: makeFolder({
      ...estateOf(size.schedules, size.machines),
      'changed/patchwindow.json': changed(size.schedules),
    }),
  }));
  const lines = [];
  try {
    for (const [command, { args, verify }] of Object.entries(commands)) {
      // To save time, the other commands get one round, and only the growth that holds the other two.
      const [rounds, used] = command === 'check' ? [3, estates] : [1, [estates[0], estates.at(-1)]];
      const sides = await byTurns(
        rounds,
        ...used.map(
          ({ folder }) =>
            () =>
              runWithPeak(folder, command, ...args, '--now', now),
        ),
      );
      for (const [index, { name, size, folder }] of used.entries()) {
        verify(sides[index].results[0].stdout, size, folder);
        if (index > 0) lines.push(...growthLines(`${command}, ${name}`, sides[0], sides[index]));
      }
    }
    return lines;
  } finally {
    for (const { folder } of estates) removeFolder(folder);
  }
}
