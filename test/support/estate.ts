import { patchwindow } from './cli';
import { readFiles } from './folders';
import { scratch } from './scratch';

/** The built command line on a temporary folder with these files, at the start of 2027. */
export function inFolder(files) {
  const folder = scratch(files);
  const run = (...args) => patchwindow(folder, [...args, '--now=2027-01-01T00:00Z']);
  const json = (...args) => JSON.parse(run(...args, '--json').stdout);
  const firstRuns = (source = '.', ...flags) =>
    Object.fromEntries(
      json('next', source, '--count=1', ...flags).schedules.map(({ name, runs }) => [name, runs[0]?.start]),
    );
  const states = (...flags) =>
    Object.fromEntries(json('coverage', '.', ...flags).machines.map(({ name, state }) => [name, state]));
  return { folder, run, json, firstRuns, states };
}

export const readingCase = (name) => inFolder(readFiles(`test/fixtures/reading/${name}`));
