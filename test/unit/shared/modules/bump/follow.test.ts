import { expect, it } from 'vitest';
import { nextTag, wrappersToFollow } from '../../../../../shared/modules/bump/follow';
import { treeOf } from '../lint/linting';

it.each([
  [['v1.9.3', 'v1.10.2', 'latest'], 'patch', 'v1.10.3'],
  [['1.10.2', 'v1.0.0'], 'minor', '1.11.0'],
  [['disk2/v0.4.1', 'disk2/v1.0.0-rc.1'], 'major', 'disk2/v1.0.0'],
  [['v1.2.3', 'v2.0.0-rc.1'], 'patch', 'v1.2.4'],
  [['v0.1.0-beta'], 'patch', 'v1.0.0'],
  [['2027.01.05', '1.2.3.4'], 'minor', '1.0.0'],
  [[], 'patch', '1.0.0'],
  [['v1.0.0'], 'none', null],
])('after %j, a %s release is %s', (tags, level, tag) => expect(nextTag(tags, level)).toBe(tag));

it('finds the Wrappers that follow, and no deployment or example', () => {
  const calling = (source) => `module "it" { source = "${source}" }\n`;
  const tree = treeOf({
    'disk/main.tf': '',
    'disk/examples/full/main.tf': calling('../..'),
    'vm/main.tf': calling('../disk'),
    'pinned/variables.tf': 'variable "size" {}\n',
    'pinned/main.tf': calling('git::https://git.example/disk.git?ref=v1.0.0'),
    'other/main.tf': calling('git::https://git.example/big-disk.git?ref=v1.0.0'),
    'site/main.tf': calling('../vm'),
    'prod/main.tf': `provider "azurerm" {}\n${calling('../site')}`,
  });
  expect(wrappersToFollow(tree, tree.at('disk'))).toEqual([
    { folder: 'vm', why: 'module.it calls disk.' },
    { folder: 'pinned', why: 'module.it pins disk at v1.0.0.' },
    { folder: 'site', why: 'module.it calls vm.' },
  ]);
});
