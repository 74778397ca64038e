import fc from 'fast-check';
import { expect, it } from 'vitest';
import { perform } from '../../../../../shared/modules/tree/editor';
import { ModuleTree } from '../../../../../shared/modules/tree/tree';

const paths = [
  'main.tf',
  'a/main.tf',
  'a/more.tf',
  'a/x.tf.json',
  'a/b/main.tf',
  'a-b/main.tf',
  'c/README.md',
];
const texts = [
  null,
  '',
  'variable "a" {}\n',
  'module "a" { source = "./a" }\n',
  'module "b" { source = "../a" }\n',
  '=',
];
const write = fc.tuple(fc.constantFrom(...paths), fc.constantFrom(...texts));

const outlineOf = (tree) =>
  tree.modules.map((module) => ({
    folder: module.folder,
    isComplete: module.isComplete,
    files: module.files.map(({ path, text }) => [path, text]),
    callers: tree.usesOf(module).map(({ caller }) => caller.folder),
  }));

it('is the same after edits as when read afresh', () => {
  fc.assert(
    fc.property(fc.array(fc.array(write, { maxLength: 3 }), { maxLength: 6 }), (edits) => {
      let tree = new ModuleTree({
        name: 'top',
        files: new Map(),
        unreadable: new Map([['c/main.tf', 'No.']]),
      });
      for (const writes of edits) {
        tree = perform(tree, (editor) => writes.forEach(([path, text]) => editor.write(path, text)));
        expect(outlineOf(tree)).toEqual(outlineOf(new ModuleTree(tree.source)));
      }
    }),
    { seed: 1 },
  );
});
