import { expect, it } from 'vitest';
import { renameVariable } from '../../../shared/modules/design/rename';
import { ModuleTree } from '../../../shared/modules/tree/tree';
import { design } from '../../../shared/workspace/edit/design';
import { sourceOf } from '../../support/code';
import { inFolder, readingCase } from '../../support/estate';
import { readFiles } from '../../support/folders';

const files = readFiles('test/fixtures/reading/terragrunt');
const unit = 'live/prod/terragrunt.hcl';
const withSource = (source, inputs) => ({
  ...files,
  [unit]: `terraform {\n  source = "${source}"\n}\ninputs = {\n${inputs}\n}\n`,
});
const window =
  'start_date_time = "2026-06-07 03:00"\nduration = "03:00"\ntime_zone = "UTC"\nrecur_every = "Week Sunday"';
const sunday = { 'mc-prod': '2027-01-03T03:00:00+00:00' };

it("shows a unit's dates, and never its module's defaults", () => {
  expect(readingCase('terragrunt').firstRuns()).toEqual(sunday);
});

it("edits the unit's inputs, and gives it one in place of a default", () => {
  const { run, folder } = inFolder({ ...files, [unit]: files[unit].replace(/ +start = .*\n/, '') });
  expect(run('set', '.', 'mc-prod', 'start=2026-06-07T04:00').status).toBe(0);
  expect(readFiles(folder)).toEqual({ ...files, [unit]: files[unit].replace('03:00', '04:00') });
});

it('refuses to change an included value that another unit shares', () => {
  const own = 'include {\n  path = find_in_parent_folders()\n}\n';
  const { run } = inFolder({
    ...files,
    'live/terragrunt.hcl': files[unit],
    [unit]: own,
    'live/dev/terragrunt.hcl': own,
  });
  expect(run('set', '.', 'live/prod:mc-prod', 'start=2026-06-07T04:00')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('Other schedules use the same code'),
  });
});

it.each([
  [
    'a verified module',
    'tfr:///Azure/avm-res-maintenance-maintenanceconfiguration/azurerm?version=0.1.0',
    `name = "mc-prod"\nscope = "InGuestPatch"\nwindow = {\n${window}\n}`,
  ],
  [
    'a folder of this repository at a tag',
    'git::https://example.com/ops.git//modules/window?ref=v1',
    `name = "mc-prod"\n${window}`,
  ],
])('shows what the inputs of %s settle', (_, source, inputs) => {
  const { firstRuns, run, folder } = inFolder(withSource(source, inputs));
  expect(firstRuns('live')).toEqual(sunday);
  expect(run('set', 'live', 'mc-prod', 'durationMinutes=120').status).toBe(0);
  expect(readFiles(folder)[unit]).toContain('"02:00"');
});

it.each([
  ['git::https://example.com/ops.git//modules/window?ref=v1', '', 'terragrunt init'],
  ['${get_env("MODULES")}/window', '', 'environment variable MODULES'],
  ['../../modules/window', 'rule = dependency.plan.outputs.rule', 'outputs of a dependency'],
  ['../../modules/window', 'rule = run_cmd("touch", "ran")', 'runs nothing'],
])('gives no date for %s with %j', (source, inputs, reason) => {
  const given = withSource(source, inputs);
  const { firstRuns, run, folder } = inFolder(given);
  expect(Object.values(firstRuns()).filter(Boolean)).toEqual([]);
  expect(run('check', '.').stdout).toContain(reason);
  expect(readFiles(folder)).toEqual(given);
});

it('takes an environment variable from --var', () => {
  const { firstRuns } = inFolder(
    withSource('../../modules/window', 'rule = get_env("RULE", "Day")\nstart = "2026-06-07 03:00"'),
  );
  expect(firstRuns('.', '--var', 'env.RULE=Week Sunday')).toEqual(sunday);
});

