import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { deploymentOf } from '../../shared/export/deployment';
import { builtInBrick } from '../../shared/export/terraform/brick';
import { ruleInput } from '../../shared/export/terraform/inputs';
import { attributes, block, ref } from '../../shared/syntax/hcl/nodes';
import { indexed, printHcl } from '../../shared/syntax/hcl/print';
import { filesOf, read } from '../support/core';
import { lacks } from '../support/needs';
import { anySchedule, expectedStart, instantIn } from '../support/oracle';
import { automation, monthDays, monthWeekday, project } from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const minuteMs = 60_000;
const suite = 'the start Brick at chosen clocks';

/** Runs the Brick with its two clock functions replaced by inputs, and gives each case's next run. */
async function nextRuns(cases) {
  const file = project(
    cases.map(({ entry }, index) => automation({ ...entry, name: `s${String(index).padStart(3, '0')}` })),
  );
  const brick = [...builtInBrick('azurerm', 'start').files].map(([name, text]) => [
    `start/${name}`,
    text.replace('plantimestamp()', 'var.planned').replace('timestamp()', 'var.applied'),
  ]);
  const calls = deploymentOf(read(file)).schedules.map((schedule, index) => {
    const { planned, applied = planned } = cases[index];
    const clocks = { planned: new Date(planned).toISOString(), applied: new Date(applied).toISOString() };
    const rule = ruleInput(schedule);
    const offsets = indexed(ref('local.offsets'), rule.time_zone);
    return block(
      'module',
      [schedule.name],
      attributes({ source: './start', ...clocks, start_rule: rule, start_offsets: offsets }),
    );
  });
  const value = calls.map(({ labels }) => ref(`module.${labels[0]}.timing.next_run`));
  const folder = scratch({
    ...Object.fromEntries(brick),
    'start/clocks.tf': 'variable "planned" {}\nvariable "applied" {}\n',
    'zones.tf': filesOf(file).get('zones.tf'),
    'main.tf': printHcl([...calls, block('output', ['runs'], attributes({ value }))]),
  });
  const { run } = await rigForTest();
  await run(folder, 'terraform', 'init');
  await run(folder, 'terraform', 'apply', '-auto-approve');
  return JSON.parse(await run(folder, 'terraform', 'output', '-json', 'runs'));
}

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('agrees with an independent recurrence library', async () => {
    const cases = fc
      .sample(
        fc.noBias(fc.record({ entry: anySchedule({ offsets: false }), planned: instantIn(2026, 2034) })),
        40,
      )
      .map((each) => ({ ...each, expected: expectedStart(each.entry, each.planned + 15 * minuteMs) }));
    expect(await nextRuns(cases)).toEqual(cases.map(({ expected }) => expected));
  });

  it('handles the known traps', async () => {
    const daily = { kind: 'daily', interval: 1 };
    const rows = [
      [
        'passes over a skipped time',
        { start: '2015-01-01T02:30', recurrence: daily },
        '2027-03-27T12:00Z',
        '2027-03-29T02:30:00+02:00',
      ],
      [
        'takes the first of a repeated time',
        { start: '2015-01-01T02:30', recurrence: daily },
        '2027-10-30T12:00Z',
        '2027-10-31T02:30:00+02:00',
      ],
      [
        'keeps a first run that was skipped at its own time',
        { start: '2027-03-28T02:30', recurrence: daily },
        '2027-01-01T00:00Z',
        '2027-03-29T02:30:00+02:00',
      ],
      [
        'leaves a margin',
        { start: '2015-01-01T13:10', recurrence: daily },
        '2027-01-05T12:00Z',
        '2027-01-06T13:10:00+01:00',
      ],
      [
        'is ahead of UTC',
        { start: '2015-01-01T00:00', timeZone: 'Pacific/Auckland', recurrence: daily },
        '2027-01-05T10:55Z',
        '2027-01-07T00:00:00+13:00',
      ],
      [
        'finds 29 February',
        { start: '2016-02-29T22:00', recurrence: monthDays(12, 29) },
        '2028-03-01T00:00Z',
        '2032-02-29T22:00:00+01:00',
      ],
      [
        "finds February's fifth Monday",
        { start: '2016-02-01T22:00', recurrence: monthWeekday(5, 'Monday', 0, 12) },
        '2027-01-01T00:00Z',
        '2044-02-29T22:00:00+01:00',
      ],
      [
        'has no run inside the table',
        { start: '2016-02-01T22:00', recurrence: monthWeekday(5, 'Monday', 0, 12) },
        '2045-01-01T00:00Z',
        '1970-01-01T00:00:00Z',
      ],
      [
        'has ended',
        { start: '2015-01-01T22:00', end: '2027-01-05T22:00', recurrence: daily },
        '2027-01-05T00:00Z',
        '1970-01-01T00:00:00Z',
      ],
      [
        'ran once',
        { start: '2026-06-01T22:00', recurrence: { kind: 'once' } },
        '2027-01-05T00:00Z',
        '1970-01-01T00:00:00Z',
      ],
      [
        'applies a plan that waited 20 days',
        { start: '2015-01-01T00:30', recurrence: { kind: 'hourly', interval: 1 } },
        '2027-03-20T00:00Z',
        '2027-04-09T02:30:00+02:00',
        '2027-04-09T00:00Z',
      ],
    ];
    const found = await nextRuns(
      rows.map(([, entry, planned, , applied = planned]) => ({
        entry,
        planned: Date.parse(planned),
        applied: Date.parse(applied),
      })),
    );
    expect(rows.map(([name], index) => [name, found[index]])).toEqual(
      rows.map(([name, , , expected]) => [name, expected]),
    );
  });
});
