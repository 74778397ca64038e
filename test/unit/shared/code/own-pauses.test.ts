import { describe, expect, it } from 'vitest';
import { checkCodeSchedules } from '../../../../shared/checks/check';
import { pausesOf } from '../../../../shared/schedule/pauses';
import { timingOf } from '../../../../shared/schedule/timing';
import { codeIn, maintenanceBlock, runsIn, shown } from '../../../support/code';
import { filesOf } from '../../../support/core';
import { covering } from '../../../support/coverage';
import { machineRow } from '../../../support/machines';
import {
  automation,
  otherSubscription,
  project,
  schedule,
  subscription,
  weekly,
} from '../../../support/projects';

// The block runs each Sunday at 22:00 UTC, from 3 January 2027.
const starting = (start, window = {}) => maintenanceBlock({ start_date_time: start, ...window });
const daysOf = (code, count = 5) => runsIn(code, count).map(({ at }) => at.slice(5, 10));
const after = (instant) => `timecmp(plantimestamp(), "${instant}") >= 0`;
const movedAt = (condition, start = '2027-01-31 22:00') => `${condition} ? "${start}" : "2027-01-03 22:00"`;

describe('a start that the code moves as time passes', () => {
  const listed = `
variable "gaps" {
  default = [
    { opens = "2027-01-11T00:00:00Z", again = "2027-01-31 22:00" },
    { opens = "2027-02-01T00:00:00Z", again = "2027-02-14 22:00" },
  ]
}
locals {
  today = plantimestamp()
  due   = [for gap in var.gaps : gap.again if timecmp(gap.opens, local.today) <= 0]
}
${starting('element(concat(["2027-01-03 22:00"], local.due), length(local.due))')}`;

  it('is read as pauses, whatever its names', () => {
    const code = shown(listed);
    expect(daysOf(code)).toEqual(['01-03', '01-10', '01-31', '02-14', '02-21']);
    expect(code).toMatchObject({ codes: [], start: { movesItself: true } });
    expect(code.entry).toMatchObject({
      start: '2027-01-03T22:00',
      skipRuns: ['2027-01-17', '2027-01-24', '2027-02-07'],
    });
    const pauses = pausesOf(timingOf(code.schedule));
    expect(
      pauses.map(({ applyFrom, applyBy }) =>
        [applyFrom, applyBy].map((time) => new Date(time).toISOString()),
      ),
    ).toEqual([
      ['2027-01-11T00:00:00.000Z', '2027-01-17T21:00:00.000Z'],
      ['2027-02-01T00:00:00.000Z', '2027-02-07T21:00:00.000Z'],
    ]);
  });

  it('is followed through timeadd', () => {
    const code = shown(
      starting(movedAt('timecmp(timeadd(plantimestamp(), "168h"), "2027-01-18T00:00:00Z") > 0')),
    );
    expect(daysOf(code, 3)).toEqual(['01-03', '01-10', '01-31']);
  });

  const due = after('2027-01-11T00:00:00Z');
  it.each([
    ['by timestamp(), which no plan knows', starting(movedAt(due.replace('plantimestamp', 'timestamp')))],
    ['by the date as text', starting(movedAt('formatdate("YYYYMM", plantimestamp()) == "202702"'))],
    ['to another time of day', starting(movedAt(due, '2027-01-31 23:00'))],
    ['off its interval', starting(movedAt(due, '2027-01-24 22:00'), { recur_every: '"2Weeks Sunday"' })],
    ['back', starting(movedAt(due, '2026-12-06 22:00'))],
    ['and back again', starting(movedAt(`${due} && !(${after('2027-01-20T00:00:00Z')})`))],
    [
      'at an instant that is unknown',
      `variable "at" {}\n${starting(movedAt('timecmp(plantimestamp(), var.at) >= 0'))}`,
    ],
  ])('stays unknown when it is moved %s', (_, code) => {
    const { schedule: read, start } = shown(code);
    expect(read.startDate.state).toBe('unknown');
    expect([read.skipRuns, start.movesItself]).toEqual([undefined, undefined]);
  });

  it('leaves any other value that changes with time unknown', () => {
    const { schedule: read } = shown(maintenanceBlock({ duration: `${due} ? "03:00" : "02:00"` }));
    expect([read.durationMinutes.state, read.startDate.state]).toEqual(['unknown', 'known']);
  });
});

