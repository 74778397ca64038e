import { unique } from '../../../support/collections';
import { hasTextBody } from '../../azapi/body';
import { ignoredPathsOf, setBodyChanges, setIgnoredPaths } from '../../azapi/ignore';
import {
  bodyChangesOf,
  hasComputedPaths,
  ignoredByLifecycle,
  ignoredByProvider,
  unnamedLists,
  upToList,
} from '../../azapi/ignored';
import { allowsAzapi, azapiLineOf, azapiResourcesOf, type AzapiLine } from '../../azapi/resource';
import { ignoresAll } from '../../tree/lifecycle';
import type { Resource } from '../../tree/module';
import type { CodeFix, LintContext, LintRule, LintReport } from '../rule';

/** It is not safe where it drops `all`, or widens a path to its whole list. */
function rewrite({ module, types }: LintContext, resource: Resource, line: AzapiLine): CodeFix[] {
  if (hasComputedPaths(resource)) return [];
  const paths = ignoredPathsOf(resource);
  const widens = line === '1.x' && upToList(module, resource, paths).join() !== paths.join();
  return [
    {
      label: line === '1.x' ? 'Use ignore_body_changes' : 'Use lifecycle.ignore_changes on an object body',
      isSafe: !ignoresAll(resource) && !widens,
      apply: setIgnoredPaths(module.folder, resource.address, paths, line, types),
    },
  ];
}

/** Why the azapi in use does not know `ignore_body_changes`, if it may not. */
function absenceOf({ module }: LintContext, resource: Resource, line: AzapiLine): string | undefined {
  const allows = (range: string): boolean => allowsAzapi(module, resource, range);
  if (line === '1.x')
    return allows('>=1.9.0') ? undefined : 'ignore_body_changes needs azapi 1.9.0. Raise the version';
  if (resource.type === 'azapi_update_resource' || !allows('>=2.12.0'))
    return `azapi 2.0 removed ignore_body_changes from ${resource.type}. Use lifecycle.ignore_changes`;
  return allows('<2.12.0')
    ? 'azapi 2.0 to 2.11 have no ignore_body_changes. Use lifecycle.ignore_changes, or require 2.12.0'
    : undefined;
}

function* checkBodyChanges(context: LintContext, resource: Resource): Iterable<LintReport> {
  const { module, types } = context;
  const { file, address } = resource;
  const attribute = bodyChangesOf(resource);
  if (!attribute) return;
  const { line, reason } = azapiLineOf(module, resource);
  const absence = absenceOf(context, resource, line);
  if (absence) {
    const fixes = line === '2.x' ? rewrite(context, resource, line) : [];
    yield { file, range: attribute, message: `${reason} ${absence}.`, fixes };
    return;
  }
  const ignored = ignoredByProvider(resource);
  const paths = ignored.map(({ path }) => path);
  const naming = (list: string, wanted: readonly string[], isSafe: boolean): CodeFix[] =>
    hasComputedPaths(resource)
      ? []
      : [{ label: `Ignore ${list}`, isSafe, apply: setBodyChanges(module.folder, address, unique(wanted)) }];
  const reachable = upToList(module, resource, paths);
  for (const [index, { path, item }] of ignored.entries()) {
    const list = reachable[index] ?? path;
    if (list === path) continue;
    yield {
      file,
      range: item,
      message: `ignore_body_changes cannot ignore a property inside a list. Ignore the whole list ${list} instead.`,
      fixes: naming(list, paths.with(index, list), false),
    };
  }
  if (line === '2.x' || hasComputedPaths(resource)) return;
  for (const list of unnamedLists(module, resource, paths, types))
    yield {
      file,
      range: ignored.find(({ path }) => list.startsWith(`${path}.`))?.item ?? attribute,
      message: `Add ${list} to ignore_body_changes. With azapi 1.x, ignoring its parent may not be enough: after the list changes outside Terraform, the plan fails on its read-only properties.`,
      fixes: naming(list, [...paths, list], true),
    };
}

function* checkLifecycle(context: LintContext, resource: Resource): Iterable<LintReport> {
  const { module } = context;
  const [first] = ignoredByLifecycle(resource);
  // A body may be an object from 1.13 on, and Terraform then reaches into it as on 2.x.
  if (!first || (!hasTextBody(module, resource) && allowsAzapi(module, resource, '>=1.13.0'))) return;
  const { line, reason } = azapiLineOf(module, resource);
  const advice = line === '1.x' ? 'Use ignore_body_changes' : 'Write the body as an object';
  yield {
    file: resource.file,
    range: first.item,
    message: `${reason} lifecycle.ignore_changes cannot ignore part of a body that is JSON text. ${advice}.`,
    fixes: allowsAzapi(module, resource, '>=1.9.0') ? rewrite(context, resource, line) : [],
  };
}

export const azapiIgnoreChanges: LintRule = {
  code: 'azapi-ignore-changes',
  severity: 'warning',
  summary: 'Changes made outside Terraform are ignored in a way that this azapi version supports.',
  roles: ['brick', 'wrapper', 'deployment'],
  *check(context) {
    for (const resource of azapiResourcesOf(context.module)) {
      yield* checkBodyChanges(context, resource);
      yield* checkLifecycle(context, resource);
    }
  },
};
