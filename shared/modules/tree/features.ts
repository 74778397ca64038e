import { compare } from 'semver';
import { allAttributesOf, argumentOf, blocksOf, descendantsOf } from '../../syntax/hcl/query';
import { keysOf, traversalsBelow, type Traversal } from '../../syntax/hcl/references';
import type { Block } from '../../syntax/hcl/syntax';
import type { Module } from './module';
import { lowestTerraformVersion } from './principles';

export interface Need {
  readonly version: string;
  /** What needs it. Null where only the principles do. */
  readonly feature: string | null;
}

// The release of Terraform that brought each, from its changelog.
const functions = new Map([
  ['plantimestamp', '1.5.0'],
  ['strcontains', '1.5.0'],
  ['issensitive', '1.8.0'],
  ['templatestring', '1.9.0'],
  ['ephemeralasnull', '1.10.0'],
]);
const blockTypes = new Map([
  ['check', '1.5.0'],
  ['import', '1.5.0'],
  ['removed', '1.7.0'],
  ['ephemeral', '1.10.0'],
  ['action', '1.14.0'],
]);

function* needsOfBlock(block: Block): Generator<Need> {
  const [label] = block.labels;
  const version = blockTypes.get(block.type);
  if (version) yield { version, feature: `the ${block.type} block` };
  if (block.type === 'import' && argumentOf(block, 'for_each'))
    yield { version: '1.7.0', feature: 'for_each in an import block' };
  if (block.type === 'resource' && label?.value === 'terraform_data')
    yield { version: '1.4.0', feature: 'terraform_data' };
  if ((block.type === 'variable' || block.type === 'output') && argumentOf(block, 'ephemeral'))
    yield { version: '1.10.0', feature: `an ephemeral ${block.type}` };
  const isOwn = (traversal: Traversal): boolean =>
    keysOf(traversal).slice(0, 2).join('.') === `var.${label?.value}`;
  const checked = block.type === 'variable' ? blocksOf(block, 'validation').map(traversalsBelow) : [];
  // One that never names its own variable is a slip, which no version accepts.
  if (checked.some((traversals) => traversals.some(isOwn) && !traversals.every(isOwn)))
    yield { version: '1.9.0', feature: 'a validation that looks beyond its own variable' };
  for (const { name, value } of allAttributesOf(block)) {
    if (block.type === 'resource' && name.endsWith('_wo'))
      yield { version: '1.11.0', feature: `the write-only argument ${name}` };
    for (const node of descendantsOf(value)) {
      const since =
        node.kind === 'call' && (node.name.startsWith('provider::') ? '1.8.0' : functions.get(node.name));
      if (since) yield { version: since, feature: `the function ${node.name}` };
    }
  }
}

/** The lowest Terraform that the module may ask for. */
export function terraformFloorNeededBy({ files }: Module): Need {
  return files
    .flatMap((file) => blocksOf(file).flatMap((block) => [...needsOfBlock(block)]))
    .reduce((highest, need) => (compare(need.version, highest.version) > 0 ? need : highest), {
      version: lowestTerraformVersion,
      feature: null,
    });
}
