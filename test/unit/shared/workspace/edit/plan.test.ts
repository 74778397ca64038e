import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { whyNotEditable } from '../../../../../shared/code/write/editable';
import { isFormatted } from '../../../../../shared/syntax/hcl/format';
import * as dialectSamples from '../../../../support/dialect-samples';
import { added, line, rewritten, scheduleIn } from '../../../../support/rewrite';

const samples = { ...dialectSamples };
const { automation, maintenance, heredoc, communityModule, vm } = samples;
const tf = (...parts) => ({ 'main.tf': parts.join('') });
const tomorrow = '${formatdate("YYYY-MM-DD", timeadd(timestamp(), "24h"))}';
const drifting = automation.replace('2027-02-01', tomorrow).replace('Europe/Berlin', 'Etc/UTC');
const laterModule = communityModule.replace(/startTime .*/, 'update_time = "18:00"\n  frequency = "Week"');
const computed = maintenance.replace('"03:00"', 'strrev("00:30")');
const withZone = (name) => maintenance.replace('"UTC"', 'local.zone').replaceAll('"prod"', `"${name}"`);
const zoneLocal = 'locals {\n  zone = "UTC"\n}\n';

describe('a refusal', () => {
  it.each([
    [maintenance, 'durationMinutes=300', /3 h 55 min/],
    [maintenance, 'timeZone=Berlim', /does not name a time zone/],
    [maintenance, 'timeZone=Antarctica/Troll', /does not support the time zone/],
    [maintenance, 'recurrence.week=5', /no fifth Tuesday/],
    [maintenance, 'recurrence.weekdays=Sunday', /no effect while recurrence.kind is monthWeekday/],
    [maintenance, 'windows.classifications+=Other', /"Other" is not a Windows classification/],
    [maintenance, 'windows=', /at least one system/],
    [maintenance, 'start=', /needs its start/],
    [maintenance, 'localTime=25:00', /not a time of day/],
    [maintenance, 'description=x', /^main.tf:1: .* has no setting for description/],
    [maintenance, 'kind=automation', /Use migrate/],
    [maintenance, 'scopes.3.name=x', /There is no scopes\[3\]/],
    [
      maintenance,
      `machines+=${vm('a').replace('Compute/virtualMachines', 'HybridCompute/machines')}`,
      /Arc machine/,
    ],
    [maintenance + maintenance.replaceAll('"prod"', '"test"'), 'name=TEST', /Another schedule is named/],
    [computed, 'durationMinutes=120', /^main.tf:11: /],
    [automation, 'reboot=Never', /has no setting for reboot/],
    [
      automation,
      'recurrence={"kind":"monthWeekday","week":2,"weekday":"Tue","offsetDays":1}',
      /no day offsets/,
    ],
    [drifting, 'start=2027-05-01T10:00', /^main.tf:7: .*use localTime/],
    [drifting, 'timeZone=Europe/Berlin', /by the season/],
    [heredoc, 'durationMinutes=150', /^main.tf:\d+: /],
    [heredoc, 'ignoreStartChanges=true', /time_offset/],
    [communityModule, 'recurrence.kind=daily', /only weekly/],
    [laterModule, 'start=2027-05-01T10:00', /chooses the date/],
    [communityModule, 'durationMinutes=150', /whole hours/],
  ])('names its cause (%#)', (code, edit, message) => {
    expect(() => rewritten(tf(code), edit)).toThrow(message);
  });

  it('follows when the edit would move another field of the same schedule', () => {
    const code = maintenance.replace('"ops"', 'local.zone').replace('"UTC"', 'local.zone');
    expect(() => rewritten(tf(code, zoneLocal), 'timeZone=Europe/London')).toThrow(/would not be as asked/);
  });
});

