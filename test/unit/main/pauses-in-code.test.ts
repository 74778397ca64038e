import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { readFiles } from '../../support/folders';
import { configuration, projectIn, withSettings } from '../../support/paused-code';
import { project, schedule, weekly } from '../../support/projects';
import { scratch } from '../../support/scratch';

const code = { 'envs/prod/main.tf': configuration() };
const movedTo = (day) => code['envs/prod/main.tf'].replace('2026-06-01', day);
const audit = { freezes: [{ name: 'Audit', from: '2027-01-01', to: '2027-01-10' }] };

function repository(files) {
  const folder = scratch(files);
  mkdirSync(join(folder, '.git'));
  const on = (day, ...args) => patchwindow(folder, [...args, `--now=2027-${day}T00:00:00Z`]);
  return { on, files: () => readFiles(folder) };
}

describe('a pause in code, on the command line', () => {
  it('starts a project file, and moves the start with it or not at all', () => {
    const { on, files } = repository(code);
    const skip = ['set', '.', 'prod', 'skipRuns+=2027-01-02'];
    expect(on('01-01', ...skip, '--dry-run').stdout).toContain('+++ patchwindow.json');
    expect(on('01-01', ...skip, 'extraRuns+=2027-01-05T10:00').status).toBe(1);
    expect(files()).toEqual(code);

    expect(on('01-01', ...skip)).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Changed 2 files.'),
    });
    expect(files()['envs/prod/main.tf']).toBe(movedTo('2027-01-09'));
    expect(projectIn(files()).schedulesInCode).toMatchObject([{ name: 'prod', root: 'envs/prod' }]);
    const [{ runs, pauses }] = JSON.parse(on('01-01', 'next', '.', '--json').stdout).schedules;
    expect([runs[0].start, pauses.length]).toEqual([expect.stringMatching(/^2027-01-09T22:00/), 1]);
  });

  it('fails the check when its time opens, until --fix moves the start', () => {
    const { on, files } = repository(withSettings(code, {}));
    // The project file lies above this source.
    const { stdout } = on('01-01', 'set', 'envs/prod', 'prod', 'skipRuns+=2027-01-16');
    expect(stdout).toContain('apply between Sun 10 Jan 2027 01:00 UTC and Sat 16 Jan 2027 21:00 UTC');
    expect(files()).toEqual({ ...code, 'patchwindow.json': expect.stringContaining('2027-01-16') });
    expect(on('01-09', 'check', '.', '--fix')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('nothing to fix'),
    });
    expect(on('01-11', 'check', '.')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('error  pause-due  prod'),
    });

    const fixed = on('01-11', 'check', '.', '--fix');
    expect(fixed.status).toBe(0);
    expect(fixed.stdout).toMatch(
      /\+ +start_date_time = "2027-01-23 22:00".*and Sat 16 Jan 2027 21:00 UTC.*No problems\./s,
    );
    expect(files()['envs/prod/main.tf']).toBe(movedTo('2027-01-23'));
  });

  it('fixes what it can, and reports the rest', () => {
    const ignored = configuration(
      {},
      { label: 'dev', more: '  lifecycle {\n    ignore_changes = [window]\n  }\n' },
    );
    const { on } = repository(withSettings({ ...code, 'envs/dev/main.tf': ignored }, audit));
    const { status, stdout } = on('01-01', 'check', '.', '--fix', '--json');
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      fixed: {
        files: ['patchwindow.json', 'envs/prod/main.tf'],
        moved: ['prod'],
        refused: [{ schedule: 'dev' }],
      },
      findings: [{ code: 'pause-due', schedule: 'dev' }],
    });
  });

  it('imports a frozen schedule with its freeze and the start from before', () => {
    const { on, files } = repository(withSettings(code, audit));
    on('01-01', 'check', '.', '--fix');
    on('01-01', 'import', '.', '--out', 'new.json');
    expect(JSON.parse(files()['new.json'])).toMatchObject({
      ...audit,
      schedules: [{ start: '2026-06-01T22:00' }],
    });
  });

  it.each([
    [
      'its start is ignored',
      configuration({}, { more: '  lifecycle {\n    ignore_changes = [window]\n  }\n' }),
    ],
    [
      'it has no other run',
      configuration({ start_date_time: '"2027-01-02 22:00"', expiration_date_time: '"2027-01-03 02:00"' }),
    ],
  ])('is left out of no list of runs when it cannot be carried out, as %s', (_, text) => {
    const { on } = repository({
      'old/main.tf': text,
      'new/main.tf': text,
      'new/patchwindow.json': withSettings({}, audit)['patchwindow.json'],
    });
    const [{ runs, pauses, errors }] = JSON.parse(on('01-01', 'next', 'new', '--json').stdout).schedules;
    expect([runs[0].start, pauses, errors.length]).toEqual(['2027-01-02T22:00:00+00:00', undefined, 1]);
    expect(on('01-01', 'calendar', 'new', '--format=ics').stdout).toContain('DTSTART:20270102T220000Z');
    expect(on('01-01', 'calendar', 'new', '--format=html').stdout).not.toContain('Frozen: Audit');
    const { stdout } = on('01-01', 'diff', 'old', 'new');
    expect(stdout).toContain('The pause for the freeze "Audit" cannot be carried out.');
    expect(stdout).not.toMatch(/vanish|apply between/);
  });
});

it.each(['terraform', 'arm'])('moves no start in a stale %s export, and says to export again', (format) => {
  const file = project([schedule({ start: '2026-06-06T22:00', recurrence: weekly(1, 'Saturday') })]);
  const { on, files } = repository({ 'patchwindow.json': JSON.stringify(file) });
  const exporting = ['export', '.', `--format=${format}`];
  expect(on('01-01', ...exporting).status).toBe(0);
  on('01-01', 'freezes', '.', '--add=Audit', '--from=2027-01-02');
  const stale = files();
  expect(on('01-01', 'check', format, '--fix')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Make the change in its project, and export again.'),
  });
  expect(on('01-01', 'set', format, file.schedules[0].name, 'skipRuns+=2027-01-16').status).toBe(1);
  expect(files()).toEqual(stale);

  on('01-01', ...exporting);
  expect(on('01-01', 'check', format).status).toBe(0);
  expect(on('01-01', 'freezes', format).stdout).toContain('This is true only once the pause of');
});
