import { expect, it } from 'vitest';
import { lintTree } from '../../../../../shared/modules/lint/lint';
import { filesOf } from '../../../../support/core';
import { everything } from '../../../../support/projects';
import { allRules, treeOf } from './linting';

const projects = {
  'Arc machines': everything({ arc: true }),
  events: everything({ withEvents: true }),
  'no azure block': { ...everything(), azure: undefined },
};
const cases = ['terraform', 'azapi'].flatMap((format) =>
  ['root', 'embed'].flatMap((layout) => Object.keys(projects).map((name) => [format, layout, name])),
);

it.each(cases)('an export as %s in the %s layout, with %s, gives no finding', (format, layout, name) => {
  const files = filesOf(projects[name], format, layout);
  const tree = treeOf(Object.fromEntries(files), 'patching');
  expect(tree.modules.length).toBeGreaterThan(8);
  expect([...files.values()].join('')).not.toContain('patchwindow-ignore');
  expect(lintTree(tree, allRules).map(({ path, line, message }) => `${path}:${line} ${message}`)).toEqual([]);
});
