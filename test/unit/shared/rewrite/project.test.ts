import { expect, it } from 'vitest';
import { rewriteProject } from '../../../../shared/rewrite/project';
import { readAssignments } from '../../../../shared/rewrite/typed-values';
import { now, project, schedule } from '../../../support/projects';

function systemsAfter(changes, assignment) {
  const entry = schedule(changes);
  const values = readAssignments([assignment], entry);
  const [{ windows, linux }] = rewriteProject(project([entry]), 0, { kind: 'set', values }, now).file
    .schedules;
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
