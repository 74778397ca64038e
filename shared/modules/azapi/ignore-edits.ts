import { formatPath, type JsonKey } from '../../support/json';
import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import {
  addItem,
  addMember,
  removeItem,
  removeMembers,
  replaceCode,
  setArgument,
  type TextEdit,
} from '../../syntax/hcl/edit';
import { liftedCode } from '../../syntax/hcl/layout';
import { Reference } from '../../syntax/hcl/nodes';
import { printValue, quote } from '../../syntax/hcl/print';
import { argumentOf, attributeOf, codeOf, unwrapped } from '../../syntax/hcl/query';
import { isName } from '../../syntax/hcl/scan';
import type { Expression, HclFile } from '../../syntax/hcl/syntax';
import type { Module, Resource } from '../tree/module';
import { anyItem, dotted, hasTextBody, isItem, partsOf } from './body';
import {
  bodyChangesOf,
  hasComputedPaths,
  ignoredByLifecycle,
  ignoredByProvider,
  lifecycleOf,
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
      `lifecycle.ignore_changes cannot name ${quoted(path)}. Ignore what holds it instead.`,
    );
  return formatPath(['body', ...steps]);
}

export type IgnoreChange = (resource: Resource, module: Module) => TextEdit[];

const withoutOthers = (
  file: HclFile,
  list: Expression<'tuple'>,
  ignored: readonly Ignored[],
  kept: readonly string[],
): TextEdit[] =>
  removeMembers(
    file,
    list,
    ignored.flatMap(({ path, item }) => (kept.includes(path) ? [] : item)),
  );

export const keepByProvider =
  (kept: readonly string[]): IgnoreChange =>
  (resource) => {
    const { file } = resource;
    const attribute = bodyChangesOf(resource);
    if (attribute?.value.kind !== 'tuple' || hasComputedPaths(resource)) return [];
    if (kept.length === 0) return removeItem(file, attribute);
    return withoutOthers(file, attribute.value, ignoredByProvider(resource), kept);
  };

export const keepByLifecycle =
  (kept: readonly string[]): IgnoreChange =>
  (resource) => {
    const { file } = resource;
    const lifecycle = lifecycleOf(resource);
    const attribute = attributeOf(lifecycle, 'ignore_changes');
    if (!lifecycle || !attribute) return [];
    const list = attribute.value;
    const ignored = ignoredByLifecycle(resource);
    if (list.kind === 'tuple' && (kept.length > 0 || list.items.length > ignored.length))
      return withoutOthers(file, list, ignored, kept);
    const isAlone =
      codeOf(file, { start: lifecycle.open + 1, end: lifecycle.end - 1 }).trim() === codeOf(file, attribute);
    return removeItem(file, isAlone ? lifecycle : attribute);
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
  (path: string, all: readonly string[]): IgnoreChange =>
  (resource, module) => {
    const { file, block } = resource;
    if (ignoredByLifecycle(resource).some((each) => each.path === path)) return [];
    const lifecycle = lifecycleOf(resource);
    const list = argumentOf(lifecycle, 'ignore_changes');
    if (list?.kind === 'tuple' && (list.items.length > 0 || list.end - list.start > '[]'.length))
      return addMember(file, list, referenceTo(module, resource, path));
    const references = all.map((each) => new Reference(referenceTo(module, resource, each)));
    return lifecycle
      ? setArgument(file, lifecycle, 'ignore_changes', printValue(references))
      : addItem(file, block, `lifecycle {\n  ignore_changes = ${printValue(references, '  ')}\n}`);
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
