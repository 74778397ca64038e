import { readMachineList } from '../../shared/programme/coverage/list/read';
import { effect } from '../../shared/workspace/effect/effect';
import { reportOf } from '../../shared/workspace/effect/report';
import { plainText } from '../../shared/workspace/effect/words';
import { load } from '../../shared/workspace/load';
import { sourceOf } from './code';
import { read } from './core';
import { now, project, vmId } from './projects';

export const april = Date.parse('2027-04-01T00:00Z');

export const workspaceWith = ({ files = {}, file = null, machines = null }) =>
  load({ name: 'folder', source: sourceOf(files), file, saved: file, machines });
export const inProject = (schedules, changes = {}, machines = null) =>
  workspaceWith({ file: read(project(schedules, changes)).file, machines });
export const inCode = (files, machines = null) => workspaceWith({ files, machines });

export const effectOf = (before, after, to = april) => effect(before, after, { from: now, to });
export const reported = (before, after, to = april) =>
  reportOf(effectOf(before, after, to), { windows: Infinity, names: 100 });
export const sentences = (all) => all.map(plainText);

/** Each machine has its name's first word as the value of the tag `ring`. */
export const fleet = (...names) =>
  readMachineList(
    JSON.stringify(
      names.map((name) => ({
        id: vmId(name),
        location: 'westeurope',
        osType: name.endsWith('lin') ? 'Linux' : 'Windows',
        tags: { ring: name.split('-')[0] },
      })),
    ),
    'machines.json',
  );
