import { expect, it } from 'vitest';
import { readTypedEdit } from '../../../../../shared/workspace/edit/typed-values';
import { project, schedule, vmId } from '../../../../support/projects';
import { editOfProject } from '../../../../support/rewrite';

function systemsAfter(changes, assignment) {
  const entry = schedule(changes);
  const { values } = readTypedEdit([assignment], entry);
  const [{ windows, linux }] = editOfProject(project([entry]), 0, { kind: 'set', values }).file.schedules;
  return { windows, linux };
}

it.each([
  [{}, 'windows.exclude+=5034439', { windows: { exclude: ['5034439'] }, linux: {} }],
  [{}, 'linux=', { windows: {} }],
  [{}, 'reboot=Never', {}],
  [{ windows: {} }, 'linux.classifications+=Other', { windows: {}, linux: { classifications: ['Other'] } }],
  [
    { linux: {} },
    'linux.classifications+=Other',
    { linux: { classifications: ['Critical', 'Security', 'Other'] } },
  ],
])('from %j, %s patches only what was asked for', (changes, assignment, expected) => {
  expect(systemsAfter(changes, assignment)).toEqual(expected);
});

it('keeps the last system, without which both would be patched', () => {
  expect(() => systemsAfter({ windows: {} }, 'windows=')).toThrow('at least one system');
});

it('says when to apply a moved run, and what its copy reaches', () => {
  const values = [
    { field: ['skipRuns'], value: ['2027-03-13'] },
    { field: ['extraRuns'], value: ['2027-03-20T22:00'] },
  ];
  const file = project([schedule({ machines: [vmId('a')] })]);
  expect(editOfProject(file, 0, { kind: 'set', values }).notes).toEqual([
    expect.stringContaining('apply between Sun 14 Feb 2027 01:55 CET and Sat 13 Mar 2027 21:00 CET'),
    expect.stringContaining('reaches only the machines that are assigned here'),
  ]);
});

it('takes both halves of a move back with its skip', () => {
  const set = (file, ...assignments) =>
    editOfProject(file, 0, { kind: 'set', ...readTypedEdit(assignments, file.schedules[0]) }).file;
  const plain = project([schedule({ machines: [vmId('a')], extraRuns: ['2027-02-06T22:00'] })]);
  const moved = set(plain, 'skipRuns+=2027-03-13', 'extraRuns+=2027-03-20T22:00');
  expect(moved.schedules[0].movedRuns).toEqual({ '2027-03-13': '2027-03-20T22:00' });
  expect(set(moved, 'skipRuns-=2027-03-13')).toEqual(plain);
});

it('speaks of no copy where the only run of a schedule is moved', () => {
  const entry = schedule({ start: '2027-02-01T22:00', recurrence: { kind: 'once' } });
  const { values } = readTypedEdit(['skipRuns+=2027-02-01', 'extraRuns+=2027-02-05T22:00'], entry);
  const { notes } = editOfProject(project([entry]), 0, { kind: 'set', values });
  expect(notes.join()).not.toContain('copy');
});
