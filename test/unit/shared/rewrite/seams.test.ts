import { describe, expect, it } from 'vitest';
import { programmeOf } from '../../../../shared/programme/programme';
import { planSeveral } from '../../../../shared/rewrite/several';
import { runsBetween } from '../../../../shared/schedule/runs';
import { timingOf } from '../../../../shared/schedule/timing';
import { sourceOf } from '../../../support/code';
import { maintenance } from '../../../support/dialect-samples';
import { now } from '../../../support/projects';
import { estateOf, rewritten } from '../../../support/rewrite';

// Patch Tuesday + 4 is 13 February, 13 March and 17 April 2027.
const split = rewritten({ 'main.tf': maintenance }, 'skipRuns+=2027-03-13').after;

const startsIn = (files) =>
  estateOf(files)
    .schedules.flatMap(({ schedule }) => [...runsBetween(timingOf(schedule), 0, Date.parse('2027-05-01'))])
    .map(({ start }) => new Date(start).toISOString().slice(5, 16));

const move = ['skipRuns+=2027-03-13', 'extraRuns+=2027-03-20T22:00'];
const moved = rewritten({ 'main.tf': maintenance }, move).after;
const [later, extra] = ['prod-from-2027-04-17', 'prod-on-2027-03-20-2200'];
const inOrder = (files) => startsIn(files).sort();

function withAll(files, ...assignments) {
  const estate = estateOf(files);
  const inputsOf = () => ({ varFiles: [], values: {} });
  const { members } = programmeOf('', null, estate);
  const plan = planSeveral(
    { file: null, source: sourceOf(files), inputsOf, estate },
    members,
    assignments,
    now,
  );
  return {
    ...plan,
    after: { ...files, ...Object.fromEntries(plan.changes.map(({ path, after }) => [path, after])) },
  };
}

describe('an edit of a schedule that is split in code', () => {
  it.each(['00:00', '20:00', '23:30'])('keeps the skipped day out at %s', (time) => {
    const { after } = rewritten(split, `localTime=${time}`, 'prod');
    expect(startsIn(after)).toEqual([`02-13T${time}`, '04-17T22:00']);
  });

  it('keeps the run before the skipped day, when it moves past the end of its part', () => {
    const daily = rewritten({ 'main.tf': maintenance }, [
      'recurrence.kind=daily',
      'start=2027-01-02T00:10',
    ]).after;
    const cut = rewritten(daily, 'skipRuns+=2027-01-05').after;
    const { after } = rewritten(cut, 'localTime=23:30', 'prod');
    expect(startsIn(after).slice(0, 4)).toEqual(['01-02T23:30', '01-03T23:30', '01-04T23:30', '01-06T00:10']);
  });

  it.each(['prod', 'prod-from-2027-04-17'])('names the run that another rule for %s leaves out', (name) => {
    expect(rewritten(split, 'recurrence.offsetDays=3', name).notes.join()).toContain(
      'They left out Sat 13 Mar 2027, and with this rule leave out Fri 16 Apr 2027.',
    );
  });

  it.each([
    ['start=2027-03-18T22:00', '03-18T22:00'],
    ['start=2027-03-25T22:00', '03-25T22:00'],
    ['localTime=10:00', '03-20T10:00'],
  ])('moves an extra run by %s, and it stays one run', (assignment, run) => {
    expect(inOrder(rewritten(moved, assignment, extra).after)).toEqual(['02-13T22:00', run, '04-17T22:00']);
  });

  it('keeps the days of the parts that only share the time, and still names them', () => {
    const code = `${maintenance.replace('01 22:00', '01 ${local.at}')}locals {\n  at = "22:00"\n}\n`;
    const plan = rewritten(rewritten({ 'main.tf': code }, move).after, 'localTime=10:00', later);
    expect(inOrder(plan.after)).toEqual(['02-13T10:00', '03-20T22:00', '04-17T10:00']);
    expect(plan.moved).toEqual(['prod']);
  });

  it.each([
    ['prod', 'end='],
    [later, 'start=2027-02-13T22:00'],
  ])('refuses to let %s overlap another part', (name, assignment) => {
    expect(() => rewritten(split, assignment, name)).toThrow('would both run from');
  });

  it.each([
    [{ kind: 'remove' }, `The runs of ${later} stay.`],
    [{ kind: 'duplicate', name: 'other' }, `The copy lacks the runs of ${later}.`],
    ['name=live', `rename ${later} too`],
  ])('names the parts that %j does not reach', (edit, note) => {
    expect(rewritten(split, edit, 'prod').notes.join()).toContain(note);
  });

  it('does not advise a pattern that matches another schedule', () => {
    const files = { ...split, 'eu.tf': maintenance.replaceAll('"prod"', '"prod-eu"') };
    expect(rewritten(files, 'reboot=Never', 'prod').notes.join()).toContain(
      "'prod*' would also match prod-eu",
    );
  });

  it('leaves alone the end of a schedule that is not split', () => {
    const ending = rewritten({ 'main.tf': maintenance }, 'end=2027-03-13T21:00').after;
    expect(startsIn(rewritten(ending, 'localTime=20:00').after)).toEqual(['02-13T20:00', '03-13T20:00']);
  });
});

