import { describe, expect, it } from 'vitest';
import { armUpdate, automationBlock, maintenanceBlock, shown, templateOf } from '../../../support/code';

const ticking = '${formatdate("YYYY-MM-DD", timeadd(timestamp(), "24h"))}';
const stored = '${substr(time_offset.next.rfc3339, 0, 10)}';
const offsetResource = 'resource "time_offset" "next" {\noffset_days = 1\n}\n';
const ignoring = (what) => `lifecycle {\nignore_changes = ${what}\n}`;
const job = (start, values = {}, blocks = '') =>
  shown(offsetResource + automationBlock({ start_time: start && `"${start}"`, ...values }, blocks));

describe('the start of an Automation schedule', () => {
  it.each([
    [`${ticking}T18:00:00Z`, '', ['start-drifts'], '18:00'],
    [`${ticking}T18:00:00+02:00`, '', ['offset-mismatch', 'start-drifts'], '16:00'],
    [`${ticking}T18:00:00Z`, ignoring('[start_time]'), [], '18:00'],
    [`${ticking}T18:00:00Z`, ignoring('all'), [], '18:00'],
    [`${ticking}T18:00:00Z`, ignoring('[description]'), ['start-drifts'], '18:00'],
    [`${stored}T18:00:00Z`, '', ['start-goes-stale'], '18:00'],
    [`${stored}T18:00:00+02:00`, '', ['offset-mismatch', 'start-goes-stale'], '16:00'],
    ['2026-03-06T18:00:00Z', '', ['start-goes-stale'], '18:00'],
    ['2027-01-01T18:00:00Z', '', ['start-goes-stale'], '18:00'],
    ['${timeadd(timestamp(), "1h")}', '', ['start-drifts', 'value-unknown'], undefined],
    [undefined, '', ['start-goes-stale', 'value-unknown'], undefined],
  ])('%s with %j gets %j, and runs at %s', (start, blocks, codes, time) => {
    const read = job(start, {}, blocks);
    expect([read.codes, read.runs[0]]).toEqual([codes, time && `2027-01-01T${time}:00+00:00`]);
  });

  it('does not go stale if it is the only run', () => {
    expect(job('2027-01-08T18:00:00Z', { frequency: '"OneTime"', week_days: undefined }).codes).toEqual([]);
  });

  it('marks the runs that rest on an unknown date, and lists none that are counted from it', () => {
    expect(job(`${stored}T18:00:00Z`).assumptions).toEqual(['start-unknown']);
    for (const values of [
      { interval: 2 },
      { week_days: undefined },
      { frequency: '"OneTime"', week_days: undefined },
    ])
      expect(job(`${stored}T18:00:00Z`, values)).toMatchObject({
        runs: [],
        codes: ['start-goes-stale', 'value-unknown'],
      });
  });

  it('names the input that is missing, rather than the clock', () => {
    const { findings } = shown(
      `variable "at" {}\n${offsetResource}${automationBlock({ start_time: `"${stored}T\${var.at}:00Z"` })}`,
    );
    expect(findings.at(-1).message).toContain('--var at=VALUE');
  });

  it.each([
    ['var.zone', ['start-goes-stale', 'value-unknown']],
    ['"EST"', ['offset-mismatch', 'start-goes-stale', 'time-zone-unknown', 'value-unknown']],
  ])('has no time of day at an offset in the zone %s', (timezone, codes) => {
    const read = shown(
      `variable "zone" {}\n${offsetResource}${automationBlock({ timezone, start_time: `"${stored}T18:00:00+02:00"` })}`,
    );
    expect([read.schedule.timeOfDay.state, read.codes]).toEqual(['unknown', codes]);
  });

  it('counts single hours from lately, whatever the zone did long ago', () => {
    const values = { frequency: '"Hour"', week_days: undefined, timezone: '"Asia/Kathmandu"' };
    expect(job(`${stored}T18:00:00+05:45`, values).runs[0]).toBe('2027-01-01T06:00:00+05:45');
  });

  it('has no time of day when the season of an unknown date decides it', () => {
    const { runs, findings } = job(`${stored}T18:00:00+02:00`, { timezone: '"Europe/Berlin"' });
    expect(runs).toEqual([]);
    expect(findings.find(({ code }) => code === 'value-unknown').message).toContain('17:00 or 18:00');
  });

  it.each([
    [`${ticking}T18:00:00Z`, 'ignoreStartChanges'],
    ['2027-01-08T18:00:00+02:00', 'startOffset'],
    [`${stored}T18:00:00Z`, 'replaceStart'],
  ])('%s is mended by the action %s', (start, kind) => {
    const { key, findings } = job(start, {});
    expect(findings.flatMap(({ fixes }) => fixes)[0].action).toEqual({ kind, schedule: key });
  });

  it.each([
    [`${stored}T18:00:00+02:00`, { timezone: '"Europe/Berlin"' }, ['start'], '2027-01-08T18:00'],
    // Fortnights from 6 March 2026 fall on 25 December and 8 January.
    ['2026-03-06T18:00:00Z', { interval: 2 }, ['start'], '2027-01-08T18:00'],
    [`${stored}T18:00:00Z`, {}, ['start'], '2027-01-08T18:00'],
  ])('%s has a fix', (start, values, field, value) => {
    expect(
      job(start, values)
        .findings.flatMap(({ fixes }) => fixes)[0]
        .edits.slice(0, 1),
    ).toMatchObject([{ origin: { of: { field } }, value }]);
  });
});

