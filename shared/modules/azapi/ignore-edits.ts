import { formatPath, type JsonKey } from '../../support/json';
import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import {
  addMember,
  removeItem,
  removeMembers,
  replaceCode,
  setArgument,
  type TextEdit,
} from '../../syntax/hcl/edit';
import { liftedCode } from '../../syntax/hcl/layout';
import { printValue, quote } from '../../syntax/hcl/print';
import { argumentOf, codeOf, unwrapped } from '../../syntax/hcl/query';
import { isName } from '../../syntax/hcl/scan';
import type { Expression } from '../../syntax/hcl/syntax';
import { changeLifecycleList, lifecycleItems, meansAll } from '../tree/lifecycle';
import type { Module, Resource } from '../tree/module';
import { anyItem, dotted, hasTextBody, isItem, partsOf } from './body';
import {
  bodyChangesOf,
  hasComputedPaths,
  ignoredByLifecycle,
  ignoredByProvider,
  type Ignored,
} from './ignored';

// The single edits of `ignore_body_changes` and `lifecycle.ignore_changes`.

/** In an object, Terraform takes `a["x.y"]` for the whole of `a`, so only a bare name will do. */
export const fitsLifecycle = (step: JsonKey): boolean => (isItem(step) ? step !== anyItem : isName(step));

/** A key may hold dots or be a number, so the body is asked first. */
function referenceTo(module: Module, resource: Resource, path: string): string {
  const steps =
    partsOf(module, resource).find((part) => dotted(part.steps) === path)?.steps ??
    path
      .replace(/\[(\d+)\]/g, '.$1')
      .split('.')
      .map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  if (!steps.every(fitsLifecycle))
    throw new UserError(
      `lifecycle.ignore_changes cannot name ${quoted(path)}. Ignore its parent property instead.`,
    );
  return formatPath(['body', ...steps]);
}

export type IgnoreChange = (resource: Resource, module: Module) => TextEdit[];

const othersThan = (kept: readonly string[], ignored: readonly Ignored[]): Expression[] =>
  ignored.flatMap(({ path, item }) => (kept.includes(path) ? [] : item));

export const keepByProvider =
  (kept: readonly string[]): IgnoreChange =>
  (resource) => {
    const { file } = resource;
    const attribute = bodyChangesOf(resource);
    if (attribute?.value.kind !== 'tuple' || hasComputedPaths(resource)) return [];
    if (kept.length === 0) return removeItem(file, attribute);
    return removeMembers(file, attribute.value, othersThan(kept, ignoredByProvider(resource)));
  };

/** `all` goes too, since the paths that are kept take its place. */
export const keepByLifecycle =
  (kept: readonly string[]): IgnoreChange =>
  (resource) => {
    const all = lifecycleItems(resource, 'ignore_changes').filter(meansAll);
    const remove = [...all, ...othersThan(kept, ignoredByLifecycle(resource))];
    return changeLifecycleList(resource, 'ignore_changes', { remove });
  };

/** With no list yet, it writes all the paths at once. */
export const addByProvider =
  (path: string, all: readonly string[]): IgnoreChange =>
  (resource) => {
    const { file, block } = resource;
    const list = bodyChangesOf(resource)?.value;
    if (list?.kind !== 'tuple') return setArgument(file, block, 'ignore_body_changes', printValue(all));
    return ignoredByProvider(resource).some((each) => each.path === path)
      ? []
      : addMember(file, list, quote(path));
  };

export const addByLifecycle =
  (paths: readonly string[]): IgnoreChange =>
  (resource, module) => {
    const listed = ignoredByLifecycle(resource).map(({ path }) => path);
    const add = paths
      .filter((path) => !listed.includes(path))
      .map((path) => referenceTo(module, resource, path));
    return changeLifecycleList(resource, 'ignore_changes', { add });
  };

export const bodyAsObject: IgnoreChange = (resource, module) => {
  const { file, block } = resource;
  const body = argumentOf(block, 'body');
  if (!body || !hasTextBody(module, resource)) return [];
  const call = unwrapped(body);
  const [content] = call.kind === 'call' && call.name === 'jsonencode' ? call.args : [];
  if (!content) {
    const code = liftedCode(file, body);
    return replaceCode(file, body, `jsondecode(${code}${code.startsWith('<<') ? '\n' : ''})`);
  }
  const around = [
    { start: body.start, end: content.start, text: '' },
    { start: content.end, end: body.end, text: '' },
  ];
  // Parentheses keep comments, and let an operator go on below.
  const needsParentheses =
    content.kind === 'conditional' || around.some((range) => /[#/]/.test(codeOf(file, range)));
  return needsParentheses ? [{ start: call.start, end: call.start + 'jsonencode'.length, text: '' }] : around;
};
