import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { noCodeSchedules } from '../../../shared/code/code-schedules';
import { manifestName } from '../../../shared/code/read/files';
import { programmeOf } from '../../../shared/programme/programme';
import { renamingRing } from '../../../shared/programme/rings/edit';
import { patchwindow } from '../../support/cli';
import { codeIn } from '../../support/code';
import { findingsOf, read } from '../../support/core';
import { exportInto } from '../../support/export';
import { readFiles, writeFiles } from '../../support/folders';
import {
  azure,
  monthWeekday,
  otherSubscription,
  project,
  schedule,
  subscription,
  vmId,
} from '../../support/projects';
import { scratch } from '../../support/scratch';

const web = { name: 'web', assignmentName: 'web', osTypes: ['Linux'] };
const dev = schedule({ name: 'dev', ring: 'dev', recurrence: monthWeekday(2, 'Tuesday', 1) });
const prod = schedule({ ring: 'prod', scopes: [web] });
const byRing = [
  { folder: 'envs/dev', rings: ['dev'] },
  { folder: './envs/prod/', rings: ['Prod'] },
];
const inRoots = (roots, schedules = [dev, prod], options = {}) =>
  project(schedules, { rings: ['dev', 'prod'], export: { roots, ...options } });
const errorsOf = (file) => findingsOf(file).filter(({ code }) => code === 'export-root-invalid');
const stateMoves = ({ stateMove }) => stateMove.split(' &&\n').filter((line) => line.includes(' mv '));

describe('the roots of a project', () => {
  it.each([
    [{}, 'schedules.tf'],
    [{ format: 'azapi', layout: 'embed' }, 'patching.tf'],
    [{ format: 'arm' }, 'azuredeploy.json'],
  ])('each get their own schedules, and share the modules: %j', async (options, data) => {
    const folder = scratch();
    await exportInto(folder, inRoots(byRing, undefined, options));
    const files = readFiles(folder);
    const { schedules, roots } = codeIn(files);
    expect(roots.flatMap(({ problems }) => problems)).toEqual([]);
    expect(schedules.map((code) => [code.root.path.slice(0, 8), code.schedule.name])).toEqual([
      ['envs/dev', 'dev'],
      ['envs/pro', 'prod'],
    ]);
    expect(files[`envs/prod/${data}`]).toBeDefined();
    expect(Object.keys(files).filter((path) => !/^(modules\/|envs\/\w+\/[^/]+$)/.test(path))).toEqual([
      manifestName,
    ]);
  });

  it('in two subscriptions move no state, since a schedule becomes another resource', async () => {
    const roots = byRing.map((root, at) => ({
      ...root,
      subscriptionId: [subscription, otherSubscription][at],
    }));
    const folder = scratch();
    await exportInto(folder, inRoots(roots));
    expect(readFiles(folder)['envs/prod/terraform.tf']).toContain(otherSubscription);
    const moved = await exportInto(folder, inRoots(roots, [dev, { ...prod, ring: 'dev' }]));
    expect(moved.stateMove).toBeNull();
  });

  it("refuse to pass a deployed scope from azapi to one of the user's providers", async () => {
    const elsewhere = [schedule({ scopes: [{ ...web, subscriptions: [otherSubscription] }] })];
    const folder = scratch();
    await exportInto(folder, project(elsewhere, { export: { layout: 'embed' } }));
    const providers = { [otherSubscription]: 'azurerm.apps' };
    const { stateMove } = await exportInto(
      folder,
      project(elsewhere, { export: { layout: 'embed', providers } }),
    );
    expect(stateMove).toContain('The provider of web changes too');
  });

  it.each([
    [{ subscriptionId: 'Production' }, 'not a subscription ID'],
    [{ providers: { apps: 'azurerm.apps' } }, 'not a subscription ID'],
    [{ providers: { home: 'azurerm.a }\nx = {' } }, 'not an azurerm provider'],
  ])('cannot have %j', (more, words) => {
    expect(errorsOf(inRoots([{ folder: '.', rings: ['dev', 'prod'], ...more }]))).toMatchObject([
      { severity: 'error', message: expect.stringContaining(words) },
    ]);
  });

  it('take a schedule by its name before its ring', async () => {
    const { memory } = await exportInto(
      scratch(),
      inRoots([...byRing, { folder: '.', schedules: ['prod'] }]),
    );
    expect(Object.values(memory.roots).map(({ holds }) => Object.keys(holds).length)).toEqual([1, 0, 2]);
  });

  it('must take each schedule once, and offer a root to one that has none', () => {
    const [none] = errorsOf(inRoots(byRing, [dev, prod, schedule({ name: 'stray' })]));
    expect(none).toMatchObject({ schedule: 'stray', severity: 'error' });
    expect(
      none.fixes.map(({ label, edits: [{ origin, value }] }) => [label, origin.path.join('.'), value]),
    ).toEqual([
      ['Export it to envs/dev', 'export.roots.0.schedules', ['stray']],
      ['Export it to envs/prod', 'export.roots.1.schedules', ['stray']],
    ]);
    expect(errorsOf(inRoots([...byRing, { folder: 'x', rings: ['dev'] }]))).toMatchObject([
      { schedule: 'dev', message: expect.stringContaining('envs/dev and x each include dev') },
    ]);
  });

  it.each(['', '..', '../x', '/x', 'C:\\x', 'modules/x', '.git', 'a b', 'ENVS\\dev'])(
    'cannot be in %j',
    (folder) => {
      const found = errorsOf(inRoots([...byRing, { folder }]));
      expect(found.map(({ origin }) => origin.path.join('.'))).toEqual(['export.roots.2.folder']);
    },
  );

  it('are warned of a name that no schedule has', () => {
    expect(errorsOf(inRoots([...byRing, { folder: 'x', schedules: ['Dev', 'prd'] }]))).toMatchObject([
      { severity: 'warning', message: expect.stringContaining('"prd"') },
    ]);
  });

  it('follow a ring that is renamed', () => {
    const edits = renamingRing(programmeOf('', read(inRoots(byRing)), noCodeSchedules), 'prod', 'live');
    expect(edits.map(({ origin }) => origin.path.join('.'))).toContain('export.roots.1.rings.0');
  });

  it('cannot be in the folder of another export', async () => {
    const folder = scratch();
    await exportInto(join(folder, 'envs/dev'), project([dev]));
    await expect(exportInto(folder, inRoots(byRing))).rejects.toThrow('envs/dev holds an export of its own');
  });
});

