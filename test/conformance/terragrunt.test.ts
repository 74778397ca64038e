import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { loadSource } from '../../main/cli/source';
import { maintenanceBlock } from '../support/code';
import { lacks, tools } from '../support/needs';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = 'Terragrunt units, beside terragrunt apply';

const names = ['text', 'untyped', 'map', 'list', 'paths', 'from_file', 'from_flag', 'left_out'];
const all = `jsonencode([${names.map((name) => `var.${name}`).join(', ')}, local.generated, file("note.txt"), fileset(".", "*.txt"), module.inner.word])`;
const module = {
  'modules/m/main.tf': `
${names
  .map((name) => `variable "${name}" {\n${name === 'untyped' ? '' : 'type = any\n'}default = "default"\n}`)
  .join('\n')
  .replaceAll(/(variable "(text|from_\w+)" \{\ntype = )any/g, '$1string')}
module "inner" { source = "../inner" }
output "all" { value = ${all} }
`,
  'modules/m/generated.tf': 'locals { generated = "not generated" }',
  'modules/m/note.txt': 'of the module',
  'modules/inner/main.tf': 'output "word" { value = "inner" }',
};
const local = 'terraform {\n  source = "${get_repo_root()}/modules//m"\n}\n';
const include = (name, more = '') =>
  `include "${name}" {\npath = find_in_parent_folders("${name}.hcl")\n${more}\n}\n`;
const paths = `[
  path_relative_to_include("root"), path_relative_from_include("root"), basename(get_terragrunt_dir()), basename(get_parent_terragrunt_dir("root")),
  basename(get_original_terragrunt_dir()), get_path_from_repo_root(), get_path_to_repo_root(), basename(dirname(find_in_parent_folders("env.hcl"))),
  find_in_parent_folders("none.hcl", "fallback"), read_terragrunt_config("none.hcl", { a = 1 }), file("note.txt"),
]`;
const own =
  'inputs = {\ntext = "own"\nuntyped = [1]\nmap = { b = { y = 2 }, c = [3], d = null }\nlist = [3]\nleft_out = null\n}\n';

const units = {
  shallow: include('root') + include('common') + local + own,
  deep:
    include('root', 'merge_strategy = "deep"') + include('common', 'merge_strategy = "deep"') + local + own,
  unmerged: `${include('root', 'merge_strategy = "no_merge"\nexpose = true')}${local}inputs = {\ntext = include.root.locals.env.locals.name\nmap = include.root.inputs.map\npaths = ${paths}\n}\n`,
  inherited: include('common'),
  'var-files': `terraform {
  source = "../../../modules//m"
  extra_arguments "a" {
    commands           = get_terraform_commands_that_need_vars()
    arguments          = ["-var", "from_flag=flag"]
    required_var_files = ["\${get_terragrunt_dir()}/../env.tfvars"]
    optional_var_files = ["\${get_terragrunt_dir()}/none.tfvars"]
  }
  extra_arguments "b" {
    commands  = ["destroy"]
    arguments = ["-var=text=destroyed"]
  }
}
inputs = merge(jsondecode(read_tfvars_file("../env.tfvars")), { text = "input", from_file = "input", from_flag = "input" })
`,
  git: 'terraform {\n  source = "git::file://TOP//modules/m?ref=v1"\n}\ninputs = { text = "by Git", from_flag = null, from_file = { a = 1 } }\n',
};
const files = {
  ...module,
  'live/root.hcl': `
locals { env = read_terragrunt_config(find_in_parent_folders("env.hcl")) }
generate "g" {
  path      = "generated.tf"
  if_exists = "overwrite"
  contents  = "locals { generated = \\"\${local.env.locals.name}\\" }"
}
inputs = merge(local.env.inputs, { text = "root", map = { a = 1, b = { x = 1 }, c = [1], d = 1 }, list = [1], paths = ${paths} })
`,
  'live/common.hcl': `${local}inputs = { list = [2], from_flag = "common", left_out = ["common"] }\n`,
  'live/note.txt': 'beside the root',
  'live/prod/env.hcl':
    'locals {\nname = basename(get_terragrunt_dir())\n}\ninputs = { from_file = basename(get_original_terragrunt_dir()) }\n',
  'live/prod/env.tfvars': 'from_file = "file"\nlist = ["file"]\n',
  'live/prod/var-files/terraform.tfvars': 'text = "tfvars"\n',
  'live/prod/var-files/more.txt': '',
  ...Object.fromEntries(
    Object.entries(units).map(([name, text]) => [`live/prod/${name}/terragrunt.hcl`, text]),
  ),
  ...Object.fromEntries(
    ['shallow', 'deep', 'unmerged'].map((name) => [`live/prod/${name}/note.txt`, 'of the unit']),
  ),
};

describe.skipIf(lacks(suite, 'terraform', 'terragrunt'))(suite, () => {
  it('give their modules the same values', async () => {
    const { run } = await rigForTest();
    const top = scratch(files);
    const gitUnit = join(top, 'live/prod/git/terragrunt.hcl');
    writeFileSync(gitUnit, readFileSync(gitUnit, 'utf8').replace('TOP', top));
    for (const args of [
      ['init'],
      ['add', '.'],
      ['-c', 'user.name=a', '-c', 'user.email=a@example.com', 'commit', '-m', 'a'],
      ['tag', 'v1'],
    ])
      await run(top, 'git', ...args);
    const terragrunt = (name, ...args) =>
      run(
        join(top, 'live/prod', name),
        join(tools.terragrunt, 'bin/terragrunt'),
        'run',
        '--tf-path=terraform',
        '--',
        ...args,
      );
    const theirs = {};
    for (const name of Object.keys(units)) {
      await terragrunt(name, 'apply', '-auto-approve');
      theirs[`live/prod/${name}`] = JSON.parse(await terragrunt(name, 'output', '-raw', 'all'));
    }

    for (const unit of Object.keys(theirs))
      writeFileSync(join(top, unit, 'schedule.tf'), maintenanceBlock({}, { tags: `{ all = ${all} }` }));
    const valuesIn = async (folder) =>
      Object.fromEntries(
        (await loadSource(join(top, folder), {})).inCode.schedules.map(({ root, resource }) => {
          const value = resource.body.tags.all;
          return [root.path, typeof value === 'string' ? JSON.parse(value) : value];
        }),
      );
    expect(await valuesIn('.')).toEqual(theirs);
    expect(await valuesIn('live/prod/deep')).toEqual({ 'live/prod/deep': theirs['live/prod/deep'] });

    // The cache holds another version than the unit now names.
    writeFileSync(gitUnit, readFileSync(gitUnit, 'utf8').replace('ref=v1', 'ref=v2'));
    expect(await valuesIn('live/prod/git')).toEqual({});
  });
});