it("renames a module's variable in the units too, or refuses", () => {
  const renamed = (all) =>
    design(new ModuleTree(sourceOf(all)), null, renameVariable('modules/window', 'rule', 'every'));
  expect(renamed(files).tree.source.files.get(unit)).toContain('every = "Week Sunday"');
  const computed =
    'terraform { source = "../../modules/window" }\nlocals { all = { rule = "Day" } }\ninputs = local.all\n';
  expect(() => renamed({ ...files, [unit]: computed })).toThrow('Rename it by hand');
});

const remote = 'git::https://example.com/ops.git//maintenance?ref=v1';
const including = (root, inputs = `name = "mc-prod"\n${window}`) => ({
  '.git/HEAD': 'ref: refs/heads/main\n',
  'root.hcl': root,
  [unit]: `include "root" {\n  path = find_in_parent_folders("root.hcl")\n  expose = true\n}\n${withSource(remote, inputs)[unit]}`,
});

it('keeps the inputs that a shared file filters, though some rest on where the repository lies', () => {
  const root = `locals {
  all = {
    checkout  = trimprefix(get_terragrunt_dir(), dirname(get_repo_root()))
    owner     = get_env("OWNER")
    name      = replace(trimprefix(get_terragrunt_dir(), "\${get_repo_root()}/"), "live/", "mc-")
    time_zone = "UTC"
    duration  = null
  }
}
inputs = { for key, value in local.all : key => value if value != null }
`;
  const { firstRuns } = inFolder(including(root, window.replace('time_zone = "UTC"', '')));
  expect(firstRuns()).toEqual(sunday);
});

it("shows a unit's own inputs where those that it includes are unknown", () => {
  const { firstRuns, run } = inFolder(including('inputs = jsondecode(run_cmd("./inputs"))\n'));
  expect(firstRuns()).toEqual(sunday);
  expect(run('check', '.').stdout).toMatch(/root.hcl:1.*\n.*Not all inputs/);
});

it('reads the locals and inputs of an exposed file, one by one or as a whole', () => {
  const root = 'locals {\n  day = "Sunday"\n  zone = "UTC"\n}\ninputs = { label = "mc-prod" }\n';
  const inputs = `name = include.root.inputs.label
start_date_time = "2026-06-07 03:00"
recur_every = "Week \${include.root.locals.day}"
time_zone = values(include.root.locals)[1]`;
  expect(inFolder(including(root, inputs)).firstRuns()).toEqual(sunday);
});

it('does not take a module beside the repository for one of its own', () => {
  const { json } = inFolder({
    ...withSource('${dirname(get_repo_root())}/modules/window', ''),
    '.git/HEAD': '',
  });
  expect(json('next', '.')).toMatchObject({
    schedules: [],
    problems: [{ message: expect.stringContaining('leads out of the open folder') }],
  });
});

it('finds the module of a unit that was written on Windows', () => {
  const { firstRuns } = inFolder({
    ...files,
    [unit]: files[unit].replace('modules/window', 'Modules/Window'),
  });
  expect(firstRuns()).toEqual(sunday);
});

it('reads the nearest of the files that a shared one tries, from a unit deep in the repository', () => {
  const root = `locals {
  found = [for name in ["region", "site", "unit"] : try(
    read_terragrunt_config("\${name}.hcl").locals,
    read_terragrunt_config(find_in_parent_folders("\${name}.hcl")).locals,
    {},
  )]
}
inputs = merge(local.found...)
`;
  const { firstRuns } = inFolder({
    ...including(root, window.replace('time_zone = "UTC"', '')),
    'site.hcl': 'locals { time_zone = "Tokyo Standard Time" }\n',
    'live/site.hcl': 'locals { time_zone = "UTC" }\n',
    'live/prod/unit.hcl': 'locals { name = "mc-prod" }\n',
  });
  expect(firstRuns()).toEqual(sunday);
  expect(firstRuns('live/prod')).toEqual(sunday);
});
