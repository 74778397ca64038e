import { describe, expect, it } from 'vitest';
import { deploymentOf } from '../../shared/export/deployment';
import { terraformOf } from '../../shared/export/terraform/calls';
import { services } from '../../shared/schedule/services';
import { filesOf, read } from '../support/core';
import { lacks } from '../support/needs';
import { automation, legacy, monthDays, monthWeekday, project, schedule, weekly } from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = "the Bricks' validation blocks against the table of services";
const target = { format: 'terraform', layout: 'embed' };
const makers = { 'update-manager': schedule, automation, 'automation-update': legacy };
const edges = ({ min, max }) => [
  [min - 1, false],
  [min, true],
  [max, true],
  [max + 1, false],
];

/** Each limit in the table, as a schedule with one value forced past the reader, and whether it is allowed. */
function* cases() {
  for (const [kind, { interval, hourlyInterval, maxOffsetDays, patching }] of Object.entries(services)) {
    const [base] = deploymentOf(read(project([makers[kind]()]))).schedules;
    const withTiming = (changes) => ({ ...base, timing: { ...base.timing, ...changes } });
    for (const [value, allowed] of edges(hourlyInterval).filter(([hours]) => hours > 0)) {
      yield [
        `${kind} ${value} hours`,
        withTiming({ recurrence: { kind: 'hourly', interval: value } }),
        allowed,
      ];
    }
    for (const [value, allowed] of edges(interval).slice(1)) {
      for (const recurrence of [
        { kind: 'daily', interval: value },
        weekly(value, 'Monday', 'Friday'),
        monthDays(value, 1, -1),
        monthWeekday(-1, 'Sunday', 0, value),
      ]) {
        yield [`${kind} ${recurrence.kind} ${value}`, withTiming({ recurrence }), allowed];
      }
    }
    for (const [days, allowed] of maxOffsetDays ? edges({ min: -maxOffsetDays, max: maxOffsetDays }) : []) {
      yield [`${kind} offset ${days}`, withTiming({ recurrence: monthWeekday(-1, 'Sunday', days) }), allowed];
    }
    if (!patching) continue;
    for (const [minutes, allowed] of edges(patching.durationMinutes))
      yield [`${kind} ${minutes} minutes`, withTiming({ durationMinutes: minutes }), allowed];
    for (const reboot of services['automation-update'].patching.reboots)
      yield [`${kind} ${reboot}`, { ...base, reboot }, patching.reboots.includes(reboot)];
    for (const [os, classifications] of Object.entries(patching.classifications)) {
      const withUpdates = (names) => ({
        ...base,
        updates: { [os]: { classifications: names, include: [], exclude: [] } },
      });
      yield [`${kind} all of ${os}`, withUpdates(classifications), true];
      for (const name of ['Other', 'Tools', 'Unclassified'])
        yield [`${kind} ${os} ${name}`, withUpdates([name]), classifications.includes(name)];
    }
  }
}

/** `validate` looks at no instance of a `for_each`, so the call is given its one schedule. */
function asPlainCall(code, index) {
  const [line, deployed] = / +for_each = (.*)\n/.exec(code);
  return code
    .replace(line, '')
    .replaceAll('each.value', `one(values(${deployed}))`)
    .replace(/patchwindow_(?!offsets)/g, `case_${index}_`);
}

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('refuse exactly what the table refuses', async () => {
    const file = project([schedule(), automation(), legacy()]);
    const deployment = deploymentOf(read(file));
    const all = [...cases()];
    const calls = all.map(([, each], index) => [
      `case-${index}.tf`,
      asPlainCall(terraformOf({ ...deployment, schedules: [each] }, target), index),
    ]);
    const folder = scratch(new Map([...filesOf(file, 'terraform', 'embed'), ...calls]));
    const { run, attempt } = await rigForTest();
    await run(folder, 'terraform', 'init');
    const { diagnostics } = JSON.parse((await attempt(folder, 'terraform', 'validate', '-json')).stdout);
    const refused = diagnostics.map(
      ({ range }) => all[/^case-(\d+)/.exec(range.filename)?.[1]]?.[0] ?? range.filename,
    );
    expect(new Set(refused)).toEqual(new Set(all.filter(([, , allowed]) => !allowed).map(([name]) => name)));
  });
});