describe('a start', () => {
  it.each([
    [drifting, 'localTime=19:40', `start_time = "${tomorrow}T«22:00:00+01:00→19:40:00Z»"`],
    [laterModule, 'localTime=19:40', 'update_time = "«18:00→19:40»"'],
    [drifting, 'startOffset=true', `start_time = "${tomorrow}T22:00:00«+01:00→Z»"`],
    [
      maintenance.replace('01 22:00', '01T22:00:00Z'),
      'start=2027-02-01T22:00',
      'start_date_time = "2027-02-01«T22:00:00Z→ 22:00»"',
    ],
  ])('is mended (%#)', (code, edit, change) => {
    expect(rewritten(tf(code), edit).diff).toEqual(line(change));
  });

  it.each([
    [drifting, added('', 'lifecycle {', 'ignore_changes = [start_time]', '}')],
    [
      drifting.replace(/}\n$/, '\n  lifecycle {\n    ignore_changes = [description]\n  }\n}\n'),
      line('ignore_changes = [description«→, start_time»]'),
    ],
    [maintenance, added('', 'lifecycle {', 'ignore_changes = [window[0].start_date_time]', '}')],
    [
      samples.azapi,
      added('', 'lifecycle {', 'ignore_changes = [body.properties.maintenanceWindow.startDateTime]', '}'),
    ],
  ])('is ignored on request, once (%#)', (code, diff) => {
    const first = rewritten(tf(code), 'ignoreStartChanges=true');
    expect(first.diff).toEqual(diff);
    expect(rewritten(first.after, 'ignoreStartChanges=true').diff).toEqual([]);
  });

  it('does not take the weekday of a bare Week with it', () => {
    const code = maintenance.replace('1Month Second Tuesday Offset4', 'Week');
    expect(rewritten(tf(code), 'start=2027-02-03T22:00').after['main.tf']).toContain('"Week Monday"');
  });
});

describe('what else an edit does', () => {
  it('names the schedules that share the value', () => {
    const { moved, diff } = rewritten(
      tf(withZone('a'), withZone('b'), maintenance, zoneLocal),
      'timeZone=Asia/Tokyo',
      'a',
    );
    expect(diff).toEqual(line('zone = "«UTC→Tokyo Standard Time»"'));
    expect(moved).toEqual(['b']);
  });

  it('names those of other roots', () => {
    const call = 'module "window" {\n  source = "../../window"\n}\n';
    const files = { 'envs/dev/main.tf': call, 'envs/prod/main.tf': call, 'window/main.tf': maintenance };
    expect(rewritten(files, 'reboot=Never').moved).toEqual(['prod (prod)']);
  });

  it.each([
    [
      withZone('a') +
        zoneLocal +
        'resource "azurerm_windows_virtual_machine" "a" {\n  timezone = local.zone\n}\n',
      'timeZone=Asia/Tokyo',
      /also feeds azurerm_windows_virtual_machine.a\./,
    ],
    [
      heredoc.replace(
        'deployment_mode',
        'lifecycle {\n ignore_changes = [template_content]\n}\ndeployment_mode',
      ),
      'reboot=Never',
      /ignore_changes covers/,
    ],
    [maintenance, 'name=live', /replaces the resource/],
    [maintenance, ['recurrence.weekday=Saturday', 'recurrence.offsetDays=0'], /before Patch Tuesday/],
    [
      automation,
      'recurrence.interval=2',
      /in-place update .* -replace='azurerm_automation_schedule.nightly'/,
    ],
    [
      automation.replace('{\n', `{\n  for_each = toset(["it's"])\n`),
      'recurrence.interval=2',
      /-replace='azurerm_automation_schedule.nightly\["it'\\''s"\]'\./,
    ],
    [automation.replace('2027-02', '2026-02'), 'localTime=23:00', /starts with its run on 2027-01-03 23:00/],
    [
      maintenance.replace(/}\n$/, '  lifecycle {\n    ignore_changes = [window]\n  }\n}\n'),
      'durationMinutes=90',
      /ignore_changes covers window\[0\].duration/,
    ],
  ])('is noted (%#)', (code, edit, note) => {
    expect(rewritten(tf(code), edit).notes).toContainEqual(expect.stringMatching(note));
  });

  it('is not noted where there is nothing', () => {
    expect(rewritten(tf(maintenance, samples.assignment), 'durationMinutes=90').notes).toEqual([]);
  });
});