describe('a start in a template that Terraform deploys', () => {
  const deployed = (startTime, blocks = '') => {
    const [template] = Object.values(templateOf([armUpdate({ startTime: 'START' })]));
    const body = template.replace('START', () => startTime);
    return shown(
      `${offsetResource}resource "azurerm_template_deployment" "this" {\ntemplate_body = <<JSON\n${body}\nJSON\n${blocks}\n}`,
    );
  };

  it.each([
    [`${stored}T19:40:00`, '', ['service-retired', 'start-goes-stale']],
    [`${ticking}T19:40:00`, '', ['service-retired', 'start-drifts']],
    [`${ticking}T19:40:00`, ignoring('[template_body]'), ['service-retired']],
  ])('%s with %j gets %j', (start, blocks, codes) => {
    expect(deployed(start, blocks)).toMatchObject({
      codes,
      runs: ['2027-01-01T19:40:00+00:00', '2027-01-02T19:40:00+00:00'],
    });
  });

  it('keeps its time of day, whatever the offset', () => {
    expect(deployed('2027-01-08T18:00:00+02:00')).toMatchObject({
      runs: ['2027-01-08T18:00:00+00:00', '2027-01-09T18:00:00+00:00'],
      assumptions: [],
      codes: expect.arrayContaining(['offset-mismatch']),
    });
  });
});

it.each([
  [ticking, ['start-drifts']],
  [stored, []],
])('a maintenance window that starts on %s gets %j', (date, codes) => {
  expect(shown(offsetResource + maintenanceBlock({ start_date_time: `"${date} 03:00"` }))).toMatchObject({
    codes,
    runs: ['2027-01-03T03:00:00+00:00', '2027-01-10T03:00:00+00:00'],
  });
});

it('finds no fault in the start of a schedule that was saved from Azure', () => {
  const saved = {
    id: '/subscriptions/s/resourceGroups/rg/providers/Microsoft.Automation/automationAccounts/account/schedules/job',
    frequency: 'Day',
    interval: 1,
    startTime: '2020-01-01T17:00:00+00:00',
    expiryTime: '9999-12-31T23:59:59.999999+00:00',
    timeZone: 'Europe/Berlin',
  };
  const { codes, runs, assumptions } = shown({ 'job.json': JSON.stringify(saved) });
  expect([codes, runs[0], assumptions]).toEqual([[], '2027-01-01T18:00:00+01:00', []]);
});

it.each(['+10:00', '+00:00'])(
  'an update configuration that starts tomorrow at 03:00%s runs at 03:00',
  (offset) => {
    const startTime = `[concat(parameters('day'), 'T03:00:00${offset}')]`;
    const { runs, assumptions, codes } = shown(
      templateOf([armUpdate({ startTime, timeZone: 'Australia/Sydney' })], {
        parameters: { day: { type: 'string', defaultValue: "[utcNow('yyyy-MM-dd')]" } },
      }),
    );
    expect([runs[0], assumptions]).toEqual(['2027-01-02T03:00:00+11:00', ['start-unknown']]);
    expect(codes).not.toContain('offset-mismatch');
  },
);

// The request and the answer of Microsoft's example for softwareUpdateConfigurations.
it('reads the start and end of an update configuration as Azure answers them', () => {
  const sent = { startTime: '2017-10-19T12:22:57+00:00', expiryTime: '2018-11-09T11:22:57+00:00' };
  const { entry } = shown(templateOf([armUpdate({ ...sent, timeZone: 'America/Los_Angeles' })]));
  expect([entry.start, entry.end]).toEqual(['2017-10-19T12:22', '2018-11-09T11:22']);
});

it('takes the start of a runbook schedule in a template for an instant, and assumes nothing', () => {
  const properties = {
    frequency: 'Day',
    startTime: '2027-01-09T22:00:00+00:00',
    timeZone: 'America/New_York',
  };
  const type = 'Microsoft.Automation/automationAccounts/schedules';
  const { runs, assumptions } = shown(templateOf([{ type, name: 'account/job', properties }]));
  expect([runs[0], assumptions]).toEqual(['2027-01-09T17:00:00-05:00', []]);
});

it('does not assume that Automation leaves out a day that the month lacks', () => {
  const rule = { frequency: '"Month"', week_days: undefined, month_days: '[31]' };
  const { runs, assumptions } = shown(automationBlock({ ...rule, start_time: '"2027-02-01T18:00:00Z"' }));
  expect([runs[0], assumptions]).toEqual(['2027-03-31T18:00:00+00:00', []]);
});
