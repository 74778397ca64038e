import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rules } from '../../../../shared/checks/all-rules';
import { exportProject } from '../../../../shared/export/export';
import { applyEdits } from '../../../../shared/project/edit';
import { formatPath } from '../../../../shared/support/json';
import { findingsOf, read, startsOf } from '../../../support/core';
import {
  arcId,
  automation,
  azure,
  legacy,
  monthDays,
  monthWeekday,
  now,
  project,
  schedule,
  vmId,
  weekly,
} from '../../../support/projects';

const daily = { kind: 'daily', interval: 1 };
const one = (changes) => project([schedule(changes)]);
const frozen = (changes, settings = {}) =>
  project([schedule()], {
    freezes: [{ from: '2027-12-18', to: '2028-01-04', enforce: true, ...changes }],
    ...settings,
  });
const everyOtherDay = (length) =>
  Array.from({ length }, (_, index) => new Date(Date.UTC(2027, 1, 2 * index + 1)).toISOString().slice(0, 10));
const withExtraRun = { extraRuns: ['2027-03-20T22:00'], scopes: [{ name: 's', osTypes: ['Windows'] }] };
const codesOf = (file) => findingsOf(file).map(({ code }) => code);
const manyTags = Object.fromEntries(Array.from({ length: 48 }, (_, index) => [`t${index}`, '']));

