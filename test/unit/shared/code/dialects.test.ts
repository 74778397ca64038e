import { describe, expect, it } from 'vitest';
import {
  armMaintenance,
  armUpdate,
  automationBlock,
  maintenanceBlock,
  shown,
  templateOf,
} from '../../../support/code';
import {
  monthDays,
  monthWeekday,
  otherSubscription,
  subscription,
  vmId,
  weekly,
} from '../../../support/projects';

const inTemplate = (...resources) => shown(templateOf(resources));

describe('a maintenance configuration', () => {
  it.each([
    ['6Hours', { kind: 'hourly', interval: 6 }],
    ['Day', { kind: 'daily', interval: 1 }],
    ['20days', { kind: 'daily', interval: 20 }],
    ['1 Day', { kind: 'daily', interval: 1 }],
    ['Week Sunday, saturday', weekly(1, 'Saturday', 'Sunday')],
    ['3Weeks', weekly(3, 'Friday')],
    ['Month day23,day24', monthDays(1, 23, 24)],
    ['2months day-1, day1', monthDays(2, 1, -1)],
    ['1Month Last Sunday', monthWeekday(-1, 'Sunday')],
    [' month  LAST sunday offset-3 ', monthWeekday(-1, 'Sunday', -3)],
    ['3Months Second Tuesday Offset4', monthWeekday(2, 'Tuesday', 4, 3)],
  ])('reads the rule %j', (recurEvery, recurrence) => {
    const { entry, codes } = inTemplate(armMaintenance({ recurEvery }));
    expect([entry.recurrence, codes]).toEqual([recurrence, []]);
  });

  it.each([
    ...[
      'Month',
      '2Months',
      'every blue moon',
      'Week Funday',
      'Day Monday',
      '0Days',
      '36Days',
      'Month day32',
      'Month Fifth Monday',
      'Month Second Tuesday Offset11',
      'Month Second Tuesday,Friday',
    ].map((rule) => [{ recur_every: `"${rule}"` }, 'recurrence-invalid']),
    [{ recur_every: undefined }, 'recurrence-invalid'],
    [{ start_date_time: '"2027-02-30 22:00"' }, 'date-invalid'],
    [{ start_date_time: '"2027-02-01T22:00"' }, 'date-invalid'],
    [{ start_date_time: '"${var.day}T22:00:00Z"' }, 'date-invalid', 'value-unknown'],
    [{ duration: '"PT2H"' }, 'duration-out-of-range'],
    [{ duration: '"01:00"' }, 'duration-out-of-range'],
    [{ duration: '"04:00"' }, 'duration-undocumented'],
    [{ duration: undefined }, 'value-unknown'],
    [{ time_zone: '"Europe/Paris"' }, 'time-zone-unknown'],
    [{ time_zone: '"gmt standard time"' }, 'time-zone-unknown'],
    [{ start_date_time: '"2020-01-01 22:00"', expiration_date_time: '"2021-01-01 00:00"' }, 'expired'],
  ])('with %j gets %s', (window, ...codes) => {
    expect(shown(`variable "day" {}\n${maintenanceBlock(window)}`).codes).toEqual(codes);
  });

  it.each([
    [{ time_zone: '"Europe/Paris"' }, ['timeZone'], 'Romance Standard Time'],
    [{ duration: '"PT2H"' }, ['durationMinutes'], 120],
    [{ start_date_time: '"2027-02-01T22:00"' }, ['start'], '2027-02-01T22:00'],
    [{ recur_every: '"Month Second Tuesday Offset11"' }, ['recurrence'], monthWeekday(3, 'Tuesday', 4)],
  ])('offers a fix for %j in the spelling of the project file', (window, field, value) => {
    const { findings, key } = shown(maintenanceBlock(window));
    expect(findings[0].fixes[0].edits).toMatchObject([{ origin: { of: { schedule: key, field } }, value }]);
  });

  it('takes any letter case in a template', () => {
    const resource = armMaintenance(
      { timeZone: 'Tokyo Standard Time' },
      {
        installPatches: {
          rebootSetting: 'AlwaysReboot',
          windowsParameters: { classificationsToInclude: ['Critical'], kbNumbersToExclude: ['KB12'] },
        },
      },
    );
    const { entry, codes, runs } = inTemplate(JSON.parse(JSON.stringify(resource).toLowerCase()));
    expect(entry).toMatchObject({
      reboot: 'Always',
      windows: { classifications: ['Critical'], exclude: ['12'] },
    });
    expect([codes, runs[0]]).toEqual([[], '2027-01-01T22:00:00+09:00']);
  });

  it('has no end in 9999, and no runs to list from a start past the zone data', () => {
    expect(inTemplate(armMaintenance({ expirationDateTime: '9999-12-31 23:59' })).entry.end).toBeUndefined();
    expect(inTemplate(armMaintenance({ startDateTime: '5555-10-01 00:00' }))).toMatchObject({
      runs: [],
      codes: [],
    });
  });
});

