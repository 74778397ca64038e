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
    stdout: expect.stringContaining('This is shared'),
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
