import { argumentOf, attributesOf, blocksOf, plainText } from '../../syntax/hcl/query';
import type { Attribute, Block, HclFile } from '../../syntax/hcl/syntax';
import { readAddress, type Address } from './address';
import { isOverrideFile, isShadowed } from './file-names';
import { purposeOf } from './principles';

export interface Placed {
  readonly file: HclFile;
  readonly block: Block;
}

export interface Declaration extends Placed {
  readonly name: string;
}

export interface Resource extends Declaration {
  readonly type: string;
  /** As code refers to it: `azurerm_subnet.this`, or `data.azurerm_subnet.this`. */
  readonly address: string;
}

export interface ModuleCall extends Declaration {
  readonly address: Address;
}

/** `block` is the `locals` block that holds it. */
export interface Local extends Declaration {
  readonly attribute: Attribute;
}

/** What the `.tf` and `.tofu` files of one folder declare. It is read from them each time, and never stored. */
export interface Module {
  /** From the top of the tree, which is `.`. */
  readonly folder: string;
  readonly name: string;
  /** In snake_case. */
  readonly purpose: string;
  /** Override files, and those that a `.tofu` file takes the place of, are among them but add no declarations. */
  readonly files: readonly HclFile[];
  /** False when a file has a syntax error, cannot be read or is JSON. What seems absent may then be there. */
  readonly isComplete: boolean;
  readonly variables: readonly Declaration[];
  readonly outputs: readonly Declaration[];
  readonly locals: readonly Local[];
  readonly resources: readonly Resource[];
  readonly dataSources: readonly Resource[];
  readonly calls: readonly ModuleCall[];
  readonly providers: readonly Declaration[];
  /** The `terraform` blocks. */
  readonly settings: readonly Placed[];
  readonly moves: readonly Placed[];
}

/** The arguments of a `module` block that are not inputs. */
export const metaArguments: ReadonlySet<string> = new Set([
  'source',
  'version',
  'count',
  'for_each',
  'providers',
  'depends_on',
]);

export function named<T extends { readonly name: string }>(
  declarations: readonly T[],
  name: string,
): T | undefined {
  return declarations.find((declaration) => declaration.name === name);
}

export function inputsOf({ block }: ModuleCall): Attribute[] {
  return attributesOf(block).filter(({ name }) => !metaArguments.has(name));
}

export const isRequired = ({ block }: Declaration): boolean => !argumentOf(block, 'default');

/** With `count` or `for_each`, its address is a collection of its instances. */
export const isRepeated = ({ block }: Placed): boolean =>
  (argumentOf(block, 'for_each') ?? argumentOf(block, 'count')) !== undefined;

export const descriptionOf = ({ block }: Declaration): string =>
  plainText(argumentOf(block, 'description')) ?? '';

export function readModule(
  folder: string,
  name: string,
  files: readonly HclFile[],
  hasUnreadFiles = false,
): Module {
  const paths = files.map(({ path }) => path);
  const declaring = files.filter(({ path }) => !isOverrideFile(path) && !isShadowed(path, paths));
  const placed = (type: string): Placed[] =>
    declaring.flatMap((file) => blocksOf(file, type).map((block) => ({ file, block })));
  const declared = (type: string, labelCount = 1): Declaration[] =>
    placed(type)
      .filter(({ block }) => block.labels.length === labelCount)
      .map((each) => ({ ...each, name: each.block.labels.at(-1)?.value ?? '' }));
  const resources = (blockType: string, prefix: string): Resource[] =>
    declared(blockType, 2).map((each) => {
      const type = each.block.labels[0]?.value ?? '';
      return { ...each, type, address: `${prefix}${type}.${each.name}` };
    });
  const variables = declared('variable');
  return {
    folder,
    name,
    purpose: purposeOf(
      name,
      variables.map((variable) => variable.name),
    ),
    files,
    isComplete: !hasUnreadFiles && files.every(({ problems }) => problems.length === 0),
    variables,
    outputs: declared('output'),
    locals: placed('locals').flatMap((each) =>
      attributesOf(each.block).map((attribute) => ({ ...each, name: attribute.name, attribute })),
    ),
    resources: resources('resource', ''),
    dataSources: resources('data', 'data.'),
    calls: declared('module').map((each) => {
      const text = (argument: string): string | undefined => plainText(argumentOf(each.block, argument));
      return { ...each, address: readAddress(text('source') ?? '', text('version') ?? null, folder) };
    }),
    providers: declared('provider'),
    settings: placed('terraform'),
    moves: placed('moved'),
  };
}
