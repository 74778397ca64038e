import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { withAzapiStandIn } from '../support/azapi-stand-in';
import { filesOf } from '../support/core';
import { lacks } from '../support/needs';
import { automation, azure, events, legacy, project, schedule } from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = 'secrets with the real provider against the mock';

const file = project(
  [
    schedule({ tags: { hook: '${secret:hook}' }, events: events.slice(1) }),
    automation({
      name: 'wake',
      description: 'costs $${secret:hook} "$${x}"',
      runbook: { name: 'Start-VMs', parameters: { password: '${secret:password}', plain: '${secret:no}' } },
    }),
    legacy({ name: 'old', description: '${secret:password}' }),
  ],
  { secrets: ['hook', 'password', 'owner'], azure: { ...azure, tags: { owner: '${secret:owner}' } } },
);

const values = {
  TF_VAR_secret_hook: 'SECRET-hook',
  TF_VAR_secret_password: 'SECRET-password',
  TF_VAR_secret_owner: 'SECRET-owner',
};

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('reach Azure, plan empty, and are never printed', async () => {
    const { run, attempt, env, writes } = await rigForTest();
    const folder = scratch(filesOf(file));
    await run(folder, 'terraform', 'init');
    Object.assign(env, values);
    const applied = await attempt(folder, 'terraform', 'apply', '-auto-approve');
    expect(applied.output.match(/(Warning|Error): .*/g)).toBeNull();

    const sent = (part) => writes.find(({ id }) => id.includes(part)).body;
    expect(sent('/maintenanceConfigurations/prod').tags).toMatchObject({
      hook: 'SECRET-hook',
      owner: 'SECRET-owner',
    });
    expect(sent('/schedules/wake').properties.description).toBe('costs $SECRET-hook "$${x}"');
    expect(sent('/jobSchedules/').properties.parameters).toEqual({
      password: 'SECRET-password',
      plain: '${secret:no}',
    });
    expect(JSON.stringify(sent('/deployments/old'))).toContain('"description":"SECRET-password"');
    const again = await run(folder, 'terraform', 'plan', '-detailed-exitcode');
    expect(again).toContain('No changes');

    Object.assign(env, { TF_VAR_secret_hook: 'SECRET-new', TF_VAR_secret_password: 'SECRET-other' });
    const rotated = await attempt(folder, 'terraform', 'plan', '-detailed-exitcode');
    expect(rotated.status).toBe(2);
    expect([applied.output, again, rotated.output].join('').match(/.*SECRET.*/g)).toBeNull();
  });

  it('are taken by the azapi modules too, in a stand-in for that provider', async () => {
    const { run, env } = await rigForTest();
    const files = filesOf(
      { ...file, schedules: file.schedules.map((each) => ({ ...each, events: [] })) },
      'azapi',
    );
    const folder = scratch(new Map(Array.from(files, ([path, text]) => [path, withAzapiStandIn(text)])));
    await run(folder, 'terraform', 'init');
    Object.assign(env, values);
    expect(await run(folder, 'terraform', 'apply', '-auto-approve')).not.toContain('SECRET');
    expect(readFileSync(join(folder, 'terraform.tfstate'), 'utf8')).toContain(
      '"password": "SECRET-password"',
    );
    expect(await run(folder, 'terraform', 'plan', '-detailed-exitcode')).toContain('No changes');
  });
});