describe('a resource that the code drops as time passes', () => {
  const once = {
    start_date_time: '"2027-03-06 12:00"',
    recur_every: '"6Hours"',
    expiration_date_time: '"2027-03-06 15:00"',
  };
  const until = (instant, window = once) =>
    shown(maintenanceBlock(window, { count: `${after(instant)} ? 0 : 1` }));

  it('is certain, and never expired, if it goes after its last run', () => {
    const { findings, assumptions } = until('2027-03-06T15:00:00Z');
    expect([findings, assumptions]).toEqual([[], []]);
    const inCode = codeIn(maintenanceBlock(once, { count: `${after('2027-03-06T15:00:00Z')} ? 0 : 1` }));
    expect(checkCodeSchedules(inCode, Date.UTC(2028, 0))).toEqual([]);
  });

  it('may not exist if it goes while it has runs left', () => {
    const { assumptions, findings } = until('2027-03-06T11:00:00Z');
    expect(assumptions).toEqual(['may-not-exist']);
    expect(findings[0].message).toContain('The code leaves it out from 2027-03-06 11:00 UTC on.');
  });

  it('may not exist if it comes only later', () => {
    const code = maintenanceBlock(once, { count: `${after('2027-02-01T00:00:00Z')} ? 1 : 0` });
    expect(shown(code).assumptions).toEqual(['may-not-exist']);
  });

  it('is unknown if it is a scope whose schedule goes on', () => {
    const code = `${maintenanceBlock()}
resource "azurerm_maintenance_assignment_dynamic_scope" "this" {
  count = ${after('2027-02-01T00:00:00Z')} ? 0 : 1
  name = "all"
  maintenance_configuration_id = azurerm_maintenance_configuration.this.id
  filter { os_types = ["Linux"] }
}`;
    expect(shown(code).schedule.scopes).toMatchObject([{ state: 'unknown' }]);
  });
});

describe('an exported template that was edited', () => {
  const file = project([schedule({ recurrence: weekly(1, 'Sunday'), skipRuns: ['2027-01-17'] })]);
  const edited = (from, to) => {
    const text = filesOf(file, 'arm').get('azuredeploy.json');
    expect(text).toContain(from);
    return shown({ 'azuredeploy.json': text.replace(from, to) });
  };

  it('is read with the pauses that it lists now', () => {
    expect(daysOf(edited('2027-01-24 22:00', '2027-02-07 22:00'), 3)).toEqual(['01-03', '01-10', '02-07']);
  });

  it.each([
    ['its function', 'lessOrEquals(dateTimeToEpoch(coalesce', 'greater(dateTimeToEpoch(coalesce'],
    [
      'the time that it is given',
      'parameters(\'now\'))]",\n          "duration',
      "dateTimeAdd(parameters('now'), 'P7D'))]\",\n          \"duration",
    ],
    [
      'what becomes of the result',
      "\"[patchwindow.startInForce('2027-01-03 22:00', variables('pauses_prod'), parameters('now'))]",
      "\"[replace(patchwindow.startInForce('2027-01-03 22:00', variables('pauses_prod'), parameters('now')), '22', '23')]",
    ],
  ])('has an unknown start after a change to %s', (_, from, to) => {
    expect(edited(from, to).schedule.startDate.state).toBe('unknown');
  });
});

it('has an unknown start where the pauses of our own Wrapper are unknown', () => {
  const files = new Map(filesOf(project([automation({ skipRuns: ['2027-01-15'] })])));
  files.set(
    'main.tf',
    `variable "gaps" {}\n${files.get('main.tf').replace('each.value.pauses', 'var.gaps')}`,
  );
  expect(shown(files)).toMatchObject({ runs: [], codes: ['value-unknown'] });
});

describe("a scope under a provider's alias", () => {
  const code = (id) => `
provider "azurerm" { subscription_id = "${subscription}" }
provider "azurerm" {
  alias = "far"
  subscription_id = ${id}
}
variable "far" {}
${maintenanceBlock()}
resource "azurerm_maintenance_assignment_dynamic_scope" "this" {
  provider = azurerm.far
  name = "all"
  maintenance_configuration_id = azurerm_maintenance_configuration.this.id
  filter { os_types = ["Linux"] }
}`;
  const rows = [
    machineRow('near'),
    machineRow('far', { id: machineRow('far').id.replace(subscription, otherSubscription) }),
  ];

  it.each([
    [`"${otherSubscription}"`, { near: 'uncovered', far: 'covered' }],
    ['var.far', { near: 'unknown home', far: 'unknown home' }],
  ])('with the subscription %s is not taken to be in the default one', (id, states) => {
    expect(covering({ code: code(id), rows }).states).toEqual(states);
  });
});
