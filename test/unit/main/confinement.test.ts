import { chmodSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { locateBicep } from '../../../main/bicep/build';
import { locateProgram } from '../../../main/files/programs';
import { locateTool } from '../../../main/terraform/locate';
import { patchwindow } from '../../support/cli';
import { armMaintenance, maintenanceBlock, templateOf } from '../../support/code';
import { project, schedule } from '../../support/projects';
import { scratch } from '../../support/scratch';

const named = (name, label) => maintenanceBlock({}, { name }, label);
const calling = (label, source) => `module "${label}" { source = "${source}" }\n`;

/** `repo`, beside a folder whose every file would show the word "canary" if it were read. */
function besideCanaries(files, links = {}) {
  const top = scratch({
    'far/main.tf': named('"canary"', 'canary'),
    'far/name.txt': 'canary',
    'far/far.tfvars': 'name = "canary"',
    'far/project.json': JSON.stringify(project([schedule({ name: 'canary' })])),
    'far/lint.json': '{ "canary": [] }',
    'far/template.json': templateOf([{ ...armMaintenance(), name: 'canary' }])['azuredeploy.json'],
    ...Object.fromEntries(Object.entries(files).map(([path, text]) => [`repo/${path}`, text])),
  });
  for (const [path, target] of Object.entries<string>(links)) symlinkSync(target, join(top, 'repo', path));
  return top;
}

function outputOf(top, args, env = {}) {
  const { stdout, stderr } = patchwindow(top, args, env);
  return stdout + stderr;
}

const link = { relativePath: '../far/template.json' };
const prying = {
  'main.tf': [
    'variable "name" {}\n',
    named('var.name', 'input'),
    named('file("../far/name.txt")', 'file'),
    named('templatefile("name.txt", {})', 'linked'),
    named('file("folder/name.txt")', 'through'),
    named('file(".git/token")', 'token'),
    calling('beside', '../far'),
    calling('linked', './folder'),
    calling('fetched', 'some/remote/azurerm'),
  ].join(''),
  '.terraform/modules/modules.json': JSON.stringify({ Modules: [{ Key: 'fetched', Dir: '../far' }] }),
  'patchwindow.json': JSON.stringify(project([], { roots: { '.': { varFiles: ['../far/far.tfvars'] } } })),
  ...templateOf([{ type: 'Microsoft.Resources/deployments', name: 'd', properties: { templateLink: link } }]),
};
const links = { 'name.txt': '../far/name.txt', 'far.tf': '../far/main.tf', folder: '../far' };

describe("someone else's repository", () => {
  it.each([
    ['cloned', { '.git/token': 'canary' }],
    ['unpacked', {}],
  ])('%s, reads nothing outside itself and says how to allow it', (_, git) => {
    const top = besideCanaries({ ...prying, ...git }, links);
    for (const command of ['next', 'lint']) {
      const output = outputOf(top, [command, 'repo']);
      expect(output).not.toContain('canary');
      expect(output).toContain('pass --allow');
    }
  });

  it('reads a folder that the user allows', () => {
    const args = ['next', 'repo', '--allow', 'far', '--json'];
    const { schedules } = JSON.parse(patchwindow(besideCanaries(prying, links), args).stdout);
    const addresses = schedules.filter(({ name }) => name === 'canary').map(({ address }) => address);
    expect(addresses.map((address) => address.replace('azurerm_maintenance_configuration.', ''))).toEqual(
      expect.arrayContaining(['input', 'file', 'linked', 'through', 'canary', 'module.beside.canary']),
    );
  });

  it.each([
    ['patchwindow.json', '../far/project.json', ['next', 'repo']],
    ['patchwindow.json', '../far/project.json', ['export', 'repo/patchwindow.json', '--out', 'out']],
    ['.patchwindow-lint.json', '../far/lint.json', ['lint', 'repo']],
  ])('cannot link %s to %s for %j', (path, target, args) => {
    const output = outputOf(besideCanaries({ 'main.tf': '' }, { [path]: target }), args);
    expect(output).toContain('leads outside');
    expect(output).not.toContain('canary');
  });

  it('is not part of a home folder that is kept in Git', () => {
    const top = scratch({
      '.git/HEAD': '',
      secret: 'canary',
      'repo/main.tf': named('file("../secret")', 'a'),
    });
    expect(outputOf(top, ['next', 'repo'])).toContain('canary');
    expect(outputOf(top, ['next', 'repo'], { HOME: top, USERPROFILE: top })).not.toContain('canary');
  });

  it('cannot supply a program through a relative entry of PATH', async () => {
    const names = ['git', 'terraform', 'bicep'].map(
      (name) => name + (process.platform === 'win32' ? '.exe' : ''),
    );
    const folder = scratch(Object.fromEntries(names.map((name) => [name, ''])));
    for (const name of names) chmodSync(join(folder, name), 0o755);
    const located = () => Promise.all([locateProgram('git'), locateTool(''), locateBicep()]);
    vi.stubEnv('PATH', relative('.', folder));
    expect(await located()).toEqual([null, null, null]);
    vi.stubEnv('PATH', folder);
    expect(await located()).not.toContain(null);
  });
});