describe('the state', () => {
  const exported = async (file) => {
    const folder = scratch();
    await exportInto(folder, file);
    return (next) => exportInto(folder, next);
  };

  it('must be moved for a scope that goes to a schedule of another root, and for no other edit', async () => {
    const exportNext = await exported(inRoots(byRing));
    const retagged = { ...prod, name: 'live', scopes: [{ ...web, tags: { a: ['1'], b: ['2'] } }] };
    expect((await exportNext(inRoots(byRing, [dev, retagged]))).stateMove).toBeNull();
    const moved = await exportNext(
      inRoots(byRing, [
        { ...dev, scopes: [web] },
        { ...retagged, scopes: [] },
      ]),
    );
    const [call, type] = ['module.patchwindow_scopes', 'azurerm_maintenance_assignment_dynamic_scope'];
    const command = 'terraform state mv -state=moving-2.tfstate -state-out=moving-1.tfstate';
    expect(stateMoves(moved)).toEqual([
      `${command} '${call}.${type}.many_tags["web"]' '${call}.${type}.this["web"]'`,
      `${command} '${call}.terraform_data.tag_filter["web"]' '${call}.terraform_data.tag_filter["web"]'`,
    ]);
    expect(moved.stateMove).toContain('terraform -chdir=envs/prod state pull > moving-2.tfstate');
  });

  it("must be moved for a scope whose subscription becomes the project's own", async () => {
    const schedules = [
      { ...prod, scopes: [web, { name: 'named', subscriptions: [subscription], osTypes: ['Windows'] }] },
    ];
    const exportNext = await exported(project(schedules, { azure: { ...azure, subscriptionId: undefined } }));
    expect(stateMoves(await exportNext(project(schedules)))).toEqual([
      expect.stringMatching(
        /^terraform state mv -state=moving-1.tfstate 'module.patchwindow_scopes_\w+\.azurerm.*"prod-named"\]' 'module.patchwindow_scopes\./,
      ),
      expect.stringContaining('tag_filter["prod-named"]'),
    ]);
  });

  it('must be moved for the extra runs of a schedule, but not for one that has finished', async () => {
    const extraRuns = ['2026-12-05T08:00', '2027-03-06T08:00'];
    const entry = { ...dev, start: '2026-01-01T22:00', machines: [vmId('db')], extraRuns };
    const exportNext = await exported(inRoots(byRing, [entry]));
    const moves = stateMoves(await exportNext(inRoots(byRing, [{ ...entry, ring: 'prod' }])));
    expect(moves.map((command) => /patchwindow_(\S+)'$/.exec(command)[1])).toEqual([
      'update_manager["dev"]',
      'machines["dev"]',
      'update_manager["dev-on-2027-03-06-0800"]',
      'machines["dev-on-2027-03-06-0800"]',
    ]);
  });

  it('is said to keep what a root held when that root goes', async () => {
    const exportNext = await exported(inRoots(byRing));
    const { notices, stateMove } = await exportNext(inRoots(byRing.slice(0, 1), [dev]));
    expect(stateMove).toBeNull();
    expect(notices).toContainEqual(
      expect.stringContaining('"envs/prod", but prod and web would stay in Azure'),
    );
  });
});

it('the command refuses a change of root until it is forced, and check counts each schedule once', () => {
  const folder = scratch({ 'patchwindow.json': JSON.stringify(project([dev, prod])) });
  const run = (...args) => patchwindow(folder, [...args, '--now', '2027-01-01T00:00Z']);
  expect(run('export', '.').status).toBe(0);
  const late = { ...dev, recurrence: monthWeekday(3, 'Tuesday', 6) };
  const roots = [{ folder: '.', rings: ['prod'] }, byRing[0]];
  writeFiles(folder, { 'patchwindow.json': JSON.stringify(inRoots(roots, [late, prod])) });
  const before = readFiles(folder);

  const refused = run('export', '.');
  expect(refused).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('\n  terraform -chdir=envs/dev state push ../../moving-1.tfstate &&\n'),
  });
  expect(readFiles(folder)).toEqual(before);
  expect(run('export', '.', '--force').status).toBe(0);
  expect(run('export', '.', '--check').status).toBe(0);

  // The banner is the fallback. Without it, only the record marks the files.
  const { 'terraform/envs/dev/main.tf': main } = readFiles(folder);
  writeFiles(folder, { 'terraform/envs/dev/main.tf': main.replace(/^#.*/, '') });
  expect(JSON.parse(run('next', '.', '--json').stdout).schedules.map(({ name }) => name)).toEqual([
    'dev',
    'prod',
  ]);
  expect(run('check', '.').stdout).toContain('ring-order');
  rmSync(join(folder, 'terraform', manifestName));
  expect(JSON.parse(run('next', '.', '--json').stdout).schedules).toHaveLength(3);
});
