import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../../../shared/project/edit';
import { automationBlock, codeIn, maintenanceBlock, runsIn, shown } from '../../../support/code';
import { filesOf, findingsOf, read, runsOf } from '../../../support/core';
import { monthDays, monthWeekday, project, schedule, vmId, weekly } from '../../../support/projects';
import { rewritten } from '../../../support/rewrite';

// Sydney's clocks go from 02:00 to 03:00 on Sunday 3 October 2027, and on Sunday 1 October 2028.
const inSydney = (changes) =>
  schedule({ timeZone: 'Australia/Sydney', start: '2027-10-03T02:30', durationMinutes: 120, ...changes });
const exported = (entry) => codeIn(filesOf(project([entry]), 'arm')).schedules;
const instants = (runs) => runs.map(({ start }) => start);
const refusals = (findings) => findings.filter(({ code }) => code === 'start-skipped');

describe('an export', () => {
  it.each([
    [{ recurrence: weekly(1, 'Sunday') }, '2027-10-02T02:30'],
    [{ recurrence: weekly(3, 'Sunday'), start: '2027-09-27T02:30' }, '2027-10-02T02:30'],
    [{ recurrence: monthDays(2, 3) }, '2027-10-02T02:30'],
    [{ recurrence: monthWeekday(1, 'Friday', 2) }, '2027-10-01T02:30'],
    // A start on 30 September would count September, December and March.
    [{ recurrence: monthWeekday(1, 'Sunday', 0, 3), start: '2028-10-01T02:30' }, '2028-07-31T02:30'],
    [{ recurrence: { kind: 'hourly', interval: 7 } }, '2027-10-03T03:30'],
    [{ recurrence: { kind: 'once' } }, '2027-10-03T03:30'],
  ])('of %j starts on %s, with the same runs', (changes, start) => {
    const [code] = exported(inSydney(changes));
    expect(code.entry.start).toBe(start);
    expect(instants(runsIn(code, 30))).toEqual(instants(runsOf(inSydney(changes), 30)));
  });

  it('starts an extra run at the time that the clocks show', () => {
    const entry = inSydney({
      start: '2027-01-01T22:00',
      extraRuns: ['2027-10-03T02:30'],
      machines: [vmId('a')],
    });
    expect(exported(entry)[1].entry.start).toBe('2027-10-03T03:30');
  });

  it.each([
    [{ kind: 'daily' }, '2027-10-04T02:30'],
    [{ kind: 'daily', interval: 3 }, '2027-10-06T02:30'],
    [weekly(1, 'Saturday', 'Sunday'), '2027-10-09T02:30'],
  ])('of %j is refused, since no other start gives its runs', (recurrence, start) => {
    const file = project([inSydney({ recurrence })]);
    expect(() => filesOf(file)).toThrow('The clocks skip Sun 3 Oct 2027 02:30');
    const [{ fixes }] = refusals(findingsOf(file));
    const fixed = applyEdits(read(file).file, fixes[0].edits);
    expect(exported(fixed.schedules[0])[0].entry.start).toBe(start);
  });

  it('goes by the clocks of the zone that Azure is given', () => {
    // Troll skips 01:00 to 03:00 that day. Azure is given a Central European zone, which skips 02:00 to 03:00.
    const atTroll = (start) =>
      schedule({ timeZone: 'Antarctica/Troll', start, recurrence: { kind: 'daily' } });
    expect(exported(atTroll('2027-03-28T01:30'))[0].entry.start).toBe('2027-03-28T01:30');
    expect(refusals(findingsOf(project([atTroll('2027-03-28T02:30')])))).toHaveLength(1);
  });
});

describe("the user's code", () => {
  const block = (start, recur_every) =>
    maintenanceBlock({
      start_date_time: `"${start}"`,
      time_zone: '"AUS Eastern Standard Time"',
      recur_every,
    });

  it.each([
    ['"Week Sunday"', '2027-10-02 02:30'],
    ['"Week Monday"', '2027-10-04 02:30'],
    ['"8Hours"', '2027-10-03 03:30'],
    ['"Day"', '2027-10-04 02:30'],
  ])('with %s has an error, whose fix writes %s', (rule, start) => {
    const code = block('2027-10-03 02:30', rule);
    const { findings } = shown(code);
    const [{ severity, fixes }] = refusals(findings);
    expect(severity).toBe('error');
    const values = fixes[0].edits.map(({ origin, value }) => ({ field: origin.of.field, value }));
    const { after } = rewritten({ 'main.tf': code }, { kind: 'set', values });
    expect(after['main.tf']).toContain(`"${start}"`);
    expect(refusals(shown(after).findings)).toEqual([]);
  });

  it('has none where only a run is at such a time, or the start is an instant', () => {
    expect(shown(block('2027-10-02 02:30', '"Week Sunday"')).codes).toEqual(['clock-change']);
    const job = automationBlock({
      start_time: '"2027-10-03T02:30:00+10:00"',
      timezone: '"Australia/Sydney"',
    });
    expect(refusals(shown(job).findings)).toEqual([]);
  });
});
