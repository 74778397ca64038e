import { expect, it } from 'vitest';
import { patchwindow } from '../../support/cli';
import { maintenanceBlock } from '../../support/code';
import { readFiles } from '../../support/folders';
import { monthWeekday, project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

const freezes = (folder, ...args) => patchwindow(folder, ['freezes', '.', '--now=2027-01-01', ...args]);
const christmas = ['--add', 'Christmas', '--from', '24 Dec 2027', '--to', '2027-12-26'];

it('imports a freeze, lists its conflict and enforces it, and keeps comments', () => {
  const file = project([schedule({ recurrence: monthWeekday(2, 'Tuesday', 11) })]);
  const folder = scratch({
    'patchwindow.json': `// ours\n${JSON.stringify(file, null, 2)}`,
    'board.csv': 'Name,From,To\nChristmas,2027-12-24,2027-12-26',
  });
  const [listed] = JSON.parse(
    freezes(folder, '--import', 'board.csv', '--not-enforced', '--json').stdout,
  ).freezes;
  expect(listed).toMatchObject({
    state: 'drawn',
    conflicts: [{ schedule: 'prod', windows: [{ start: '2027-12-25T22:00:00+01:00' }] }],
  });
  expect(listed.conflicts[0].nearestRules).toHaveLength(3);
  expect(freezes(folder, '--enforce', 'christmas').stdout).toContain(
    '  Enforced once you apply.\n  For prod, apply between Sun 21 Nov 2027 01:55 CET and Sat 25 Dec 2027 21:00 CET. Not due yet.',
  );
  expect(readFiles(folder)['patchwindow.json']).toMatch(/^\/\/ ours\n[^]*"enforce": true/);
});

it('enforces a new yearly freeze as far as the checks look, and lists the applies of skips too', () => {
  const file = project([schedule({ recurrence: monthWeekday(2, 'Tuesday', 11), skipRuns: ['2027-01-23'] })]);
  const folder = scratch({ 'patchwindow.json': JSON.stringify(file) });
  const report = JSON.parse(freezes(folder, ...christmas, '--yearly', '--json').stdout);
  expect(JSON.parse(readFiles(folder)['patchwindow.json']).pausesUntil).toBe('2030-12-31');
  expect(report.freezes[0].state).toBe('enforced');
  expect(report.freezes[0].applies.map(({ applyBy }) => applyBy)).toEqual([
    '2027-12-25T21:00:00+01:00',
    '2028-12-23T21:00:00+01:00',
  ]);
  expect(report.skips).toEqual([
    { applyFrom: null, applyBy: '2027-01-23T21:00:00+01:00', period: 'open', schedules: ['prod'] },
  ]);
});

it('starts a project file beside code, and leaves a start alone until its pause is due', () => {
  const folder = scratch({ 'main.tf': maintenanceBlock() });
  expect(freezes(folder, ...christmas, '--enforce', 'Easter').status).toBe(2);
  expect(Object.keys(readFiles(folder))).toEqual(['main.tf']);
  const { stdout } = freezes(folder, ...christmas);
  for (const text of ['Created patchwindow.json.', 'Not due yet.', 'check --fix'])
    expect(stdout).toContain(text);
  expect(readFiles(folder)['main.tf']).toBe(maintenanceBlock());
});

it('moves every start that is due in one action, and names the one that it cannot', () => {
  const named = (name, window = {}) => maintenanceBlock(window, { name: `"${name}"` }, name);
  const ignoring = named('c').replace(/}\n$/, 'lifecycle { ignore_changes = [window] }\n}\n');
  const folder = scratch({
    'main.tf': named('a') + named('b', { recur_every: '"Week Monday"' }),
    'c.tf': ignoring,
  });
  const { stdout, status } = freezes(
    folder,
    '--add',
    'New year',
    '--from',
    '2027-01-01',
    '--to',
    '2027-01-06',
  );
  const files = readFiles(folder);
  expect(files['main.tf'].match(/2027-[^"]*/g)).toEqual(['2027-01-10 22:00', '2027-01-11 22:00']);
  expect([status, files['c.tf']]).toEqual([1, ignoring]);
  expect(stdout).toMatch(
    /Only partly enforced\. The pause of c cannot be carried out\..*\n  For a and b, apply between now and Sun 3 Jan 2027 21:00 UTC\. Due now\.\n\n/,
  );
});

it('fails the check long before a freeze that the code could not pause for', () => {
  const folder = scratch({
    'main.tf': maintenanceBlock().replace(/}\n$/, 'lifecycle { ignore_changes = [window] }\n}\n'),
  });
  freezes(folder, ...christmas);
  const { stdout, status } = patchwindow(folder, ['check', '.', '--now=2027-01-01']);
  expect(stdout).toMatch(
    /it will run on Sun 26 Dec 2027 22:00 UTC\. lifecycle\.ignore_changes covers its start/,
  );
  expect(status).toBe(1);
});
