import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { checkInput } from '../../shared/evaluate/terraform/inputs';
import { builtInBricks } from '../../shared/export/terraform/brick';
import { setIn } from '../../shared/modules/design/blocks';
import {
  setCheck,
  setVariableArgument,
  subjectsOf,
  addValidation,
} from '../../shared/modules/design/edit-validations';
import { readProviderSchema } from '../../shared/modules/design/provider-schema';
import { addResource } from '../../shared/modules/design/resources';
import { addVariable, removeVariable } from '../../shared/modules/design/variables';
import { addBrick, wire } from '../../shared/modules/design/wrapper';
import { lintTree } from '../../shared/modules/lint/lint';
import { parseExpression } from '../../shared/syntax/hcl/parse';
import { Bench, planFor } from '../support/design';
import { makeFolder, removeFolder, writeFiles } from '../support/folders';
import { lacks } from '../support/needs';
import { scratch } from '../support/scratch';
import { startRig } from '../support/terraform';

const suite = 'what the module designer builds, under real Terraform';
const recommended = 'plugin "terraform" {\n  enabled = true\n  preset  = "recommended"\n}\n';

const pathsIn = (fields, above = '') =>
  fields.flatMap(({ name, fields: inner }) => [above + name, ...pathsIn(inner, `${above}${name}.`)]);

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  let home, rig, azurerm;
  beforeAll(async () => {
    home = makeFolder();
    rig = await startRig(home);
    writeFiles(home, { 'schema/main.tf': 'provider "azurerm" {}\n' });
    await rig.run(join(home, 'schema'), 'terraform', 'init', '-backend=false');
    azurerm = readProviderSchema(
      await rig.run(join(home, 'schema'), 'terraform', 'providers', 'schema', '-json'),
      'hashicorp/azurerm',
      '4.59.0',
    );
  });
  afterAll(() => {
    rig.close();
    removeFolder(home);
  });

  it('makes Bricks and a Wrapper that pass lint, fmt, TFLint and validate', async () => {
    const bench = new Bench();
    const withEverything = (type, more) =>
      planFor(azurerm, type, { ticked: pathsIn(azurerm.resources.get(type).fields), ...more });
    const brick = (purpose, ...plans) => {
      const folder = bench.create('brick', purpose);
      for (const plan of plans) bench.do(addResource(folder, azurerm, plan));
      return folder;
    };
    const machines = { variable: 'vm_machines' };
    const bricks = [
      brick('group', planFor(azurerm, 'azurerm_resource_group', { ticked: ['tags'] })),
      brick('patch', withEverything('azurerm_maintenance_configuration')),
      brick('scope', withEverything('azurerm_maintenance_assignment_dynamic_scope')),
      brick(
        'runs',
        withEverything('azurerm_automation_schedule', {
          repetition: { variable: 'runs_all', description: 'The runs.' },
        }),
      ),
      brick('subnet', withEverything('azurerm_subnet')),
      // Blocks inside blocks, of the same name, and secrets inside repeated blocks.
      brick('aks', withEverything('azurerm_kubernetes_cluster')),
      brick(
        'app',
        withEverything('azurerm_linux_web_app', {
          repetition: { variable: 'app_sites', description: 'The sites.' },
        }),
      ),
      brick(
        'vm',
        planFor(azurerm, 'azurerm_network_interface', {
          label: 'nic',
          ticked: ['tags'],
          repetition: { ...machines, description: 'The machines.' },
        }),
        planFor(azurerm, 'azurerm_linux_virtual_machine', {
          ticked: ['tags', 'admin_username', 'admin_password', 'source_image_id'],
          repetition: machines,
          expressions: { network_interface_ids: '[azurerm_network_interface.nic[each.key].id]' },
        }),
      ),
      ...builtInBricks()
        .filter(({ name }) => !name.includes('azapi'))
        .map((from) => bench.create('brick', `my ${from.purpose}`, { from })),
    ];
    const wrapper = bench.create('wrapper', 'all');
    for (const folder of bricks)
      bench.do(addBrick(wrapper, { label: bench.module(folder).purpose, source: `../${folder}` }));
    const call = bench.module(wrapper).calls.find(({ name }) => name === 'vm');
    bench.do(wire(wrapper, call, 'resource_group_object', 'module.group.resource_group'));

    // A Brick is added again, and then gains a required variable whose type changes under its validation.
    const [, patch] = bricks;
    bench.do(addBrick(wrapper, { label: 'second', source: `../${patch}` }));
    bench.do(addVariable(patch, { name: 'patch_notes', description: 'Notes.', type: 'string' }));
    bench.do(addValidation(bench.variable('patch_notes', patch)));
    bench.do(setCheck(patch, 'patch_notes', 0, { subject: [], test: { kind: 'pattern', pattern: '^a' } }));
    bench.do(setVariableArgument(patch, bench.variable('patch_notes', patch), 'type', 'list(string)'));
    bench.do(setIn(bench.module(patch).resources[0], 'properties', '{ notes = join(",", var.patch_notes) }'));
    bench.do(removeVariable(patch, 'patch_properties'));
    expect(bench.variable('second_notes', wrapper)).toBeDefined();

    expect(
      lintTree(bench.tree, { off: [], types: [] }).map(({ path, message }) => `${path} ${message}`),
    ).toEqual([]);
    const folder = scratch(new Map([...bench.tree.source.files, ['.tflint.hcl', recommended]]));
    const clean = { status: 0, output: '' };
    expect(await rig.attempt(folder, 'terraform', 'fmt', '-check', '-diff', '-recursive')).toMatchObject(
      clean,
    );
    expect(
      await rig.attempt(folder, 'tflint', '--recursive', `--config=${folder}/.tflint.hcl`),
    ).toMatchObject(clean);
    await rig.run(join(folder, wrapper), 'terraform', 'init', '-backend=false');
    const { diagnostics } = JSON.parse(
      (await rig.attempt(join(folder, wrapper), 'terraform', 'validate', '-json')).stdout,
    );
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it('makes a Brick with secrets in optional blocks that plans, with them and without', async () => {
    const bench = new Bench();
    const folder = bench.create('brick', 'job');
    const ticked = [
      'image_registry_credential',
      'image_registry_credential.username',
      'image_registry_credential.password',
      'diagnostics',
    ];
    bench.do(addResource(folder, azurerm, planFor(azurerm, 'azurerm_container_group', { ticked })));
    const call = (name, more) => `module "${name}" {
      source = "./${folder}"
      resource_group_object = { id = "x", name = "rg", location = "westeurope" }
      job_name = "${name}"
      job_os_type = "Linux"
      job_container = [{ name = "a", image = "a", cpu = 1, memory = 1 }]
      ${more}
    }\n`;
    const secrets = `job_image_registry_credential = [{ server = "example.com", username = "me", password = "hunter2" }]
      job_diagnostics = { log_analytics = { workspace_id = "00000000-0000-0000-0000-000000000001", workspace_key = "hunter3" } }`;
    const main = `provider "azurerm" {\n  features {}\n}\n${call('bare', '')}${call('full', secrets)}`;
    const root = scratch(new Map([...bench.tree.source.files, ['main.tf', main]]));
    await rig.run(root, 'terraform', 'init', '-backend=false');
    expect(await rig.run(root, 'terraform', 'plan', '-out=plan')).not.toContain('hunter');
    const { resource_changes: changes } = JSON.parse(
      await rig.run(root, 'terraform', 'show', '-json', 'plan'),
    );
    expect(changes.map(({ change }) => change.after)).toMatchObject([
      { image_registry_credential: [], diagnostics: [] },
      {
        image_registry_credential: [{ password: 'hunter2' }],
        diagnostics: [{ log_analytics: [{ workspace_key: 'hunter3' }] }],
      },
    ]);
  });

  it('gives a maintenance configuration validations that refuse what Azure would', async () => {
    const bench = new Bench();
    const folder = bench.create('brick', 'patch');
    const type = 'azurerm_maintenance_configuration';
    bench.do(
      addResource(
        folder,
        azurerm,
        planFor(azurerm, type, { ticked: pathsIn(azurerm.resources.get(type).fields) }),
      ),
    );
    const window = { start_date_time: '2027-01-16 22:00', time_zone: 'UTC' };
    const calls = {
      bare: {},
      good: {
        patch_window: { ...window, duration: '03:55', recur_every: 'Month Second Tuesday Offset4' },
        patch_install_patches: { reboot: 'Never', windows: [{ kb_numbers_to_exclude: ['5034439'] }] },
      },
      long: { patch_window: { ...window, duration: '05:00' } },
      fifth: { patch_window: { ...window, recur_every: 'Month Fifth Tuesday' } },
      iso: { patch_window: { ...window, start_date_time: '2027-01-16T22:00:00Z' } },
      linux: { patch_install_patches: { linux: [{ classifications_to_include: ['Tools'] }] } },
    };
    const common = {
      source: './variables',
      patch_name: 'a',
      patch_scope: 'InGuestPatch',
      resource_group_object: { id: 'x', name: 'rg', location: 'westeurope' },
    };
    // The variables alone need no provider, which would take seconds to start.
    const variables = bench.module(folder).files.filter(({ path }) => path.includes('/variables-'));
    const root = scratch({
      'variables/main.tf': variables.map(({ text }) => text).join('\n'),
      'main.tf.json': JSON.stringify({
        module: Object.fromEntries(
          Object.entries(calls).map(([name, more]) => [name, { ...common, ...more }]),
        ),
      }),
    });
    await rig.run(root, 'terraform', 'init');
    const { stdout } = await rig.attempt(root, 'terraform', 'validate', '-json');
    expect(
      JSON.parse(stdout)
        .diagnostics.map(({ detail }) => detail.split('\n')[0])
        .sort(),
    ).toEqual([
      'Each item of linux.classifications_to_include must be Critical, Security or Other.',
      'The duration must be from 01:30 to 03:55, or 04:00.',
      expect.stringContaining('The recur_every must be like 6Hours'),
      'The start_date_time must be written like 2027-01-16 22:00.',
    ]);
  });

  // [type, default, subject, test, accepted values, refused values]
  const built = [
    [
      'string',
      undefined,
      '',
      { kind: 'oneOf', values: ['LRS', 'a "b" ${c}'] },
      ['"LRS"', '"a \\"b\\" $${c}"'],
      ['"lrs"', '""', 'null'],
    ],
    ['string', 'null', '', { kind: 'oneOf', values: ['LRS'] }, ['"LRS"', 'null'], ['"ZRS"']],
    ['number', undefined, '', { kind: 'oneOf', values: [1, 2.5] }, ['1', '2.5', '"1"'], ['2']],
    ['number', undefined, '', { kind: 'range', min: -1, max: 10 }, ['-1', '10', '0.5'], ['-1.5', '11']],
    ['number', 'null', '', { kind: 'range', min: null, max: 3 }, ['-99', 'null'], ['4']],
    [
      'string',
      undefined,
      '',
      { kind: 'length', min: 2, max: 3 },
      ['"ab"', '"👩‍👩‍👧漢é"'],
      ['"a"', '"abcd"', '"👩‍👩‍👧"'],
    ],
    ['list(string)', undefined, '', { kind: 'length', min: 1, max: null }, ['["a"]'], ['[]']],
    [
      'string',
      undefined,
      '',
      { kind: 'pattern', pattern: String.raw`^\d{2}\$\{"x$` },
      ['"12$${\\"x"'],
      ['"12"', '"١٢$${\\"x"'],
    ],
    [
      'string',
      undefined,
      '',
      { kind: 'guid' },
      ['"9E4E50CF-5a4a-4deb-a466-9086cd9e365b"'],
      ['"9e4e50cf-5a4a-4deb-a466-9086cd9e365b\\n"', '"x9e4e50cf-5a4a-4deb-a466-9086cd9e365b"', '"9e4e50cf"'],
    ],
    [
      'string',
      undefined,
      '',
      { kind: 'cidr' },
      ['"10.0.0.0/16"', '"fd00::/8"', '"10.0.0.1/32"'],
      ['"10.0.0.0"', '"10.0.0.0/33"', '"256.0.0.0/8"'],
    ],
    ['set(string)', 'null', '*', { kind: 'cidr' }, ['null', '[]', '["10.0.0.0/8"]'], ['["10.0.0.0/8", "x"]']],
    [
      'map(object({ disks = optional(list(object({ size = optional(number) }))) }))',
      undefined,
      '*.disks.*.size',
      { kind: 'range', min: 30, max: 64 },
      ['{ a = {} }', '{ a = { disks = [{}, { size = 30 }] } }'],
      ['{ a = {}, b = { disks = [{ size = 29 }] } }'],
    ],
  ];

  it('builds validations on which Terraform and the form give the same verdict', async () => {
    const bench = new Bench({ 'main.tf': '# Cases.\n' });
    const cases = [];
    for (const [type, fallback, path, test, accepted, refused] of built) {
      for (const value of [accepted, refused].flat().map(String)) {
        const name = `v${cases.length}`;
        bench.do(addVariable('.', { name, description: name, type, default: fallback }));
        bench.do(addValidation(bench.variable(name)));
        const subject = subjectsOf(bench.variable(name)).find((each) => each.subject.join('.') === path);
        bench.do(setCheck('.', name, 0, { ...subject, test }));
        cases.push({ name, value, isRefused: refused.includes(value) });
      }
    }
    const values = cases.map(({ name, value }) => `${name} = ${value}\n`).join('');
    const folder = scratch(new Map([...bench.tree.source.files, ['terraform.tfvars', values]]));
    const { stdout } = await rig.attempt(folder, 'terraform', 'plan', '-json');
    const complaints = stdout.split('\n').filter((line) => line.includes('"@level":"error"'));
    const variables = new Map(bench.module().variables.map(({ name, block }) => [name, block]));
    const verdicts = cases.map(({ name, value }) => {
      const given = new Map([[name, parseExpression(value).expression]]);
      const byTerraform = complaints.some(
        (line) => line.includes(`var.${name}"`) || line.includes(`variable \\"${name}\\"`),
      );
      return [name, value, byTerraform, checkInput(name, { variables, locals: new Map(), given }).outcome];
    });
    expect(verdicts).toEqual(
      cases.map(({ name, value, isRefused }) => [name, value, isRefused, isRefused ? 'refused' : 'accepted']),
    );
  });
});
