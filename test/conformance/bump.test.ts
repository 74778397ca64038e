import { describe, expect, it } from 'vitest';
import { compareModules } from '../../shared/modules/bump/compare';
import { writeFiles } from '../support/folders';
import { lacks } from '../support/needs';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';
import { treeOf } from '../unit/shared/modules/lint/linting';

const data = (name, body = '') => `resource "terraform_data" "${name}" {\n${body}\n}\n`;
const inFull = (address) => (address.startsWith('module.') ? address : `terraform_data.${address}`);
const moved = (from, to) => `moved {\nfrom = ${inFull(from)}\nto = ${inFull(to)}\n}\n`;
const removed = (destroys) => `removed {\nfrom = terraform_data.a\nlifecycle { destroy = ${destroys} }\n}\n`;
const call = (name, body = '') => `module "${name}" {\nsource = "./brick"\n${body}\n}\n`;
const option = (name, value) => `variable "${name}" { default = ${value} }\n`;
const each = (...keys) => `for_each = toset(${JSON.stringify(keys)})`;
const keyed = (value) => data('a', `for_each = ${value}\ntriggers_replace = each.value.id`);
const brick =
  option('seed', 1) + option('note', 1) + data('a', 'triggers_replace = var.seed\ninput = var.note');

const changes = {
  renamed: [data('a'), data('b')],
  moved: [data('a'), data('b') + moved('a', 'b')],
  moved_in_a_chain: [data('a'), data('c') + moved('b', 'c') + moved('a', 'b')],
  moved_to_nothing: [data('a'), data('c') + moved('a', 'b')],
  moved_and_changed: [data('a', 'triggers_replace = 1'), data('b', 'triggers_replace = 2') + moved('a', 'b')],
  moved_with_a_dependant: [
    data('a') + data('z', 'triggers_replace = terraform_data.a.id'),
    data('b') + data('z', 'triggers_replace = terraform_data.b.id') + moved('a', 'b'),
  ],
  forgotten: [data('a'), removed(false)],
  removed: [data('a'), removed(true)],
  count_added: [data('a'), data('a', 'count = var.on ? 1 : 0') + option('on', true)],
  count_added_off: [data('a'), data('a', 'count = var.on ? 1 : 0') + option('on', false)],
  count_added_with_a_rename: [data('a'), data('b', 'count = 1') + moved('a', 'b')],
  count_dropped: [data('a', 'count = 1'), data('a')],
  count_of_two_dropped: [data('a', 'count = 2'), data('a')],
  count_raised: [data('a', 'count = 2'), data('a', 'count = 3')],
  count_lowered: [data('a', 'count = 2'), data('a', 'count = 1')],
  for_each_added: [data('a'), data('a', each('x'))],
  for_each_added_and_moved: [data('a'), data('a', each('x')) + moved('a', 'a["x"]')],
  moved_to_a_missing_key: [data('a'), data('a', each('x')) + moved('a', 'a["y"]')],
  count_to_for_each: [
    data('a', 'count = 2'),
    data('a', each('x', 'y')) + moved('a[0]', 'a["x"]') + moved('a[1]', 'a["y"]'),
  ],
  count_half_moved: [data('a', 'count = 2'), data('a', each('x', 'y')) + moved('a[0]', 'a["x"]')],
  split: [data('a', each('x', 'y')), data('x') + data('y') + moved('a["x"]', 'x') + moved('a["y"]', 'y')],
  key_added: [keyed('{ x = { id = 1 } }'), keyed('{ x = { id = 1, more = 1 }, y = { id = 2 } }')],
  each_value_changed: [keyed('{ x = { id = 1 } }'), keyed('{ x = { id = 2 } }')],
  input_changed: [data('a', 'input = 1'), data('a', 'input = 2')],
  local_changed: [1, 2].map((n) => `locals { n = ${n} }\n${data('a', 'triggers_replace = local.n')}`),
  default_changed: [1, 2].map((n) => option('n', n) + data('a', 'triggers_replace = var.n')),
  value_made_an_option: [
    data('a', 'triggers_replace = 1'),
    option('n', 1) + data('a', 'triggers_replace = var.n'),
  ],
  call_renamed: [call('m'), call('n')],
  call_moved: [call('m'), call('n') + moved('module.m', 'module.n')],
  call_counted: [call('m'), call('m', 'count = 1')],
  call_counted_and_moved: [call('m'), call('m', 'count = 1') + moved('module.m', 'module.m[0]')],
  call_given_a_trigger: [call('m'), call('m', 'seed = 2')],
  call_given_its_default: [call('m'), call('m', 'seed = 1\nnote = 2')],
  moved_into_a_call: [data('a', 'triggers_replace = 1'), call('m') + moved('a', 'module.m.terraform_data.a')],
  moved_out_of_a_call: [
    call('m'),
    data('a', 'triggers_replace = 1') + moved('module.m.terraform_data.a', 'a'),
  ],
};

const suite = 'bump against real plans';
describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('says major for just those changes that destroy something', async () => {
    const { run } = await rigForTest();
    const names = Object.keys(changes);
    const filesOf = (name, side) => ({ 'main.tf': changes[name][side], 'brick/main.tf': brick });
    const folder = scratch({
      'main.tf': names.map((name) => `module "${name}" { source = "./${name}" }\n`).join(''),
    });
    const install = (side) => {
      for (const name of names) writeFiles(`${folder}/${name}`, filesOf(name, side));
      return run(folder, 'terraform', 'init');
    };
    await install(0);
    await run(folder, 'terraform', 'apply', '-auto-approve');
    await install(1);
    await run(folder, 'terraform', 'plan', '-out=plan');
    const { resource_changes: planned } = JSON.parse(await run(folder, 'terraform', 'show', '-json', 'plan'));
    const destroying = planned
      .filter(({ change }) => change.actions.includes('delete'))
      .map(({ address }) => address.split('.')[1]);

    const levelOf = (name) => compareModules(treeOf(filesOf(name, 0)), treeOf(filesOf(name, 1))).level;
    expect(destroying).toContain('renamed');
    expect(names.filter((name) => levelOf(name) === 'major')).toEqual(
      names.filter((name) => destroying.includes(name)),
    );
    expect(names.filter((name) => levelOf(name) === 'none')).toEqual([]);
  });
});
