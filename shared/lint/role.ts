import type { Module } from '../module/module';
import type { ModuleTree, Role } from '../module/tree';
import { joinPath } from '../support/paths';

const exampleFolder = /(^|\/)(examples?|samples?|tests?)(\/|$)/;
const embeddedExport = /^\ufeff?# Written by Patchwindow from /;

/** Signs of a root module that takes its provider from the environment, and so has no block for it. */
function isRunDirectly(tree: ModuleTree, { folder, files, calls, variables, outputs }: Module): boolean {
  return (
    exampleFolder.test(folder) ||
    tree.source.files.has(joinPath(folder, 'terraform.tfvars')) ||
    files.some(({ text }) => embeddedExport.test(text)) ||
    calls.some(({ address }) => /^\.\.(\/\.\.)*\/?$/.test(address.text)) ||
    (calls.length > 0 && variables.length === 0 && outputs.length === 0)
  );
}

/** The tree's role for it, unless nothing but the lack of a provider block makes it a module. */
export function lintRoleOf(tree: ModuleTree, module: Module): Role {
  const isSurelyModule = module.name.startsWith('terraform-') || tree.usesOf(module).length > 0;
  return !isSurelyModule && isRunDirectly(tree, module) ? 'deployment' : tree.roleOf(module);
}
