import { describe, expect, it } from 'vitest';
import { exportInto, oldExport } from '../support/export';
import { lacks } from '../support/needs';
import { rigForTest } from '../support/rig';

// azapi and ARM cannot be run here. test/unit/shared/export/upgrade.test.ts reads their code instead.

const suite = 'upgrading an export of format 1 with the real provider';

/** The old export, applied. */
async function deployed(name, tool) {
  const { folder, file } = oldExport(name);
  const rig = await rigForTest();
  const run = (...args) => rig.run(folder, tool, ...args);
  await run('init');
  await run('apply', '-auto-approve');

  /** Plans and applies. What the plan did more to than update, by the resource's name in Azure. */
  const apply = async () => {
    await run('init');
    await run('plan', '-out=plan');
    const { resource_changes: changes } = JSON.parse(await run('show', '-json', 'plan'));
    rig.writes.length = 0;
    await run('apply', 'plan');
    const planned = (actions) =>
      changes
        .filter(({ type, change }) => type !== 'terraform_data' && change.actions.join() === actions)
        .map(({ change: { before, after } }) => before ?? after)
        .map(
          ({ name, schedule_name: link, id }) =>
            name ?? (link ? `link of ${link}` : `vm ${id.split('/').at(-1)}`),
        )
        .sort();
    return {
      created: planned('create'),
      destroyed: planned('delete'),
      replaced: [...planned('delete,create'), ...planned('create,delete')],
      triggersLost: changes
        .filter(({ type, change }) => type === 'terraform_data' && change.actions.includes('delete'))
        .map(({ address }) => address),
    };
  };
  return { folder, file, rig, run, apply };
}

describe.skipIf(lacks(suite, 'terraform')).each(['terraform', 'tofu'])(`${suite}: %s`, (tool) => {
  it('destroys and replaces nothing, though the apply comes only after a second export', async () => {
    const { folder, file, rig, run, apply } = await deployed('plain', tool);
    // The old export's adoption of this scope had not been applied yet.
    await run(
      'state',
      'mv',
      'module.patchwindow_prod.module.scope.azurerm_maintenance_assignment_dynamic_scope.this["by-one-tag"]',
      'azurerm_maintenance_assignment_dynamic_scope.dmz',
    );
    const before = new Set(rig.store.keys());

    await exportInto(folder, file, {}, Date.now());
    file.schedules[0].durationMinutes = 180;
    await exportInto(folder, file, {}, Date.now());

    expect(await apply()).toEqual({ created: [], destroyed: [], replaced: [], triggersLost: [] });
    expect(rig.writes.filter(({ method }) => method === 'DELETE')).toEqual([]);
    expect(new Set(rig.store.keys())).toEqual(before);
    const sent = rig.writes.find(({ id }) => id.endsWith('/maintenanceConfigurations/prod'));
    expect(sent.body.properties.maintenanceWindow.duration).toBe('03:00');
    expect(await run('plan', '-detailed-exitcode')).toContain('No changes');
  });

  it('keeps the part in force of each split schedule, with no expiry, and destroys the others', async () => {
    const { folder, file, rig, run, apply } = await deployed('split', tool);
    const { notices } = await exportInto(folder, file, {}, Date.now());
    expect(notices).toContainEqual(
      expect.stringContaining(
        'destroys early-from-2046-01-13, job-from-2046-01-05 and late-from-2046-01-14,',
      ),
    );

    expect(await apply()).toMatchObject({
      created: [],
      destroyed: [
        'early-from-2046-01-13',
        'job-from-2046-01-05',
        'late-from-2046-01-14',
        'late-from-2046-01-14-linux',
        'link of job-from-2046-01-05',
        'vm early-from-2046-01-13',
        'vm late-from-2046-01-14',
        'web-servers-from-2046-01-14',
      ],
      // An Automation schedule cannot lose its expiry in place.
      replaced: ['job-from-2021-01-01', 'link of job-from-2021-01-01'],
    });
    const named = (type) =>
      [...rig.store.values()].filter(({ id }) => id.split('/').at(-2).toLowerCase() === type);
    const windows = rig.writes
      .filter(({ method, id }) => method === 'PUT' && id.includes('/maintenanceConfigurations/'))
      .map(({ id, body }) => [
        id.split('/').at(-1),
        body.properties.maintenanceWindow.expirationDateTime || null,
      ]);
    expect(Object.fromEntries(windows)).toMatchObject({ early: null, 'late-from-2021-01-17': null });
    expect(
      named('schedules').map(({ name, properties }) => [name, properties.expiryTime.slice(0, 4)]),
    ).toEqual([['job-from-2021-01-01', '9999']]);
    expect(named('jobschedules')).toHaveLength(1);
    expect(new Set(named('configurationassignments').map(({ name }) => name))).toEqual(
      new Set([
        'early',
        'early-on-2045-06-03-0800',
        'late-from-2021-01-17',
        'late-from-2021-01-17-linux',
        'web-servers-from-2021-01-17',
      ]),
    );
    expect(await run('plan', '-detailed-exitcode')).toContain('No changes');
  });
});