it('counts from a start before the zone data', () => {
  // 1 January 1900 was a Monday.
  expect(
    shown(maintenanceBlock({ start_date_time: '"1900-01-01 03:00"', recur_every: '"1Week"' })),
  ).toMatchObject({
    codes: [],
    runs: ['2027-01-04T03:00:00+00:00', '2027-01-11T03:00:00+00:00'],
  });
});

describe('an Automation schedule', () => {
  const month = { frequency: '"Month"', week_days: undefined };
  const occurrence = (week) => `monthly_occurrence {\nday = "Sunday"\noccurrence = ${week}\n}\n`;

  it.each([
    [{ ...month, month_days: '[-1]' }, '', ['2027-01-31T18:00:00+00:00', '2027-02-28T18:00:00+00:00']],
    [month, occurrence(-1), ['2027-01-31T18:00:00+00:00', '2027-02-28T18:00:00+00:00']],
    [month, occurrence(5), ['2027-01-31T18:00:00+00:00', '2027-05-30T18:00:00+00:00']],
    [month, '', ['2027-01-08T18:00:00+00:00', '2027-02-08T18:00:00+00:00']],
    [{ frequency: '"OneTime"', week_days: undefined }, '', ['2027-01-08T18:00:00+00:00']],
    [{ interval: 2, timezone: undefined }, '', ['2027-01-08T18:00:00+00:00', '2027-01-22T18:00:00+00:00']],
    [{ expiry_time: '"2027-01-15T18:30:00+01:00"' }, '', ['2027-01-08T18:00:00+00:00']],
    // What the real provider sent for this start was 17:00+01:00.
    [
      { timezone: '"Europe/Berlin"', start_time: '"2027-01-12T18:00:00+02:00"' },
      '',
      ['2027-01-15T17:00:00+01:00', '2027-01-22T17:00:00+01:00'],
    ],
    [
      { frequency: '"Day"', week_days: undefined, start_time: '"2027-01-12T01:00:00+02:00"' },
      '',
      ['2027-01-11T23:00:00+00:00', '2027-01-12T23:00:00+00:00'],
    ],
  ])('with %j %j runs at %j', (values, blocks, runs) => {
    expect(shown(automationBlock(values, blocks)).runs).toEqual(runs);
  });

  it.each([
    [{ frequency: '"Month"' }, '', 'recurrence-invalid'],
    [month, occurrence(1) + occurrence(3), 'recurrence-invalid'],
    [{ frequency: '"Fortnight"' }, '', 'recurrence-invalid'],
    [{ start_time: '"2027-01-08T18:00:00"' }, '', 'date-invalid'],
    [{ timezone: '"Greenwich Standard Time"' }, '', 'time-zone-unknown'],
    [{ timezone: '"Europe/Kyiv"', start_time: '"2027-01-08T18:00:00+02:00"' }, '', 'time-zone-unknown'],
  ])('with %j %j gets %s', (values, blocks, code) => {
    expect(shown(automationBlock(values, blocks))).toMatchObject({ codes: [code], runs: [] });
  });
});

