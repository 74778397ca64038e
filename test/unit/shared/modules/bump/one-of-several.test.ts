import { describe, expect, it } from 'vitest';
import { compareModules } from '../../../../../shared/modules/bump/compare';
import { releaseLineOf } from '../../../../../shared/modules/bump/release-line';
import { renameOutput, renameVariable } from '../../../../../shared/modules/design/rename';
import { renameAttribute } from '../../../../../shared/modules/design/rename-attribute';
import { fixTree } from '../../../../../shared/modules/lint/fix';
import { Bench } from '../../../../support/design';
import { readFiles } from '../../../../support/folders';
import { allRules, textsOf, treeOf } from '../lint/linting';

describe("a module's own tags", () => {
  const named = 'terraform-azurerm-acme-network-dns-zone';
  const folders = [
    'modules/storage-account',
    'modules/vnet',
    'modules/vnet/modules/subnet',
    'aws/vnet',
    named,
  ];
  const tree = treeOf(Object.fromEntries(folders.map((folder) => [`${folder}/main.tf`, ''])), 'repo');
  const lineOf = (folder, tags) => releaseLineOf(tags.split(' '), tree, tree.at(folder));

  it.each([
    ['modules/storage-account', 'vnet/v3.0.0 storage-account/v1.4.2 v9.0.0', 'storage-account/v1.4.2'],
    ['modules/storage-account', 'vnet-v3.0.0 storage_account-v1.4.2', 'storage_account-v1.4.2'],
    ['modules/storage-account', 'storage-account@1.4.2 storage-account@2.0.0-rc.1', 'storage-account@1.4.2'],
    ['modules/storage-account', 'vnet/v3.0.0 v1.0.0 1.1.0 latest', '1.1.0'],
    ['modules/storage-account', 'release-1.2.0', 'release-1.2.0'],
    ['modules/storage-account', 'repo-1.2.0', 'repo-1.2.0'],
    ['modules/storage-account', 'vnet/v3.0.0 account/v1.0.0 gone/v2.0.0', undefined],
    ['modules/vnet', 'aws/vnet/v3.0.0 modules/vnet/v1.0.0', 'modules/vnet/v1.0.0'],
    ['modules/vnet/modules/subnet', 'vnet/v3.0.0 v4.0.0', 'vnet/v3.0.0'],
    [named, 'vnet/v3.0.0 dns-zone/v1.0.0', 'dns-zone/v1.0.0'],
  ])('%s among %s is at %s', (folder, tags, latest) => expect(lineOf(folder, tags).latest).toBe(latest));

  it('finds them when only the module is open', () => {
    const alone = treeOf('', 'storage-account');
    const tags = ['vnet/v3.0.0', 'modules/storage-account/v1.4.2'];
    expect(releaseLineOf(tags, alone, alone.at('.')).tags).toEqual(['modules/storage-account/v1.4.2']);
  });

  it.each([
    ['vnet/v3.0.0', 'storage-account/v1.0.0'],
    ['modules/vnet/3.0.0', 'modules/storage-account/1.0.0'],
    ['latest', '1.0.0'],
  ])('beside %s, its first is %s', (tags, first) =>
    expect(lineOf('modules/storage-account', tags).firstTag).toBe(first),
  );
});

describe('a rename breaks callers, and replaces nothing', () => {
  const files = {
    'disk/main.tf': `variable "disk_name" {
  validation {
    condition     = var.disk_name != ""
    error_message = "Give a name."
  }
}
variable "disk_zone" {}
variable "disk_more" { type = map(object({ place = string })) }
resource "azurerm_managed_disk" "this" {
  for_each = var.disk_more
  name     = "\${var.disk_name}-1"
  zone     = var.disk_zone
  location = each.value.place
}
output "disk" { value = azurerm_managed_disk.this }
`,
    'vm/main.tf': `variable "disk_name" {}
variable "disk_zone" {}
module "disk" {
  source    = "../disk"
  disk_name = var.disk_name
  disk_zone = var.disk_zone
}
module "other" {
  source = "acme/other/azurerm"
  name   = module.disk.disk.name
}
`,
  };
  const reasonsAfter = (folder, ...operations) => {
    const bench = operations.reduce((each, operation) => each.do(operation), new Bench(files));
    return compareModules(bench.start, bench.tree, folder).reasons.map(
      ({ level, message }) => `${level} ${message.split(',')[0]}`,
    );
  };

  it('of variables, in the Brick and in its Wrapper', () => {
    const renames = [renameVariable('disk', 'disk_zone', 'a'), renameVariable('disk', 'disk_name', 'b')];
    expect(reasonsAfter('disk', ...renames)).toEqual([
      'major var.disk_name is renamed to b',
      'major var.disk_zone is renamed to a',
    ]);
    expect(reasonsAfter('vm', renames[1])).toEqual([
      'major var.disk_name is renamed to b',
      'major In disk: var.disk_name is renamed to b',
    ]);
  });

  it('of an attribute', () =>
    expect(reasonsAfter('disk', renameAttribute('disk', 'disk_more', ['*', 'place'], 'region'))).toEqual([
      'major var.disk_more[*].place is renamed to region',
    ]));

  it('of an output', () =>
    expect(reasonsAfter('vm', renameOutput('disk', 'disk', 'disks'))).toEqual([
      'major In disk: The output disk is renamed to disks',
    ]));

  it('but a name that changes with it is still reported', () => {
    const suffix = (editor) =>
      editor.write('disk/main.tf', editor.textOf('disk/main.tf').replace('-1', '-2'));
    expect(reasonsAfter('disk', renameVariable('disk', 'disk_name', 'b'), suffix)).toContain(
      'major azurerm_managed_disk.this changes its name',
    );
  });
});

describe('safe fixes', () => {
  it('never call for a major release', () => {
    const tree = treeOf(readFiles('test/fixtures/unprincipled'), 'unprincipled');
    const { tree: fixed } = fixTree(tree, allRules);
    expect(compareModules(tree, fixed, tree.modules[0].folder).level).toMatch(/minor|patch/);
  });

  it('can be kept to one module', () => {
    const code = 'resource "azurerm_lb" "a" {}\n';
    const { tree } = fixTree(treeOf({ 'a/main.tf': code, 'b/main.tf': code }), allRules, 'b');
    expect(Object.keys(textsOf(tree))).toEqual(['a/main.tf', 'b/main.tf', 'b/terraform.tf']);
  });
});
