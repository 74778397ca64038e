import { describe, expect, it } from 'vitest';
import { listedRuns } from '../../../../shared/schedule/listed-runs';
import { timingOf } from '../../../../shared/schedule/timing';
import { isoWallTime } from '../../../../shared/time/format';
import { read, timing } from '../../../support/core';
import { now, project, schedule } from '../../../support/projects';

const wallTime = (text) => Date.parse(`${text}Z`);
const daily = (changes) => schedule({ recurrence: { kind: 'daily', interval: 1 }, ...changes });

function listed(of, span, at = now) {
  return listedRuns(of, { from: now, ...span }, at).map(({ nominal, leftOut, isExtra, assumptions }) =>
    [isoWallTime(nominal).slice(5, 10), leftOut?.by.name ?? leftOut?.by, isExtra && 'extra', ...assumptions]
      .filter(Boolean)
      .join(' '),
  );
}

describe('the runs that a preview lists', () => {
  it('has the skipped ones among the others, and one that was added again once', () => {
    const of = timing(daily({ skipRuns: ['2027-01-02', '2027-01-03'], extraRuns: ['2027-01-03T22:00'] }));
    expect(listed(of, { most: 4 })).toEqual(['01-01', '01-02 skip', '01-03 extra', '01-04 moved-start']);
  });

  it('goes on past the first few of a long freeze', () => {
    const freezes = [{ name: 'Audit', from: '2027-01-03', to: '2027-03-31' }];
    const of = timingOf(read(project([daily({ durationMinutes: 90 })], { freezes })).schedules[0]);
    expect(listed(of, { most: 5, mostFrozen: 2 })).toEqual([
      '01-01',
      '01-02',
      '01-03 Audit',
      '01-04 Audit',
      '04-01 moved-start',
    ]);
  });

  it('keeps what lies before a start that was moved in code, if it has run, may run or is left out', () => {
    const moved = (changes) => ({
      ...timing(daily(changes)),
      start: wallTime('2027-01-05T22:00'),
      unmovedStart: wallTime('2027-01-01T22:00'),
    });
    const thirdDay = Date.parse('2027-01-03T12:00Z');
    expect(listed(moved({ skipRuns: ['2027-01-04'], applyHours: 24 }), { most: 5 }, thirdDay)).toEqual([
      '01-01',
      '01-02',
      '01-03 may-not-run',
      '01-04 skip',
      '01-05 moved-start',
    ]);
    // The skip is gone and the start was not brought back, so the code gives no run until then.
    expect(listed(moved({}), { from: thirdDay, most: 1 }, thirdDay)).toEqual(['01-05']);
  });
});
