import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { Agenda } from '../../../../shared/programme/agenda';
import { coverageOf } from '../../../../shared/programme/coverage/coverage';
import { readMachineList } from '../../../../shared/programme/coverage/list/read';
import { membersPassing, noFilter } from '../../../../shared/programme/filter';
import { programmeOf } from '../../../../shared/programme/programme';
import { isoDay } from '../../../../shared/time/format';
import { zoneNamed } from '../../../../shared/time/zone-names';
import { read } from '../../../support/core';
import { monthWeekday, now, project, schedule } from '../../../support/projects';

const noCode = { roots: [], schedules: [], leftOut: [], wanted: [] };
const programmeFor = (file) => programmeOf('test', read(file), noCode);
const day = (text) => Date.parse(text) / 86_400_000;

function entries(file, from, to, zone) {
  const programme = programmeFor(file);
  const agenda = new Agenda(
    programme,
    programme.members,
    { from: day(from), to: day(to) },
    zoneNamed(zone),
    now,
  );
  return agenda
    .entriesOf(programme.members[0])
    .map((entry) => [isoDay(entry.day), entry.stretch?.freeze.name, entry.omission]);
}

describe('a calendar in another zone', () => {
  // Patch Tuesday + 11 is 25 December 2027 and 22 January 2028.
  const prod = schedule({ recurrence: monthWeekday(2, 'Tuesday', 11) });

  it.each([
    ['Europe/Berlin', '2027-12-25'],
    ['Australia/Sydney', '2027-12-26'],
    ['Pacific/Honolulu', '2027-12-25'],
  ])("draws a window on the day in %s, and judges the freeze on the schedule's own clock", (zone, date) => {
    const file = project([prod], {
      freezes: [{ name: 'Eve', from: '2027-12-24', to: '2027-12-25', enforce: false }],
    });
    expect(entries(file, date, date, zone)).toEqual([[date, 'Eve', undefined]]);
  });

  it('keeps the runs that are left out, with the cause', () => {
    const file = project([{ ...prod, skipRuns: ['2028-01-22'], extraRuns: ['2028-01-08T22:00'] }], {
      freezes: [{ name: 'Year end', from: '2027-12-18', to: '2028-01-04', enforce: true }],
    });
    expect(entries(file, '2027-12-01', '2028-01-31', 'UTC')).toEqual([
      ['2027-12-25', 'Year end', 'frozen'],
      ['2028-01-08', undefined, undefined],
      ['2028-01-22', undefined, 'skipped'],
    ]);
  });
});

describe('the filters, on the example', () => {
  const text = (name) => readFileSync(`examples/contoso/${name}`, 'utf8');
  const programme = programmeFor(JSON.parse(text('patchwindow.json')));
  const coverage = coverageOf(programme, readMachineList(text('machines.csv'), 'machines.csv'));

  it.each([
    [{ rings: ['dev', null] }, 'dev-windows dev-linux start-stopped-vms'],
    [{ rings: ['prod'], os: 'Linux' }, 'prod-linux prod-linux-us'],
    [{ tag: 'ring=test' }, 'test-windows test-linux'],
    [{ tag: 'app=identity' }, 'prod-windows prod-windows-us'],
    [{ machine: 'erp-db-01' }, 'prod-windows'],
    [{ machine: 'ops-jump-01' }, ''],
  ])('%j', (filter, names) => {
    const members = membersPassing({ ...noFilter, ...filter }, programme, coverage);
    expect(members.map(({ schedule }) => schedule.name).join(' ')).toBe(names);
  });
});

it('a year marks a daily schedule only where it runs in a freeze', () => {
  const daily = schedule({ recurrence: { kind: 'daily', interval: 1 }, start: '2027-01-01T06:00' });
  const programme = programmeFor(
    project([daily], { freezes: [{ from: '2027-06-10', to: '2027-06-11', enforce: false }] }),
  );
  const year = { from: day('2027-01-01'), to: day('2027-12-31') };
  const tallies = new Agenda(programme, programme.members, year, zoneNamed('UTC'), now).tallies([]);
  expect(Array.from(tallies, ([each, { conflicts }]) => [isoDay(each), conflicts])).toEqual([
    ['2027-06-10', 1],
    ['2027-06-11', 1],
  ]);
});