// The code, a project with that fault, the field that it shows at, and its first fix if it has one.
const faults = [
  ['pause-invalid', one({ skipRuns: ['20/03/27x'] }), 'skipRuns[0]'],
  [
    'pause-invalid',
    one({ ...withExtraRun, extraRuns: ['2027-03-27'] }),
    'extraRuns[0]',
    'Use 2027-03-27 00:00',
  ],
  ['pause-invalid', frozen({ to: '2027-01-04' }), 'freezes[0].to', 'Use 2028-01-04'],
  ['pause-invalid', frozen({}, { pausesUntil: '2130-01-01' }), 'pausesUntil'],
  ['pause-invalid', one({ applyHours: 0.5 }), 'applyHours', 'Use 24'],
  ['pause-invalid', one({ recurrence: { kind: 'once' }, skipRuns: ['2027-01-01'] }), 'start'],
  ['pause-invalid', one({ end: '2027-02-01T00:00', skipRuns: ['2027-01-16'] }), 'start'],
  [
    'pause-invalid',
    project([schedule({ recurrence: daily, end: '2027-03-01T00:00' })], {
      freezes: [{ from: '2027-03-01', to: '2027-03-09' }],
    }),
    'end',
    'End it on 2027-02-28 21:00',
  ],
  [
    'pause-invalid',
    project([automation({ recurrence: { kind: 'hourly', interval: 1 }, skipRuns: ['2027-02-28'] })]),
    'applyHours',
    'Allow a day to apply',
  ],
  ['pause-invalid', one({ extraRuns: ['2027-03-20T22:00'] }), 'extraRuns', 'Remove the extra runs'],
  ['pause-invalid', one({ ...withExtraRun, name: 'n'.repeat(101) }), 'name'],
  ['pause-invalid', project([schedule(withExtraRun), schedule({ name: 'Prod-on-2027-03-20-2200' })]), 'name'],
  [
    'pause-invalid',
    project([
      schedule(withExtraRun),
      schedule({
        name: 'b',
        scopes: [{ assignmentName: 'prod-on-2027-03-20-2200-s', osTypes: ['Windows'] }],
      }),
    ]),
    'name',
  ],
  ['pause-invalid', one({ recurrence: daily, skipRuns: everyOtherDay(1001) }), 'skipRuns'],
  ['pause-due', one({ skipRuns: ['2027-01-16'] }), 'start'],
  ['pause-short', one({ recurrence: daily, skipRuns: ['2027-02-28'] }), 'applyHours', 'Allow a day to apply'],
  ['pauses-end', frozen({ yearly: true }), 'pausesUntil', 'Enforce until 2030-12-31'],
  [
    'pauses-end',
    frozen({ yearly: true }, { pausesUntil: '2027-06-30' }),
    'pausesUntil',
    'Enforce until 2030-12-31',
  ],
  ['skip-unmatched', one({ skipRuns: ['2027-03-20'] }), 'skipRuns[0]', 'Skip 2027-03-13 instead'],
  ['skip-unmatched', one({ skipRuns: ['2027-03-13T21:00'] }), 'skipRuns[0]', 'Skip 2027-03-13 instead'],
  ['skip-unmatched', one({ ...withExtraRun, skipRuns: ['2027-03-20'] }), 'skipRuns[0]', 'Remove the skip'],
  [
    'expired',
    one({ start: '2026-01-01T22:00', end: '2026-12-31T00:00', skipRuns: ['2026-11-14'] }),
    'end',
    'Remove the schedule',
  ],
  ['clock-change', one({ ...withExtraRun, extraRuns: ['2027-03-28T02:30'] }), 'extraRuns[0]'],
  [
    'setting-invalid',
    project([automation({ start: '2050-01-01T22:00', extraRuns: ['2051-01-01T12:00'] })]),
    'start',
    'Extend it to 2099',
  ],
  [
    'extra-run-misplaced',
    one({ ...withExtraRun, extraRuns: ['2027-03-13T22:00'] }),
    'extraRuns[0]',
    'Remove the extra run',
  ],
  [
    'update-conflict',
    one({ windows: { include: ['1'], exclude: ['KB1'] } }),
    'windows.include[0]',
    'Keep it excluded',
  ],
  ['window-overlap', project([automation({ recurrence: daily, durationMinutes: 1500 })]), 'durationMinutes'],
  [
    'recurrence-invalid',
    one({ recurrence: { kind: 'hourly', interval: 5 } }),
    'recurrence.interval',
    'Use 6',
  ],
  [
    'recurrence-invalid',
    one({ recurrence: { kind: 'daily', interval: 36 } }),
    'recurrence.interval',
    'Use 35',
  ],
  ['recurrence-invalid', one({ recurrence: { kind: 'daily', interval: 0 } }), 'recurrence.interval', 'Use 1'],
  ['recurrence-invalid', one({ recurrence: { kind: 'dayly' } }), 'recurrence.kind', 'Use daily'],
  ['recurrence-invalid', one({ recurrence: weekly(1) }), 'recurrence.weekdays'],
  ['recurrence-invalid', one({ recurrence: weekly(1, 'Fryday') }), 'recurrence.weekdays[0]', 'Use Friday'],
  ['recurrence-invalid', one({ recurrence: monthDays(1, 20, 32) }), 'recurrence.days', 'Remove it'],
  [
    'recurrence-invalid',
    one({ recurrence: monthWeekday(5, 'Friday') }),
    'recurrence.week',
    'Use the last Friday',
  ],
  [
    'recurrence-invalid',
    one({ recurrence: monthWeekday(2, 'Tuesday', 21) }),
    'recurrence.offsetDays',
    'Use an offset of 20',
  ],
  [
    'recurrence-invalid',
    one({ recurrence: monthWeekday(-1, 'Sunday', -7) }),
    'recurrence.offsetDays',
    'Use an offset of -6',
  ],
  [
    'recurrence-invalid',
    project([automation({ recurrence: monthWeekday(2, 'Tuesday', 4) })]),
    'recurrence.offsetDays',
    'Use an offset of 7',
  ],
  ['recurrence-invalid', one({ start: '2027-02-01T22:00', recurrence: monthDays(12, 30) }), 'recurrence'],
  ['duration-out-of-range', one({ durationMinutes: 89 }), 'durationMinutes', 'Use 1 h 30 min'],
  ['duration-out-of-range', one({ durationMinutes: 236 }), 'durationMinutes', 'Use 3 h 55 min'],
  ['duration-out-of-range', one({ durationMinutes: 120.4 }), 'durationMinutes', 'Use 2 h'],
  ['duration-out-of-range', project([legacy({ durationMinutes: 361 })]), 'durationMinutes', 'Use 6 h'],
  ['duration-undocumented', one({ durationMinutes: 240 }), 'durationMinutes', 'Use 3 h 55 min'],
  ['time-zone-unknown', one({ timeZone: 'EST' }), 'timeZone', 'Use America/New_York'],
  ['time-zone-unknown', one({ timeZone: 'Mars/Olympus' }), 'timeZone'],
  ['time-zone-diverges', one({ timeZone: 'Antarctica/Troll' }), 'timeZone', 'Use Europe/Budapest'],
  ['date-invalid', one({ start: '2027-02-01T03:00:00Z' }), 'start', 'Use 2027-02-01 04:00'],
  ['date-invalid', one({ start: '2027-02-01T03:00-0530' }), 'start', 'Use 2027-02-01 09:30'],
  ['time-zone-unknown', one({ timeZone: 'UTC+1' }), 'timeZone'],
  ['date-invalid', one({ start: '1969-12-31T22:00' }), 'start'],
  ['date-invalid', one({ end: 'never' }), 'end'],
  ['date-invalid', one({ end: '2027-01-16T22:00' }), 'end', 'Remove the end'],
  [
    'classification-invalid',
    one({ linux: { classifications: ['Security', 'Tools'] } }),
    'linux.classifications[1]',
    'Remove it',
  ],
  [
    'classification-invalid',
    one({ windows: { classifications: ['Securty'] } }),
    'windows.classifications[0]',
    'Use Security',
  ],
  [
    'classification-invalid',
    one({ windows: { classifications: [] } }),
    'windows.classifications',
    'Use Critical and Security',
  ],
  ['classification-invalid', project([legacy({ windows: {}, linux: {} })]), 'linux', 'Keep Windows'],
  ['patch-mode-missing', one({ patchMode: null }), 'patchMode', 'Set it to User'],
  ['reboot-invalid', one({ reboot: 'RebootOnly' }), 'reboot', 'Reboot if required'],
  ['expired', one({ start: '2025-01-01T22:00', end: '2026-12-31T22:00' }), 'end', 'Remove the schedule'],
  [
    'expired',
    one({ start: '2026-01-01T22:00', recurrence: { kind: 'once' } }),
    'start',
    'Remove the schedule',
  ],
  ['tag-key-case', one({ tags: { Owner: 'Ops' } }), 'tags.Owner', 'Rename to owner'],
  [
    'tag-key-case',
    project([schedule()], { azure: { tags: { CostCenter: '42' } } }),
    'azure.tags.CostCenter',
    'Rename to costcenter',
  ],
  ['tag-invalid', one({ tags: { 'a/b': 'x' } }), 'tags.a/b', 'Remove the tag'],
  ['tag-invalid', one({ tags: manyTags }), 'tags'],
  ['scope-invalid', one({ scopes: [{ name: 's', osTypes: [], tags: {} }] }), 'scopes[0]', 'Remove the scope'],
  [
    'scope-invalid',
    one({ scopes: [{ name: 's', tags: { ring: 'prod' } }] }),
    'scopes[0].tags.ring',
    'Make it a list',
  ],
  [
    'scope-invalid',
    one({ scopes: [{ name: 's', subscriptions: ['Production'], osTypes: ['Windows'] }] }),
    'scopes[0].subscriptions[0]',
  ],
  [
    'scope-invalid',
    one({
      scopes: [
        { name: 's', osTypes: ['Windows'] },
        { name: 'S', osTypes: ['Linux'] },
      ],
    }),
    'scopes[1].name',
  ],
  [
    'scope-invalid',
    one({ scopes: [{ tags: { env: ['prod', ''] } }] }),
    'scopes[0].tags.env',
    'Remove the empty value',
  ],
  [
    'scope-invalid',
    one({ scopes: [{ resourceGroups: [' '], osTypes: ['Windows'] }] }),
    'scopes[0].resourceGroups',
    'Remove the filter',
  ],
  ['scope-unpatched', one({ windows: {}, scopes: [{ osTypes: ['Linux'] }] }), 'scopes[0].osTypes'],
  ['horizon-near', project([automation()], { horizonYear: 2028 }), 'horizonYear', 'Extend it to 2047'],
  ['key-misspelt', one({ exclude: ['123'] }), 'exclude'],
  ['machine-invalid', one({ machines: ['db-1'] }), 'machines[0]', 'Remove the machine'],
  ['machine-invalid', one({ machines: [vmId('a'), vmId('A')] }), 'machines[1]', 'Remove this one'],
  [
    'machine-invalid',
    project([schedule({ machines: [{ expression: 'module.vm.id' }] })], { export: { layout: 'embed' } }),
    'machines[0].key',
    'Use module_vm',
  ],
  [
    'machine-invalid',
    one({ machines: [{ key: 'k', expression: 'a.b\n}\nresource "x" "y" {' }] }),
    'machines[0].expression',
  ],
  ['machine-invalid', project([legacy({ machines: [arcId('a')] })]), 'machines[0]', 'Remove the machine'],
  ['runbook-invalid', project([automation({ runbook: { name: 'Start VMs' } })]), 'runbook.name'],
  [
    'runbook-invalid',
    project([automation({ runbook: { name: 'Go', parameters: { a: '1', A: '2' } } })]),
    'runbook.parameters',
  ],
  ['name-invalid', one({ name: 'a/b' }), 'name', 'Use a-b'],
  ['name-invalid', project([automation({ name: 'v1.2' })]), 'name', 'Use v1-2'],
  ['name-invalid', one({ name: 'n'.repeat(120) }), 'name'],
  [
    'region-unknown',
    one({ scopes: [{ name: 's', locations: ['westeurop'] }] }),
    'scopes[0].locations',
    'Use westeurope',
  ],
  [
    'tag-mistyped',
    one({ scopes: [{ name: 's', tags: { env: ['a, b'] } }] }),
    'scopes[0].tags.env',
    'Match "a" or "b"',
  ],
  [
    'setting-invalid',
    project([], { azure: { ...azure, subscriptionId: 'Production' } }),
    'azure.subscriptionId',
  ],
  ['setting-invalid', project([automation({ start: '2055-01-01T22:00' })]), 'start', 'Extend it to 2099'],
  [
    'before-patch-tuesday',
    one({ recurrence: monthWeekday(2, 'Saturday') }),
    'recurrence',
    'Use Patch Tuesday + 4',
  ],
  ['before-patch-tuesday', one({ recurrence: monthDays(1, 10) }), 'recurrence', 'Use the 15th'],
  [
    'before-patch-tuesday',
    project([legacy({ recurrence: monthWeekday(2, 'Saturday') })]),
    'recurrence',
    'Use the third Saturday',
  ],
  ['clock-change', one({ start: '2027-01-01T02:30', recurrence: daily }), 'start', 'Start at 03:00'],
  [
    'clock-change',
    one({ start: '2027-01-01T01:30', timeZone: 'America/New_York', recurrence: weekly(1, 'Sunday') }),
    'start',
    'Start at 03:00',
  ],
  ['short-month', one({ recurrence: monthDays(1, 20, 30) }), 'recurrence.days', 'Use the last day'],
  [
    'short-month',
    project([automation({ recurrence: monthWeekday(5, 'Monday') })]),
    'recurrence.week',
    'Use the last Monday',
  ],
  [
    'service-retired',
    project([legacy({ durationMinutes: 300 })]),
    'kind',
    'Migrate to Update Manager, with a window of 3 h 55 min',
  ],
  ['kb-number-invalid', one({ windows: { exclude: ['kernel*'] } }), 'windows.exclude[0]', 'Remove it'],
  [
    'key-misspelt',
    one({ recurrence: { ...monthWeekday(2, 'Tuesday'), offsetDays: undefined, offset: 4 } }),
    'recurrence.offset',
  ],
  [
    'setting-unused',
    one({ recurrence: { ...weekly(1, 'Friday'), offsetDays: 2 } }),
    'recurrence.offsetDays',
    'Remove it',
  ],
  [
    'start-skipped',
    one({ recurrence: daily, start: '2026-03-29T02:30', end: '2027-02-01T00:00' }),
    'start',
    'Start on Mon 30 Mar 2026 02:30, without the first run',
  ],
  [
    'export-root-invalid',
    project([schedule({ ring: 'prod' })], { export: { roots: [{ folder: 'envs/prod' }] } }),
    'ring',
    'Export the ring prod to envs/prod',
  ],
  ['export-root-invalid', project([schedule()], { export: { out: '../infra' } }), 'export.out'],
  ['adopt-invalid', one({ adopt: { by: 'moved', from: 'a b' } }), 'adopt.from'],
  [
    'group-needs-terraform',
    project([schedule({ azure: { resourceGroup: 'rg-own' } })], { export: { format: 'arm' } }),
    'azure.resourceGroup',
  ],
  [
    'layout-needs-embed',
    one({ machines: [{ key: 'a', expression: 'module.a.id' }] }),
    'machines[0]',
    'Use the embed layout',
  ],
  ['secret-invalid', project([schedule()], { secrets: ['A b'] }), 'secrets[0]', 'Remove it'],
  ['event-invalid', one({ events: [{ name: 'start vms' }] }), 'events[0].name', 'Use start-vms'],
  ['setting-unused', project([automation({ machines: [vmId('a')] })]), 'machines', 'Remove it'],
].map(([code, file, field, fix]) => ({ code, file, field, fix }));

