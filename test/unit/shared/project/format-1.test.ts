import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { crashDraft } from '../../../../shared/api/crash-drafts';
import { parseProject } from '../../../../shared/project/parse';
import { readProject } from '../../../../shared/project/read/project';
import { writeProject } from '../../../../shared/project/write';
import { runsBetween } from '../../../../shared/schedule/runs';
import { timingOf } from '../../../../shared/schedule/timing';
import { isoWallTime } from '../../../../shared/time/format';
import { now } from '../../../support/projects';

const fixture = (path) => readFileSync(`test/fixtures/${path}`, 'utf8');
const text = fixture('format-1/freezes.json');

it.each(['format-1/freezes.json', 'format-2/freezes.json'])(
  '%s has the runs that it was written for',
  (path) => {
    const [prod] = readProject(parseProject(fixture(path)).file).schedules;
    const days = [...runsBetween(timingOf(prod), now, Date.parse('2030-01-01'))].map(({ nominal }) =>
      isoWallTime(nominal).slice(0, 10),
    );
    // The audit is not enforced, the May run is moved, and the year end is enforced twice.
    expect(days.filter((day) => /^2027-0[35]|-12-/.test(day))).toEqual([
      '2027-03-20',
      '2027-05-29',
      '2029-12-22',
    ]);
  },
);

it('leaves a format 1 file as it is until something changes', () => {
  expect(writeProject(parseProject(text).file, text)).toBe(text);
});

it('saves a change in format 2, with every comment and unknown key', () => {
  const changed = { ...parseProject(text).file, name: 'renamed' };
  expect(writeProject(changed, text)).toBe(
    fixture('format-2/freezes.json').replace('"freezes",', '"renamed",'),
  );
});

it('keeps the comment of splitUntil when that is what changes', () => {
  const changed = { ...parseProject(text).file, pausesUntil: '2031-12-31' };
  expect(writeProject(changed, text)).toContain(
    '// Renew with the contract.\n  "pausesUntil": "2031-12-31",',
  );
});

it('finds pausesUntil on the line of splitUntil', () => {
  expect(parseProject(text).source.positionOf(['pausesUntil']).line).toBe(11);
});

it('opens a crash draft that holds a format 1 project', () => {
  const { project } = crashDraft.parse(JSON.parse(fixture('format-1/draft.json')));
  expect(parseProject(project.json).file).toMatchObject({
    formatVersion: 2,
    freezes: [{ name: 'Audit', enforce: false }],
    pausesUntil: '2028-12-31',
  });
});
