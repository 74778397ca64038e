import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { dynamicScope, maintenance } from '../../support/dialect-samples';
import { inFolder, readingCase } from '../../support/estate';

const remote = 'git::https://example.com/patching.git';
const byInputs = `module "patch" {
  source = "${remote}"
  name   = "mc"
  window = { start_date_time = "2026-06-06 22:00", duration = "03:00", time_zone = "UTC", recur_every = "Week Saturday" }
  install_patches = { reboot = "Never", windows = { classifications_to_include = ["Security"] } }
}
`;
const givenId = `${maintenance}
module "vms" {
  source = "${remote}"
  maintenance_configuration_id = azurerm_maintenance_configuration.prod.id
}
`;

describe('a schedule that a policy assigns', () => {
  it('is not imported without its machines', () => {
    const { out, objections } = readingCase('assignment-by-policy').json('import', '.', '--out=p.json');
    expect(out).toBeNull();
    expect(JSON.stringify(objections)).toContain('azurerm_subscription_policy_assignment.patch');
  });

  it('keeps them once it is adopted as the import says', () => {
    const { folder, json, run } = readingCase('assignment-by-policy');
    const { notCarried } = json('import', '.', '--out=patchwindow.json', '--adopt=moved');
    const [id] = /module\.\S+\.id/.exec(notCarried[0].todo);
    run('export', 'patchwindow.json');
    const path = join(folder, 'main.tf');
    const kept = readFileSync(path, 'utf8')
      .replace(/^resource "azurerm_maintenance_configuration"[^]*?^\}\n/m, '')
      .replace('azurerm_maintenance_configuration.mc.id', id);
    writeFileSync(path, kept);
    expect(json('coverage', '.').machines).toMatchObject([
      { name: 'vm1', state: 'covered', schedules: ['mc'] },
    ]);
  });

  it('is not replaced unasked, and its copy is said to lack them', () => {
    const { run } = readingCase('assignment-by-policy');
    expect(run('set', '.', 'mc', 'name=other')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('until a remediation task runs'),
    });
    expect(run('set', '.', 'mc', '--copy-as=other').stdout).toContain('assigns no machines to the copy');
  });
});

describe('a schedule that another root assigns', () => {
  const scopeOf = (id) => dynamicScope.replace('azurerm_maintenance_configuration.prod.id', id);
  const withOutput = `${maintenance}\noutput "id" { value = azurerm_maintenance_configuration.prod.id }\n`;

  it('is imported only by adoption where that takes its ID from a Terragrunt dependency', () => {
    const { json } = inFolder({
      'window/main.tf': withOutput,
      'window/terragrunt.hcl': 'inputs = {}\n',
      'scope/main.tf': `variable "id" {}\n${scopeOf('var.id')}`,
      'scope/terragrunt.hcl':
        'dependency "w" { config_path = "../window" }\ninputs = { id = dependency.w.outputs.id }\n',
    });
    expect(json('import', '.', '--out=p.json').out).toBeNull();
    expect(json('import', '.', '--out=p.json', '--adopt=import').out).toBe('p.json');
  });

  it('is not replaced unasked', () => {
    const state = 'storage_account_name = "s"\ncontainer_name = "c"\nkey = "k"';
    const { run } = inFolder({
      'window/main.tf': `${withOutput}terraform {\nbackend "azurerm" {\n${state}\n}\n}\n`,
      'scope/main.tf': `data "terraform_remote_state" "w" {\nbackend = "azurerm"\nconfig = {\n${state}\n}\n}\n${scopeOf('data.terraform_remote_state.w.outputs.id')}`,
    });
    expect(run('set', '.', 'azurerm_maintenance_configuration.prod', 'name=other')).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('until its root is applied too'),
    });
  });
});

describe('a module that is not at hand', () => {
  it('stops the import of a schedule whose ID it is given', () => {
    const { json } = inFolder({ 'main.tf': givenId });
    expect(json('import', '.', '--out=p.json').out).toBeNull();
    expect(json('import', '.', '--out=p.json', '--adopt=moved').out).toBe('p.json');
  });

  it('lets the schedule in its inputs be paused, but neither imported nor removed', () => {
    const { json, run, firstRuns } = inFolder({ 'main.tf': byInputs });
    expect(json('import', '.', '--out=p.json').notCarried).toMatchObject([{ isLeftOut: true }]);
    expect(run('set', '.', 'mc', '--remove').status).toBe(1);
    expect(run('set', '.', 'mc', 'extraRuns+=2027-01-05T10:00').stderr).toContain('It may assign machines');
    expect(run('set', '.', 'mc', 'skipRuns+=2027-01-02').stdout).toContain('"2027-01-09 22:00"');
    expect(Date.parse(firstRuns().mc)).toBe(Date.parse('2027-01-09T22:00Z'));
  });

  it.each([
    ['set', '.', '*', 'reboot=Never'],
    ['set', '.', 'weekend', 'reboot=Never'],
  ])('is named by %s %s %s', (...args) => {
    expect(inFolder({ 'main.tf': givenId }).run(...args).stderr).toContain(`${remote} is not here`);
  });

  it.each(['import', 'migrate'])('is named by %s where nothing else was found', (command) => {
    const { run } = inFolder({ 'main.tf': `module "patching" {\n  source = "${remote}"\n}\n` });
    expect(run(command, '.', '--out=p.json').stderr).toMatch(/^Not all of the code was read/);
  });
});
