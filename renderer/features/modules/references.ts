import type { Module } from '../../../shared/modules/tree/module';

/** What an expression in the module is likely to refer to. */
export function referencesIn({ variables, locals, resources }: Module): string[] {
  return [
    ...variables.map(({ name }) => `var.${name}`),
    ...locals.map(({ name }) => `local.${name}`),
    ...resources.map(({ address }) => `${address}.id`),
  ];
}