describe('an edit of all the parts', () => {
  it.each([
    ['end=', ['02-13T22:00', '03-20T22:00', '04-17T22:00']],
    ['end=2027-04-30T00:00', ['02-13T22:00', '03-20T22:00', '04-17T22:00']],
    ['start=2027-01-16T22:00', ['01-16T22:00', '02-13T22:00', '03-20T22:00', '04-17T22:00']],
  ])('gives %s to the whole', (assignment, runs) => {
    const { after, verdicts } = withAll(moved, assignment);
    expect(inOrder(after)).toEqual(runs);
    expect(verdicts.map(({ state }) => state)).not.toContain('refused');
  });

  it('changes no part if one is refused', () => {
    const { changes, verdicts } = withAll(split, 'end=2027-03-01T00:00');
    expect([changes, verdicts[0].reason]).toEqual([[], `It changes only together with ${later}.`]);
  });

  it('gives a new extra run the other values', () => {
    const { schedules } = estateOf(withAll(split, 'reboot=Never', 'extraRuns+=2027-05-01T10:00').after);
    expect(schedules.map(({ entry }) => entry.reboot)).toEqual(['Never', 'Never', 'Never']);
  });

  it('skips a day that two parts run on', () => {
    const twice = rewritten(split, 'extraRuns+=2027-02-13T08:00', 'prod').after;
    expect(inOrder(withAll(twice, 'skipRuns+=2027-02-13').after)).toEqual(['04-17T22:00']);
  });

  it('gives the values that skip the same month under another rule', () => {
    const { after, notes } = withAll(split, 'recurrence.offsetDays=3');
    const advice = notes.join(' ').match(/\w+Runs\+=[\dT:-]+/g);
    expect(inOrder(rewritten(after, advice, 'prod').after)).toEqual(['02-12T22:00', '04-16T22:00']);
  });

  it('keeps the skipped day out when the rule and the time both change', () => {
    const weekly = ['recurrence.kind=weekly', 'recurrence.weekdays=Sat', 'localTime=20:00'];
    expect(inOrder(withAll(split, ...weekly).after).slice(4, 6)).toEqual(['03-06T20:00', '04-17T20:00']);
  });

  it('gives the start that keeps a longer interval in step', () => {
    expect(withAll(split, 'recurrence.interval=3').notes.join()).toContain('give it start=2027-05-15T22:00');
  });

  it('names an extra run that the new rule doubles', () => {
    const added = rewritten(split, 'extraRuns+=2027-02-12T22:00', 'prod').after;
    expect(withAll(added, 'recurrence.offsetDays=3').notes.join()).toContain(
      'Remove that, or both start at once.',
    );
  });
});
