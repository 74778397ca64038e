import { unique } from '../../support/collections';
import { lastPartOf } from '../../support/paths';
import { UserError } from '../../support/user-error';
import { listInWords } from '../../support/words';
import { attributes, block } from '../../syntax/hcl/nodes';
import { argumentOf, codeOf, isTrue } from '../../syntax/hcl/query';
import type { TreeEditor, Operation } from '../tree/editor';
import type { Declaration, Module, Placed } from '../tree/module';
import { fileNames, toSnakeCase } from '../tree/principles';
import { appendToFile, codeIn, removeFrom } from './blocks';
import { isSameCode, namesOf, printBlocks, requireName, unusedName, verbatim } from './code';

/** A resource, a data source or a module call. */
export interface Outputable extends Placed {
  readonly address: string;
  /** What an output of it is called. */
  readonly noun: string;
}

/** What a resource goes by in other names: its label or, for `this`, its type without the provider. */
export const nounFor = (type: string, label: string): string =>
  label === 'this' ? type.replace(/^[^_]+_/, '') : label;

export function outputablesOf({ resources, dataSources, calls }: Module): Outputable[] {
  return [
    ...[...resources, ...dataSources].map((each) => ({
      ...each,
      noun: toSnakeCase(nounFor(each.type, each.name)),
    })),
    ...calls.map((each) => ({ ...each, address: `module.${each.name}`, noun: toSnakeCase(each.name) })),
  ];
}

export interface OutputPlan {
  /** One is output whole. Several are output as one map. */
  readonly addresses: readonly string[];
  readonly name?: string;
  readonly description?: string;
  readonly isSensitive: boolean;
  /** Of a single sensitive object, to be output beside it. */
  readonly properties?: readonly string[];
}

export interface NewOutput {
  readonly name: string;
  readonly description: string;
  readonly value: string;
  readonly isSensitive: boolean;
}

export function appendOutput(
  editor: TreeEditor,
  folder: string,
  { name, description, value, isSensitive }: NewOutput,
): void {
  const { outputs } = editor.module(folder);
  requireName(name, namesOf(outputs));
  const body = attributes({ description, value: verbatim(value), sensitive: isSensitive || undefined });
  appendToFile(
    editor,
    folder,
    lastPartOf(outputs.at(-1)?.file.path ?? fileNames.outputs),
    printBlocks(block('output', [name], body)),
  );
}

function forEachOf({ file, block: each }: Placed): string | undefined {
  const value = argumentOf(each, 'for_each');
  return value && codeOf(file, value);
}

/** Resources that are repeated over the same collection are paired by key: each machine with its own card. */
function mapOf(members: readonly Outputable[]): string {
  const collections = unique(members.map(forEachOf));
  const isPaired = collections.length === 1 && collections[0] !== undefined;
  const keys: string[] = [];
  for (const { noun } of members) keys.push(unusedName(noun, keys));
  const object = `{\n${members.map(({ address }, index) => `${keys[index]} = ${address}${isPaired ? '[key]' : ''}\n`).join('')}}`;
  return isPaired ? `{ for key in keys(${members[0]?.address}) : key => ${object} }` : object;
}

function propertyOf(source: Outputable, property: string): string {
  if (forEachOf(source) !== undefined)
    return `{ for key, instance in ${source.address} : key => instance.${property} }`;
  return `${source.address}${argumentOf(source.block, 'count') ? '[*]' : ''}.${property}`;
}

export function addOutputs(folder: string, plan: OutputPlan): Operation {
  return (editor) => {
    const module = editor.module(folder);
    const members = plan.addresses.flatMap((address) =>
      outputablesOf(module).filter((each) => each.address === address),
    );
    const [first, second] = members;
    if (!first) throw new UserError('Choose what to output.');
    const name = plan.name || unusedName(second ? module.purpose : first.noun, namesOf(module.outputs));
    const words = listInWords(members.map(({ noun }) => noun.replaceAll('_', ' ')));
    const byKey = members.every((member) => forEachOf(member) !== undefined) ? ' for each key' : '';
    const description = plan.description || `The ${words}${byKey}.`;
    appendOutput(editor, folder, {
      name,
      description,
      value: second ? mapOf(members) : first.address,
      isSensitive: plan.isSensitive,
    });
    for (const property of second || !plan.isSensitive ? [] : (plan.properties ?? [])) {
      appendOutput(editor, folder, {
        name: unusedName(
          `${name}_${toSnakeCase(property.replace(/\[\d+\]/g, ''))}`,
          namesOf(editor.module(folder).outputs),
        ),
        description: `The ${property} of the ${words}${byKey}. Unlike the whole object, it can be used in for_each.`,
        value: propertyOf(first, property),
        isSensitive: false,
      });
    }
  };
}

/** Keeps one map of all the resources that are repeated over a collection, once there are two. */
export function outputTogether(editor: TreeEditor, folder: string, collection: string): void {
  const module = editor.module(folder);
  const members = outputablesOf(module).filter(
    (each) => each.block.type === 'resource' && forEachOf(each) === collection,
  );
  if (members.length < 2) return;
  const outputOf = (code: string): Declaration | undefined =>
    module.outputs.find((output) => isSameCode(codeIn(output, 'value') ?? '', code));
  const isSensitive = members.some(({ address }) =>
    isTrue(argumentOf(outputOf(address)?.block, 'sensitive')),
  );
  const earlier = outputOf(mapOf(members.slice(0, -1)));
  if (earlier) removeFrom(earlier.file, earlier.block)(editor);
  addOutputs(folder, { addresses: members.map(({ address }) => address), name: earlier?.name, isSensitive })(
    editor,
  );
}
