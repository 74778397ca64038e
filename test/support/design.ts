import { createModule, folderFor } from '../../shared/modules/design/create';
import { changesBetween } from '../../shared/modules/tree/editor';
import { ModuleTree } from '../../shared/modules/tree/tree';
import { design } from '../../shared/workspace/edit/design';

/** A tree of modules that is edited as the window edits it. */
export class Bench {
  constructor(files = {}, name = 'repo') {
    this.tree = this.start = new ModuleTree({ name, files: new Map(Object.entries(files)) });
  }

  do(operation) {
    this.tree = design(this.tree, null, operation).tree;
    return this;
  }

  create(role, purpose, more = {}) {
    const category = role === 'wrapper' ? 'wrapper' : 'core';
    const plan = {
      role,
      parent: '.',
      provider: 'azurerm',
      family: 'acme',
      category,
      purpose,
      summary: '',
      ...more,
    };
    this.do(createModule(plan));
    return folderFor(plan);
  }

  module(folder = '.') {
    return this.tree.at(folder);
  }

  variable(name, folder = '.') {
    return this.module(folder).variables.find((each) => each.name === name);
  }

  text(path = 'main.tf') {
    return this.tree.source.files.get(path);
  }

  /** The new text of each file that differs from the start. Null for one that is gone. */
  get changed() {
    return Object.fromEntries(
      changesBetween(this.start.source.files, this.tree.source.files).map(({ path, after }) => [path, after]),
    );
  }
}

/** A resource with every described argument that its plan needs. */
export function planFor(provider, type, { ticked = [], expressions = {}, ...more } = {}) {
  const descriptions = new Map(provider.resources.get(type).fields.map(({ name }) => [name, `The ${name}.`]));
  return {
    type,
    label: 'this',
    repetition: null,
    hasTimeouts: true,
    ticked: new Set(ticked),
    descriptions,
    expressions: new Map(Object.entries(expressions)),
    ...more,
  };
}
