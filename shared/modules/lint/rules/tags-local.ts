import { listInWords } from '../../../support/words';
import { replaceCode } from '../../../syntax/hcl/edit';
import { printValue } from '../../../syntax/hcl/print';
import {
  attributeOf,
  attributesOf,
  descendantsOf,
  isTrue,
  plainText,
  unwrapped,
} from '../../../syntax/hcl/query';
import type { Expression } from '../../../syntax/hcl/syntax';
import { setIn } from '../../design/blocks';
import { ensureTagsLocal } from '../../design/common';
import type { Operation } from '../../tree/editor';
import type { Local, Module, Placed } from '../../tree/module';
import { marksOf } from '../../tree/principles';
import type { ModuleTree } from '../../tree/tree';
import { tagged } from '../resource-facts.json';
import { headOf, moduleRoles, type CodeFix, type LintRule, type LintReport } from '../rule';
import { addressesIn, plainVariableOf, scopeOf } from '../scope';

const taggedTypes: ReadonlySet<string> = new Set(tagged);

/** The arguments of a `merge`, or else the expression itself. */
function mergedIn(expression: Expression): readonly Expression[] {
  const node = unwrapped(expression);
  return node.kind === 'call' && node.name === 'merge' && !node.expandsLast
    ? node.args.flatMap(mergedIn)
    : [node];
}

const isTagsVariable = (expression: Expression): boolean => plainVariableOf(expression) === 'tags';

/** `var.tags` itself, or with a fallback for null. */
const keepsTags = (node: Expression): boolean =>
  isTagsVariable(node) ||
  (node.kind === 'call' && /^(try|coalesce)$/.test(node.name) && node.args.slice(0, 1).some(isTagsVariable));

function* faultsOfLocal(module: Module, { file, attribute }: Local): Generator<LintReport> {
  const scope = scopeOf(module);
  const sources = [...scope.behind(['local.tags'])];
  // Marks that another module or a data source makes cannot be seen from here.
  if (!module.isComplete || sources.some((address) => /^(module|data)\./.test(address))) return;
  const entries = sources
    .flatMap((address) => scope.locals.get(address)?.attribute.value ?? [])
    .flatMap(descendantsOf)
    .flatMap((node) => (node.kind === 'object' ? node.entries : []))
    .map(({ key, value }) => ({ key: plainText(scope.resolved(key)), value: scope.resolved(value) }));
  // A checkout may have any name, so there the module's full name is taken on trust.
  const isOwnName = (key: string | undefined): boolean =>
    key === undefined ||
    key === module.name ||
    (!module.name.startsWith('terraform-') && key.startsWith('terraform-'));
  const lacks = [
    !entries.some(({ key, value }) => key === 'creation_mode' && plainText(value) === 'terraform') &&
      'creation_mode = "terraform"',
    !entries.some(({ key, value }) => isOwnName(key) && isTrue(value)) && `${module.name} = "true"`,
  ].filter((mark) => mark !== false);
  const lacksVariable = !sources.includes('var.tags');
  if (lacks.length === 0 && !lacksVariable) return;
  const apply: Operation = (editor) => {
    const { start, end } = attribute.value;
    editor.edit(file, [
      ...replaceCode(file, { start, end: start }, `merge(${printValue(marksOf(module.name))}, `),
      { start: end, end, text: ')' },
    ]);
  };
  yield {
    file,
    range: attribute,
    message: `local.tags lacks ${listInWords([...lacks, ...(lacksVariable ? ['var.tags'] : [])])}.`,
    fixes: lacks.length > 0 ? [{ label: 'Add the missing tags', isSafe: false, apply }] : [],
  };
}

interface Taker extends Placed {
  readonly address: string;
  /** True if it is known to take a map of tags. */
  readonly takesTags: boolean;
}

function takersOf(tree: ModuleTree, { resources, calls }: Module): Taker[] {
  return [
    ...resources.map((resource) => ({ ...resource, takesTags: taggedTypes.has(resource.type) })),
    ...calls.map((call) => {
      const callee = tree.calleeOf(call);
      return {
        ...call,
        address: `module.${call.name}`,
        takesTags: callee !== undefined && scopeOf(callee).variables.has('var.tags'),
      };
    }),
  ];
}

export const tagsLocal: LintRule = {
  code: 'tags-local',
  severity: 'warning',
  summary:
    "local.tags adds creation_mode and the module's name to var.tags, and resources and module calls use it.",
  roles: moduleRoles,
  *check({ tree, module }) {
    const scope = scopeOf(module);
    const local = scope.locals.get('local.tags');
    if (local) yield* faultsOfLocal(module, local);
    const usesLocal = scope.reaches((address) => address === 'local.tags');
    // What local.tags is made from cannot use it, or there would be a cycle.
    const upstream = scope.neededBy('local.tags');
    const isWhole = local !== undefined && mergedIn(local.attribute.value).some(keepsTags);
    const fix = (isSafe: boolean, change: Operation): CodeFix => ({
      label: local ? 'Use local.tags' : 'Add local.tags and use it',
      isSafe: isSafe && isWhole,
      apply: (editor) => {
        change(editor);
        ensureTagsLocal(module.folder)(editor);
      },
    });
    const advice = local ? 'Use local.tags' : 'Add local.tags and use it';

    for (const taker of module.isComplete ? takersOf(tree, module) : []) {
      const { file, block, address, takesTags } = taker;
      if (upstream.has(address)) continue;
      const tags = attributeOf(block, 'tags');
      if (!tags) {
        const hasOtherTags = attributesOf(block).some(({ name }) => name.endsWith('_tags'));
        if (takesTags && !hasOtherTags && (local || scope.variables.has('var.tags')))
          yield {
            ...headOf(taker),
            message: `${address} gets no tags. ${advice}.`,
            fixes: [fix(false, setIn(taker, 'tags', 'local.tags'))],
          };
        continue;
      }
      const direct = mergedIn(tags.value).find(isTagsVariable);
      const isMap =
        takesTags || /^(module\.|azapi_)/.test(address) || addressesIn(tags.value).includes('var.tags');
      if (usesLocal(tags.value) || !isMap || unwrapped(tags.value).kind === 'tuple') continue;
      yield {
        file,
        range: tags,
        message: `The tags of ${address} do not come from local.tags, so they lack the tag that names this module. ${advice}.`,
        fixes: direct
          ? [fix(true, (editor) => editor.edit(file, replaceCode(file, direct, 'local.tags')))]
          : [],
      };
    }
  },
};
