import { describe, expect, it } from 'vitest';
import { applyEdits } from '../../../../../shared/project/edit';
import { readSchedule } from '../../../../../shared/project/read/schedule';
import { fitsPattern } from '../../../../../shared/workspace/edit/choose';
import { withValues } from '../../../../../shared/workspace/edit/entry';
import { ringsAfterRename } from '../../../../../shared/workspace/edit/ring-of';
import { runValues } from '../../../../../shared/workspace/edit/runs/run-values';
import { sharersIn } from '../../../../../shared/workspace/effect/objection';
import { maintenanceBlock } from '../../../../support/code';
import { readFiles } from '../../../../support/folders';
import { automation, project, schedule } from '../../../../support/projects';
import { editOfProject, editOfSeveral, rewritten, workspaceIn } from '../../../../support/rewrite';

const files = { ...readFiles('test/fixtures/estate'), 'linux/main.tf': maintenanceBlock() };
const file = project([
  schedule({ name: 'win', windows: { exclude: ['KB1'] } }),
  schedule({ name: 'lin', linux: {} }),
  automation(),
]);

function planned(pattern, ...assignments) {
  const workspace = workspaceIn({ ...files, 'patchwindow.json': JSON.stringify(file) });
  const plan = editOfSeveral(
    workspace,
    ({ schedule: { name } }) => fitsPattern(pattern, { name, root: '.' }),
    assignments,
  );
  const having = (wanted) =>
    plan.verdicts
      .filter(({ state }) => state === wanted)
      .map(({ member }) => member.schedule.name)
      .sort()
      .join(' ');
  return { ...plan, having };
}

describe('editing several schedules', () => {
  it('excludes a KB wherever Windows is patched, and a shared list gets it once', () => {
    const { having, changes, objections, file: after } = planned('*', 'windows.exclude+=5034439');
    expect([having('changed'), having('passed')]).toEqual(['mc-prod mc-test win', 'job lin mc']);
    expect(changes.map((change) => [change.path, change.after.split('5034439').length - 1])).toEqual([
      ['modules/window/main.tf', 1],
    ]);
    expect(objections).toEqual([]);
    expect(after.schedules).toEqual([
      schedule({ name: 'win', windows: { exclude: ['KB1', '5034439'] } }),
      ...file.schedules.slice(1),
    ]);
  });

  it('names a schedule that shares the value and was not chosen', () => {
    expect(sharersIn(planned('mc-p*', 'reboot=Never').objections)).toEqual(['mc-test']);
  });

  it.each([
    ['windows.exclude-=1', { changed: 'win', same: 'mc-prod mc-test' }],
    ['localTime=22:00', { changed: 'mc-test', same: 'job lin mc mc-prod win' }],
    ['durationMinutes=500', { refused: 'lin mc mc-prod mc-test win', passed: 'job' }],
    ['skipRuns+=2027-01-16', { changed: 'lin win', passed: 'job mc mc-prod mc-test' }],
    ['skipRuns+=2027-03-20', { changed: 'mc-prod' }],
  ])('%s', (assignment, expected) => {
    const { having } = planned('*', assignment);
    for (const [state, names] of Object.entries(expected)) expect(having(state)).toBe(names);
  });

  it('keeps the ring of code in the project', () => {
    const plan = planned('mc-*', 'ring=prod');
    expect([plan.changes, plan.file.ringOf]).toEqual([[], { 'mc-prod': 'prod', 'mc-test': 'prod' }]);
  });

  it('says so when one schedule gains a system', () => {
    const values = [{ field: ['windows', 'exclude'], value: ['1'] }];
    expect(editOfProject(file, 1, { kind: 'set', values }).notes[0]).toContain('adds a Windows block');
    expect(rewritten(files, 'windows.exclude+=1', 'mc').notes[0]).toContain('adds a Windows block');
  });

  it.each([
    ['PROD-*', true],
    ['*-win*s', true],
    ['envs/*:prod-*', true],
    ['prod', false],
    ['prod-w*windows', false],
    ['prod.*', false],
  ])('%s', (pattern, fits) =>
    expect(fitsPattern(pattern, { name: 'prod-windows', root: 'envs/a' })).toBe(fits),
  );
});

const at = (text) => Date.parse(`2027-${text}Z`);
const twiceDaily = { recurrence: { kind: 'hourly', interval: 12 } };

it.each([
  [{}, { skip: [at('01-16T22:00')], add: [at('01-23T20:00')] }, [['2027-01-16'], ['2027-01-23T20:00']]],
  [{ skipRuns: ['16 Jan 2027'] }, { add: [at('01-16T22:00')] }, [undefined, undefined]],
  [{ extraRuns: ['2027-01-23 20:00'] }, { skip: [at('01-23T20:00')] }, [undefined, undefined]],
  [twiceDaily, { skip: [at('01-16T10:00')] }, [['2027-01-16T10:00'], undefined]],
  [
    { ...twiceDaily, skipRuns: ['2027-01-16'] },
    { add: [at('01-16T10:00')] },
    [['2027-01-16T22:00'], undefined],
  ],
])('spells a change of runs: %j', (changes, change, lists) => {
  const entry = schedule(changes);
  const [skips, extras] = runValues(entry, readSchedule(entry, 0), change);
  expect([skips.value, extras.value]).toEqual(lists);
});

it('takes back both halves of a move, also of one that was moved on, and no other extra run', () => {
  const after = (entry, change) => withValues(entry, runValues(entry, readSchedule(entry, 0), change));
  const first = schedule({ extraRuns: ['2027-01-20T22:00'] });
  const moved = after(first, { skip: [at('01-16T22:00')], add: [at('01-23T20:00')] });
  const movedOn = after(moved, { skip: [at('01-23T20:00')], add: [at('01-24T20:00')] });
  expect(movedOn.movedRuns).toEqual({ '2027-01-16': '2027-01-24T20:00' });
  for (const entry of [moved, movedOn]) expect(after(entry, { add: [at('01-16T22:00')] })).toEqual(first);
  expect(after(moved, { skip: [at('01-23T20:00')] })).toEqual({ ...first, skipRuns: ['2027-01-16'] });
});

it.each([
  [['new'], { new: 'prod' }],
  [['new', 'old-on-2027-04-24-2200'], { old: 'prod', new: 'prod' }],
])('carries a ring to a new name, beside %j', (names, expected) => {
  const before = project([], { ringOf: { old: 'prod' } });
  expect(applyEdits(before, ringsAfterRename(before.ringOf, 'old', 'new', names)).ringOf).toEqual(expected);
});