it.each(faults)('$code at $field (%#)', ({ code, file, field, fix }) => {
  const findings = findingsOf(file).filter(
    (finding) => finding.code === code || finding.code !== 'service-retired',
  );
  expect(
    findings.map((finding) => [
      finding.code,
      formatPath(finding.origin.path).replace(/^schedules\[\d\]\./, ''),
    ]),
  ).toEqual([[code, field]]);
  const [{ fixes }] = findings;
  expect(fixes[0]?.label).toBe(fix);
  for (const { edits } of fixes) {
    expect(
      codesOf(applyEdits(read(file).file, edits)).filter(
        (each) => each === code || each !== 'service-retired',
      ),
    ).toEqual([]);
  }
});

it('refuses a daily pause that would resume at a time that the clocks skip, and offers to skip that run', () => {
  const file = one({ start: '2027-01-01T02:30', recurrence: daily, skipRuns: ['2027-03-27'] });
  const [{ code, fixes }] = findingsOf(file);
  expect(code).toBe('pause-invalid');
  const fixed = applyEdits(file, fixes[0].edits);
  expect(fixed.schedules[0].skipRuns).toEqual(['2027-03-27', '2027-03-28T02:30']);
  expect(codesOf(fixed)).not.toContain('pause-invalid');
});

it('has a fault above and an entry in the manual for every rule', () => {
  // The rules that only code or a machine list can break have their faults beside the tests of those.
  const ofProjects = rules.filter(
    (rule) => ('checkSchedule' in rule || 'checkProject' in rule) && rule.code !== 'machine-patch-mode',
  );
  expect(new Set(faults.map(({ code }) => code))).toEqual(new Set(ofProjects.map(({ code }) => code)));
  const manual = readFileSync('docs/reference/findings.md', 'utf8');
  expect(rules.filter(({ code, severity }) => !manual.includes(`| \`${code}\` | ${severity} |`))).toEqual([]);
});

