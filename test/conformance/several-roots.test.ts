import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { exportInto } from '../support/export';
import { lacks } from '../support/needs';
import { automation, otherSubscription, project, schedule, vmId } from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = 'several roots with the real provider';

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it("goes from one root to two by export's own commands, and changes nothing in Azure", async () => {
    const scopes = [{ name: "o'brien", subscriptions: [otherSubscription], tags: { a: ['1'], b: ['2'] } }];
    const schedules = [
      schedule({ name: 'dev', ring: 'dev', machines: [vmId('db-1')], scopes }),
      automation({ ring: 'dev', runbook: { name: 'Patch' } }),
      schedule({ ring: 'prod', scopes: [{ name: 'web', osTypes: ['Linux'] }] }),
    ];
    const roots = [
      { folder: 'envs/dev', rings: ['dev'] },
      { folder: 'envs/prod', rings: ['prod'] },
    ];
    const [rig, folder] = [await rigForTest(), scratch()];
    const terraform = (root, ...args) => rig.run(join(folder, root), 'terraform', ...args);
    await exportInto(folder, project(schedules));
    await terraform('.', 'init');
    await terraform('.', 'apply', '-auto-approve');
    rig.writes.length = 0;

    // The state is moved before the new code is written, so a copy of the folder gives the commands.
    const several = project(schedules, { export: { roots } });
    const copy = scratch();
    await exportInto(copy, project(schedules));
    const [, ...commands] = (await exportInto(copy, several)).stateMove.split('\n');
    for (const root of roots) {
      mkdirSync(join(folder, root.folder), { recursive: true });
      await terraform(root.folder, 'init');
    }
    await rig.run(folder, 'sh', '-c', commands.join('\n'));
    await exportInto(folder, several);

    expect(readdirSync(folder).filter((name) => /\.tf$|^moving/.test(name))).toEqual([]);
    expect(await terraform('.', 'state', 'list')).toBe('data.azurerm_resource_group.patchwindow\n');
    for (const root of roots) {
      expect(existsSync(join(folder, root.folder, 'modules'))).toBe(false);
      await terraform(root.folder, 'init');
      expect(await terraform(root.folder, 'apply', '-auto-approve')).toContain(
        '0 added, 0 changed, 0 destroyed',
      );
    }
    expect(rig.writes).toEqual([]);
    expect(Object.keys(JSON.parse(await terraform('envs/dev', 'output', '-json', 'schedule_ids')))).toEqual([
      'dev',
      'job',
    ]);
  });
});
