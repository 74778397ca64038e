import { describe, expect, test } from 'vitest';
import { patchwindow } from '../../support/cli';
import { monthWeekday, project, schedule, vmId } from '../../support/projects';
import { scratch } from '../../support/scratch';

const machine = (name, patchMode = 'AutomaticByPlatform') => ({
  id: vmId(name),
  osType: 'Windows',
  patchMode,
  bypassSafetyChecks: true,
  tags: { ring: 'prod', name },
});
const taking = (tags) => [{ name: 'tagged', tags }];

function run(file, machines, command, ...flags) {
  const folder = scratch({
    'patchwindow.json': JSON.stringify({ ...file, inventory: 'machines.json' }),
    'machines.json': JSON.stringify(machines),
  });
  return patchwindow(folder, [command, '.', '--now', '2027-01-01', ...flags]);
}

describe('a quarter for the change board', () => {
  const prod = schedule({
    reboot: 'Never',
    windows: { classifications: ['Critical'], exclude: ['5034439'] },
    scopes: taking({ ring: ['prod'] }),
    skipRuns: ['2028-02-12', '2027-05-01'],
    extraRuns: ['2028-02-19T21:00'],
    movedRuns: { '2028-02-12': '2028-02-19T21:00' },
  });
  const freezes = [
    { name: 'Earlier', from: '2027-03-10', to: '2027-03-20', enforce: false },
    { name: 'Audit', from: '2028-03-15', to: '2028-03-20', enforce: false },
  ];
  const write = (format, to = '2028-04-01') =>
    run(
      project([prod], { freezes }),
      [machine('web'), machine('manual', 'AutomaticByOS')],
      'calendar',
      ...`--format ${format} --from 2028-01-01 --to ${to}`.split(' '),
    );

  test('has the windows of that quarter', () => {
    expect(write('ics').stdout.match(/(?<=DTSTART:)\d{8}T2\d/g)).toEqual([
      '20280115T21',
      '20280219T20',
      '20280318T21',
    ]);
    expect(write('csv').stdout).toContain(
      'Moved from Sat 12 Feb 2028 22:00 CET,Never,Windows: Critical,,Windows: KB5034439',
    );
  });

  test('leads with the windows and what they install, and keeps to its period', () => {
    const text = write('html')
      .stdout.replace(/<style>[^]*<\/style>|<[^>]*>/g, ' ')
      .replace(/\s+/g, ' ');
    expect(text).toMatch(
      /Sat 1 Jan 2028 to Fri 31 Mar 2028 .* 1 Machines patched .* January 2028 .* What each schedule installs .* Freezes/,
    );
    expect(text).toContain(
      'Windows: Critical Excludes Windows: KB5034439 Never 1 machine web Cannot be patched: manual',
    );
    expect(text).toContain('Sat 12 Feb 2028 22:00 CET Moved to Sat 19 Feb 2028 21:00 CET prod');
    expect(text).toContain('freeze-conflict');
    expect(text).not.toMatch(/Earlier|skip-unmatched|Skipped|Extra run/);
  });

  test('offers the catch-up of a gap that reaches into it as of today', () => {
    const december = [{ from: '2027-12-10', to: '2027-12-28' }];
    const file = project([schedule({ scopes: taking({ ring: ['prod'] }) })], { freezes: december });
    const { stdout } = run(file, [machine('web')], 'calendar', '--format', 'html', '--from', '2028-01-01');
    expect(stdout).toContain('The limit is 45 days. Add a catch-up run.');
  });

  test('cannot end before it begins', () => {
    expect(write('csv', '2027-12-01')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('later than --from'),
    });
  });
});

describe('machines that are patched twice', () => {
  const file = project([
    schedule({ scopes: taking({ ring: ['prod'] }) }),
    schedule({ name: 'same-night', start: '2027-01-01T23:00', scopes: taking({ name: ['clash'] }) }),
    schedule({
      name: 'later',
      recurrence: monthWeekday(2, 'Tuesday', 11),
      scopes: taking({ name: ['apart'] }),
    }),
  ]);
  const coverage = (...flags) =>
    run(
      file,
      ['once', 'apart', 'clash'].map((name) => machine(name)),
      'coverage',
      ...flags,
    ).stdout;

  test('are shown and counted', () => {
    const text = coverage();
    expect(text).toMatch(/once .* Covered .*\napart .* In 2 schedules .*\nclash .* Overlapping windows/);
    expect(text).toContain('In several schedules: 2. Overlapping windows: 1.');
  });

  test('can be listed alone', () => {
    expect(JSON.parse(coverage('--only', 'twice', '--json')).machines).toMatchObject([
      { name: 'apart', state: 'covered', patchedTwice: true, overlaps: [] },
      {
        name: 'clash',
        overlaps: [{ schedules: ['prod', 'same-night'], start: '2027-01-16T23:00:00+01:00' }],
      },
    ]);
  });
});

test('what is assumed about the subscription of a list is in the report, the findings and the JSON', () => {
  const file = project([schedule({ scopes: taking({ ring: ['prod'] }) })]);
  const rows = [{ name: 'a', subscription: 'Production', os: 'Linux', tags: { ring: 'prod' } }];
  const [assumption] = JSON.parse(run(file, rows, 'coverage', '--json').stdout).assumptions;
  expect(assumption).toContain('Production');
  expect(run(file, rows, 'check').stdout).toContain(assumption);
  expect(run(file, rows, 'calendar', '--format', 'html').stdout).toContain('Production');
});