describe('a clean schedule gets no finding', () => {
  it.each([
    schedule({
      name: 'a',
      durationMinutes: 90,
      recurrence: { kind: 'hourly', interval: 6 },
      start: '2027-03-27T02:30',
    }),
    schedule({ recurrence: monthWeekday(2, 'Tuesday') }),
    schedule({ recurrence: monthWeekday(2, 'Tuesday', 20) }),
    schedule({ recurrence: monthWeekday(1, 'Monday') }),
    schedule({ recurrence: monthWeekday(-1, 'Sunday', 6) }),
    schedule({ recurrence: monthDays(1, 10, 25) }),
    schedule({ recurrence: monthDays(1, 31, -1) }),
    schedule({ recurrence: monthDays(12, 31) }),
    schedule({ recurrence: monthWeekday(2, 'Saturday'), linux: {} }),
    schedule({ recurrence: monthWeekday(2, 'Saturday'), scopes: [{ osTypes: ['Linux'] }] }),
    schedule({ start: '2027-01-01T02:30', recurrence: weekly(1, 'Saturday') }),
    schedule({
      start: '2015-01-01T22:00',
      end: '9999-12-31T23:59',
      timeZone: 'America/Vancouver',
      ours: true,
    }),
    automation({ recurrence: { kind: 'hourly', interval: 1 }, timeZone: 'Europe/Kyiv' }),
  ])('%#', (entry) => {
    expect(codesOf(project([entry]))).toEqual([]);
  });
});

