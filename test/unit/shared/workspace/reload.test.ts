import fc from 'fast-check';
import { expect, it } from 'vitest';
import { problemsOf } from '../../../../shared/code/code-schedules';
import { contentOf } from '../../../../shared/code/read/content';
import { load } from '../../../../shared/workspace/load';
import { armMaintenance, maintenanceBlock, sourceOf, templateOf } from '../../../support/code';

const caller = (name) => `variable "rule" { default = "Day" }
module "window" {
  source = "../modules/window"
  name   = "${name}"
  rule   = var.rule
}
`;
const window = (duration) =>
  `variable "name" {}\nvariable "rule" {}\n${maintenanceBlock({ recur_every: 'var.rule', duration }, { name: 'var.name' })}`;
const template = (defaultValue) =>
  templateOf([armMaintenance({ recurEvery: "[parameters('rule')]" })], {
    parameters: { rule: { type: 'string', defaultValue } },
  })['azuredeploy.json'];
const rules = ['rule = "Week Monday"', 'rule = "Week Friday"', 'rule = "'];

/** The texts that each file may have. It may also be missing. */
const versions = {
  'a/main.tf': [caller('a'), caller('other'), 'module "b" {\n  source = "../b"\n}\n'],
  'a/dev.tfvars': rules,
  'a/prod.tfvars': rules,
  'b/main.tf': [caller('b')],
  'b/terraform.tfvars': rules,
  'b/vm.tf': ['resource "azurerm_linux_virtual_machine" "vm" {\n  name = file("vm.txt")\n}\n'],
  'b/vm.txt': ['one', 'two'],
  'config/windows.tfvars': ['size = 1', ...rules],
  'modules/window/main.tf': [window('"02:00"'), window('file("${path.module}/length.txt")')],
  'modules/window/override.tf': ['locals {}', 'locals {'],
  'modules/window/length.txt': ['03:00', '01:30'],
  'arm/azuredeploy.json': [template('Day'), template('Week Sunday')],
  'arm/parameters.json': ['Week Monday', 'Week Friday'].map((value) =>
    JSON.stringify({ parameters: { rule: { value } } }),
  ),
};
const first = Object.fromEntries(Object.entries(versions).map(([path, [text]]) => [path, text]));

const loaded = (files, folder = '') => {
  const there = Object.entries(files).flatMap(([path, text]) => (text ? [[folder + path, text]] : []));
  return load({
    name: 'repo',
    source: sourceOf(new Map(there as never)),
    file: null,
    saved: null,
    machines: null,
  });
};

function summaryOf({ inCode, coverage }, withMachines) {
  const schedules = inCode.schedules.map(({ key, environment, entry, resource }) => [
    key,
    environment,
    entry,
    resource.placeOf([]),
  ]);
  const machines = withMachines && coverage().machines.map(({ name }) => name);
  return contentOf([schedules, problemsOf(inCode), inCode.wanted, machines]);
}

it('gives the same whatever was loaded before', () => {
  const step = fc.tuple(fc.constantFrom(...Object.keys(versions)), fc.nat(), fc.boolean());
  let runs = 0;
  fc.assert(
    fc.property(fc.array(step, { minLength: 6, maxLength: 6 }), (steps) => {
      let files = first;
      const states = steps.map(([path, choice, withMachines]) => {
        const state = (files = { ...files, [path]: versions[path][choice % (versions[path].length + 1)] });
        return (folder) => summaryOf(loaded(state, folder), withMachines).replaceAll(folder, '');
      });
      loaded(first, 'kept/');
      const inTurn = states.map((summaryIn) => summaryIn('kept/'));
      // Nothing has ever been read in such a folder, so nothing can be kept from before.
      expect(inTurn).toEqual(states.map((summaryIn) => summaryIn(`fresh-${runs++}/`)));
    }),
    { seed: 12, numRuns: 40 },
  );
});

it('reads a machine again whose file changed before anything asked for it', () => {
  loaded(first, 'late/');
  const { machines } = loaded({ ...first, 'b/vm.txt': 'two' }, 'late/').coverage();
  expect(machines.map(({ name }) => name)).toEqual(['two']);
});

it.each([
  [{ 'a/dev.tfvars': 'rule = "Day"' }, ['a@a/dev.tfvars']],
  [{ 'a/main.tf': caller('other') }, ['a@a/dev.tfvars', 'a@a/prod.tfvars']],
  [{ 'modules/window/main.tf': window('"03:00"') }, ['a@a/dev.tfvars', 'a@a/prod.tfvars', 'b']],
  [{ 'arm/azuredeploy.json': template('Week Sunday') }, ['arm/azuredeploy.json@arm/parameters.json']],
  [{ 'c/main.tf': caller('c') }, ['c']],
])('reads again only what an edit reaches (%#)', (edit, keys) => {
  const files = { ...first, 'a/prod.tfvars': rules[1] };
  const before = loaded(files).inCode;
  const { roots, schedules } = loaded({ ...files, ...edit }).inCode;
  expect(roots.filter((root) => !before.roots.includes(root)).map(({ key }) => key)).toEqual(keys);
  expect(schedules.filter((code) => !before.schedules.includes(code)).map(({ root }) => root.key)).toEqual(
    keys,
  );
});