describe('a software update configuration', () => {
  it('is read from azurerm', () => {
    const { entry, extras, azure } =
      shown(`resource "azurerm_automation_software_update_configuration" "this" {
      name                  = "old"
      automation_account_id = "/subscriptions/${subscription}/resourceGroups/rg/providers/Microsoft.Automation/automationAccounts/account"
      duration              = "PT2H30M"
      virtual_machine_ids   = ["${vmId('db')}"]
      windows {
        classifications_included        = ["Critical", "Unclassified"]
        excluded_knowledge_base_numbers = ["KB5"]
        reboot                          = "RebootOnly"
      }
      target {
        azure_query {
          scope      = ["/subscriptions/${subscription}/resourceGroups/rg-app"]
          tag_filter = "Any"
          tags {
            tag    = "ring"
            values = ["prod"]
          }
        }
      }
      pre_task { source = "Drain" }
      schedule {
        frequency           = "Month"
        advanced_month_days = [20]
        start_time          = "2027-02-01T03:00:00+09:00"
        time_zone           = "Tokyo Standard Time"
      }
    }`);
    expect(entry).toEqual({
      name: 'old',
      kind: 'automation-update',
      timeZone: 'Asia/Tokyo',
      start: '2027-02-01T03:00',
      durationMinutes: 150,
      recurrence: monthDays(1, 20),
      reboot: 'RebootOnly',
      windows: { classifications: ['Critical', 'Unclassified'], exclude: ['5'] },
      machines: [vmId('db')],
      scopes: [
        {
          subscriptions: [subscription],
          resourceGroups: ['rg-app'],
          osTypes: ['Windows'],
          machineTypes: ['vm'],
          tags: { ring: ['prod'] },
          tagOperator: 'Any',
        },
      ],
    });
    expect(extras).toEqual(['It runs a task before patching, the runbook Drain.']);
    expect(azure).toEqual({
      subscriptionId: subscription,
      resourceGroup: 'rg',
      automationAccount: 'account',
    });
  });

  it('never takes a group of one subscription in another', () => {
    const scope = [`/subscriptions/${subscription}/resourceGroups/a`, `/subscriptions/${otherSubscription}`];
    const { entry } = inTemplate(
      armUpdate(
        {},
        { targets: { azureQueries: [{ scope, tagSettings: { tags: [{ ring: ['a'] }, { ring: ['b'] }] } }] } },
      ),
    );
    expect(entry.scopes.map((each) => [each.subscriptions, each.resourceGroups, each.tags])).toEqual([
      [[subscription], ['a'], { ring: ['a', 'b'] }],
      [[otherSubscription], undefined, { ring: ['a', 'b'] }],
    ]);
  });

  it("reads a start without an offset on the zone's clock", () => {
    const { runs, codes } = inTemplate(
      armUpdate({ startTime: '2027-01-08T18:00:00', timeZone: 'Australia/Hobart' }),
    );
    expect([runs[0], codes]).toEqual(['2027-01-08T18:00:00+11:00', ['service-retired', 'start-goes-stale']]);
  });

  it('lists no runs while it is disabled, or has more weekdays than a rule holds', () => {
    expect(inTemplate(armUpdate({ isEnabled: false }))).toMatchObject({
      runs: [],
      extras: ['It is disabled.'],
    });
    const monthlyOccurrences = [1, 3].map((occurrence) => ({ occurrence, day: 'Monday' }));
    expect(
      inTemplate(armUpdate({ frequency: 'Month', advancedSchedule: { monthlyOccurrences } })),
    ).toMatchObject({
      runs: [],
      codes: ['service-retired', 'value-unknown'],
    });
  });
});

describe('a module whose code is not at hand', () => {
  it('is read from the inputs of the Azure Verified Module, with its defaults', () => {
    const { entry, codes } = shown(`module "mc" {
      source               = "Azure/avm-res-maintenance-maintenanceconfiguration/azurerm"
      name                 = "mc"
      scope                = "InGuestPatch"
      extension_properties = { InGuestPatchMode = "User" }
      install_patches      = { linux = {} }
      window               = { time_zone = "UTC", recur_every = "2Day", start_date_time = "2027-03-01 01:00" }
    }`);
    expect(entry).toMatchObject({
      durationMinutes: 90,
      linux: { classifications: ['Critical', 'Security'] },
    });
    expect([entry.windows, codes]).toEqual([undefined, []]);
  });

  it.each([
    ['startTime = "2027-01-02T05:00:00-05:00"', '2027-01-03T05:00:00-05:00', ['start-goes-stale']],
    [
      'update_time = "05:00"\nfrequency = "Week"\ntimeZone = "Asia/Tokyo"',
      '2027-01-03T05:00:00+09:00',
      ['start-goes-stale'],
    ],
  ])('is read from the community module with %j', (inputs, first, more) => {
    const { entry, runs, codes } = shown(`module "old" {
      source          = "github.com/canada-ca-terraform-modules/terraform-azurerm_update_management?ref=1"
      name            = "old"
      operatingSystem = "Linux"
      weekDays        = ["Sunday"]
      ${inputs}
    }`);
    expect(entry).toMatchObject({
      durationMinutes: 120,
      linux: { classifications: ['Critical', 'Other', 'Security'] },
    });
    expect([runs[0], codes]).toEqual([first, ['service-retired', ...more].sort()]);
  });
});
