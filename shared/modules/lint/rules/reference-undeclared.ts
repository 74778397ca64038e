import { nearestSpelling } from '../../../support/spelling';
import { allAttributesOf, argumentOf, attributesOf, blocksOf, codeOf } from '../../../syntax/hcl/query';
import { dottedNameOf, keysOf, traversalsIn, type Traversal } from '../../../syntax/hcl/references';
import type { Block, Expression } from '../../../syntax/hcl/syntax';
import { namesOf } from '../../design/code';
import { isOverrideFile, isShadowed } from '../../tree/file-names';
import { isRepeated, type Module } from '../../tree/module';
import type { ModuleTree } from '../../tree/tree';
import { allRoles, type LintRule } from '../rule';
import { addressOf, scopeOf } from '../scope';
import { misusesIn } from '../type-use';

/** The others name things that may be gone, such as the `from` of a `moved` block. */
const evaluatedBlocks = [
  'resource',
  'data',
  'ephemeral',
  'module',
  'output',
  'locals',
  'variable',
  'provider',
];
/** These hold names of their own kind, not references. */
const unevaluated = ['provider', 'providers', 'ignore_changes', 'iterator'];
const nouns = new Map([
  ['var', 'variable'],
  ['local', 'local value'],
  ['module', 'module call'],
  ['data', 'data source'],
]);

function iteratorsIn(block: Block): string[] {
  return blocksOf(block).flatMap((inner) => [
    ...(inner.type === 'dynamic'
      ? [dottedNameOf(argumentOf(inner, 'iterator')) || (inner.labels[0]?.value ?? '')]
      : []),
    ...iteratorsIn(inner),
  ]);
}

const valuesIn = (block: Block): Expression[] =>
  (block.type === 'locals'
    ? attributesOf(block)
    : allAttributesOf(block).filter(({ name }) => !unevaluated.includes(name))
  ).map(({ value }) => value);

function suggestion(name: string, known: readonly string[]): string {
  const near = nearestSpelling(name, known);
  return near ? `Did you mean ${near}?` : 'Declare it, or correct the name.';
}

function faultOf(tree: ModuleTree, module: Module, traversal: Traversal): string | undefined {
  const [root, name, ...rest] = keysOf(traversal);
  // A resource's type begins with its provider.
  const noun = nouns.get(String(root)) ?? (String(root).includes('_') ? 'resource' : undefined);
  if (!noun || typeof name !== 'string') return undefined;
  const { variables, locals, resources, calls } = scopeOf(module);
  const declared = { var: variables, local: locals, module: calls }[String(root)] ?? resources;
  const address = addressOf(traversal);
  if (!declared.has(address))
    return `This module has no ${noun} ${address}. ${suggestion(address, [...declared.keys()])}`;
  const call = calls.get(address);
  const callee = call && tree.calleeOf(call);
  const output = call && rest[Number(isRepeated(call))];
  if (!callee?.isComplete || typeof output !== 'string') return undefined;
  const outputs = namesOf(callee.outputs);
  return outputs.includes(output)
    ? undefined
    : `${address} has no output ${output}. ${suggestion(output, outputs)}`;
}

export const referenceUndeclared: LintRule = {
  code: 'reference-undeclared',
  severity: 'error',
  summary: 'Every variable, local value, resource and output that the code refers to is declared.',
  roles: allRoles,
  *check({ tree, module }) {
    // An override file may replace the very argument, or the type, that looks wrong.
    const paths = module.files.map(({ path }) => path);
    if (!module.isComplete || paths.some(isOverrideFile)) return;
    for (const file of module.files.filter(({ path }) => !isShadowed(path, paths)))
      for (const block of blocksOf(file).filter(({ type }) => evaluatedBlocks.includes(type))) {
        const iterators = iteratorsIn(block);
        for (const value of valuesIn(block)) {
          for (const traversal of traversalsIn(value)) {
            const isOwn = iterators.includes(String(traversal.steps[0]?.key));
            const message = isOwn ? undefined : faultOf(tree, module, traversal);
            if (message) yield { file, range: traversal, message };
          }
          // variable-validation reports those of a validation.
          if (block.type === 'variable') continue;
          for (const misuse of misusesIn(module, value, ['try', 'can'], argumentOf(block, 'for_each')))
            if (misuse.attribute)
              yield {
                file,
                range: misuse.value,
                message: `The type of ${codeOf(file, misuse.value)} has no attribute ${misuse.attribute}. Add it to the type, or correct the name.`,
              };
        }
      }
  },
};