it('refuses an Automation schedule whose every run is at a skipped time', () => {
  const always = {
    timeZone: 'America/New_York',
    start: '2027-03-01T02:30',
    recurrence: monthWeekday(2, 'Sunday', 0, 12),
  };
  expect(codesOf(project([automation(always)]))).toEqual(['recurrence-invalid', 'clock-change']);
});

it('leaves the case of tags alone where no maintenance configuration gets them', () => {
  expect(codesOf(project([automation()], { azure: { tags: { Owner: 'x' } } }))).toEqual([]);
});

it('names the months in which the second Saturday comes first', () => {
  const [{ message }] = findingsOf(one({ recurrence: monthWeekday(2, 'Saturday') }));
  expect(message).toContain('January, April, May, July, September, October and December 2027');
});

it('migrates a legacy schedule with its dates and its one operating system', () => {
  const { file } = read(project([legacy()]));
  const migrated = applyEdits(file, findingsOf(file)[0].fixes[0].edits);
  expect(startsOf(migrated.schedules[0], 12)).toEqual(startsOf(legacy(), 12));
  expect(read(migrated).schedules[0].updates.map(({ os }) => os)).toEqual(['Windows']);
});

it('either reports an error or exports, whatever the values', () => {
  const pick = (...values) => fc.constantFrom(...values);
  const number = pick(1, 1, 1, 2, 5, -1, 0, 1.5, 31, 1e300);
  const entry = fc.record({
    kind: pick('update-manager', 'automation', 'automation-update'),
    timeZone: pick('UTC', 'Europe/Berlin', 'Antarctica/Troll', 'Etc/GMT+12', ''),
    start: pick('2027-03-28T02:30', '1970-01-01T00:00', '2099-12-31T23:59', '2027-02-01T00:00', 'x'),
    end: pick(undefined, undefined, '2027-03-28T02:31', '0001-01-01T00:00', '9999-12-31T23:59'),
    durationMinutes: pick(120, 120, 120, 240, 0, 120.5, 1e300),
    recurrence: fc.record({
      kind: pick('once', 'hourly', 'daily', 'weekly', 'monthDays', 'monthWeekday'),
      interval: number,
      week: number,
      offsetDays: pick(0, 0, 7, -400),
      weekday: pick('Sunday'),
      weekdays: pick(['Sunday'], []),
      days: fc.array(number, { maxLength: 2 }),
    }),
  });
  let exported = 0;
  fc.assert(
    fc.property(entry, pick('terraform', 'azapi', 'arm'), (changes, format) => {
      const { files, findings } = exportProject(
        read(project([schedule(changes)], { horizonYear: 2099 })),
        { format, layout: 'root' },
        now,
      );
      expect(files === null).toBe(findings.some(({ severity }) => severity === 'error'));
      expect([...(files?.values() ?? [])].filter((text) => /undefined|NaN/.test(text))).toEqual([]);
      exported += Number(files !== null);
    }),
    { numRuns: 1500 },
  );
  expect(exported).toBeGreaterThan(50);
});