describe('a default', () => {
  const rings = (code, absent = '') =>
    `locals {\n  rings = {\n    a = { at = "x"${absent} }\n    b = { at = "x"${absent} }\n  }\n}\n` +
    maintenance.replace(/name +=.*/, 'for_each = local.rings\n  name = each.key').replace('"03:00"', code);

  it.each([
    ['try(each.value.length, "03:00")', '', 'a = { at = "x"«→, length = "02:00"» }'],
    ['lookup(each.value, "length", "03:00")', '', 'a = { at = "x"«→, length = "02:00"» }'],
    ['coalesce(each.value.length, "03:00")', ', length = null', 'a = { at = "x", length = «null→"02:00"» }'],
    [
      'each.value.length != null ? each.value.length : "03:00"',
      ', length = null',
      'a = { at = "x", length = «null→"02:00"» }',
    ],
  ])('is overridden and left alone in %s', (code, absent, change) => {
    expect(rewritten(tf(rings(code, absent)), 'durationMinutes=120', 'a')).toMatchObject({
      diff: line(change),
      moved: [],
    });
  });

  it.each([
    ['null', 'linux.classifications=Other', /left out while local.linux is null/],
    ['["Other"]', 'linux=', /A condition decides on this/],
  ])('is not written into or out of a condition on %s', (value, edit, message) => {
    const choice =
      'linuxParameters = local.linux != null ? { classificationsToInclude = local.linux } : null';
    const code = samples.azapi.replace('rebootSetting', `${choice}\nrebootSetting`);
    expect(() => rewritten(tf(code, `locals {\n  linux = ${value}\n}\n`), edit)).toThrow(message);
  });
});

describe('whyNotEditable', () => {
  const fields = [
    'name',
    'timeZone',
    'start',
    'end',
    'durationMinutes',
    'recurrence',
    'reboot',
    'machines',
    'tags',
    'description',
  ];

  it.each([
    [maintenance, ['description']],
    [computed, ['durationMinutes', 'description']],
    [drifting, ['durationMinutes', 'reboot', 'machines', 'tags']],
    [heredoc, ['tags']],
    [communityModule, ['end', 'machines', 'tags', 'description']],
  ])('closes only the fields that cannot be set (%#)', (text, closed) => {
    const code = scheduleIn(tf(text));
    expect(fields.filter((field) => whyNotEditable(code, [field]))).toEqual(closed);
  });
});

describe('set, then read', () => {
  const days = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
  const interval = fc.integer({ min: 1, max: 6 });
  const values = fc.record(
    {
      timeZone: fc.constantFrom('Europe/Berlin', 'America/New_York', 'Asia/Tokyo', 'Australia/Sydney'),
      start: fc
        .integer({ min: 0, max: 300 })
        .map((n) => new Date(Date.UTC(2027, 1, n, 5 + (n % 18), n % 60)).toISOString().slice(0, 16)),
      end: fc.constantFrom('2029-01-01T00:00', '2030-07-01T12:30'),
      recurrence: fc.oneof(
        fc.record({ kind: fc.constant('daily'), interval }),
        fc.record({ kind: fc.constant('weekly'), interval, weekdays: fc.subarray(days, { minLength: 1 }) }),
        fc.record({
          kind: fc.constant('monthDays'),
          interval,
          days: fc.subarray([1, 15, 23, 28], { minLength: 1 }),
        }),
        fc.record({
          kind: fc.constant('monthWeekday'),
          interval,
          week: fc.constantFrom(1, 2, 4, -1),
          weekday: fc.constantFrom(...days),
          offsetDays: fc.constant(0),
        }),
      ),
      durationMinutes: fc.integer({ min: 90, max: 235 }),
      reboot: fc.constantFrom('Never', 'Always', 'IfRequired'),
    },
    { requiredKeys: [] },
  );

  it.each([
    'maintenance',
    'automation',
    'update',
    'azapi',
    'armMaintenance',
    'armAutomation',
    'verifiedModule',
  ])('gives the values, and %s stays formatted', (sample) => {
    const path = sample.startsWith('arm') ? 'azuredeploy.json' : 'main.tf';
    const before = scheduleIn({ [path]: samples[sample] }).entry;
    fc.assert(
      fc.property(values, ({ durationMinutes, reboot, ...timing }) => {
        const all = before.kind === 'automation' ? timing : { ...timing, durationMinutes, reboot };
        const given = Object.entries(all).filter(([, value]) => value !== undefined);
        const edit = { kind: 'set', values: given.map(([name, value]) => ({ field: [name], value })) };
        const { after } = rewritten({ [path]: samples[sample] }, edit);
        expect(scheduleIn(after).entry).toEqual({ ...before, ...Object.fromEntries(given) });
        if (path === 'main.tf') expect(isFormatted(after[path])).toBe(true);
      }),
      { numRuns: 15 },
    );
  });
});
