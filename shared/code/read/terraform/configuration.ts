import { isOverrideFile } from '../../../modules/tree/file-names';
import { sortedBy } from '../../../support/collections';
import { blocksOf, plainText } from '../../../syntax/hcl/query';
import type { Block } from '../../../syntax/hcl/syntax';
import type { ReadProblem } from '../../resource-instance';
import { placeIn, topOf, type Documents } from './documents';
import { argumentsIn, overridden, sectionOf, type Argument, type Section } from './section';

/** What the files of one folder declare. */
export interface Configuration {
  readonly folder: string;
  /** By address: `var.a`, `output.a`, `module.a`, `data.type.a` and `type.a`. */
  readonly declared: ReadonlyMap<string, Section>;
  readonly locals: ReadonlyMap<string, Argument>;
  /** By name, with the alias after a dot. */
  readonly providers: ReadonlyMap<string, Section>;
  /** Its `backend` or `cloud` block. */
  readonly backend: Section | undefined;
  readonly resources: readonly Section[];
  readonly calls: readonly Section[];
  readonly problems: readonly ReadProblem[];
}

const forms = new Map([
  ['variable', { prefix: ['var'], labelCount: 1 }],
  ['output', { prefix: ['output'], labelCount: 1 }],
  ['module', { prefix: ['module'], labelCount: 1 }],
  ['data', { prefix: ['data'], labelCount: 2 }],
  ['resource', { prefix: [], labelCount: 2 }],
]);

export function addressOf({ type, labels }: Block): string {
  return [...(forms.get(type)?.prefix ?? []), ...labels.map(({ value }) => value)].join('.');
}

/** A resource's type, or a module call's name. */
export const firstLabelOf = ({ block }: Section): string => block.labels[0]?.value ?? '';

export function sourceOf(call: Section): string {
  return plainText(call.arguments.get('source')?.attribute.value) ?? '';
}

function providerNameOf(provider: Section): string {
  const alias = plainText(provider.arguments.get('alias')?.attribute.value);
  return alias ? `${firstLabelOf(provider)}.${alias}` : firstLabelOf(provider);
}

export function readConfiguration(
  folder: string,
  paths: readonly string[],
  documents: Pick<Documents, 'at' | 'whyMissing'>,
): Configuration {
  const declared = new Map<string, Section>();
  const locals = new Map<string, Argument>();
  const providers = new Map<string, Section>();
  const problems: ReadProblem[] = [];
  let backend: Section | undefined;
  for (const path of sortedBy(paths, (each) => `${Number(isOverrideFile(each))}${each}`)) {
    const file = documents.at(path);
    if (!file) {
      problems.push({ message: documents.whyMissing(path), place: topOf(path) });
      continue;
    }
    const report = (message: string, at: { start: number }): void => {
      problems.push({ message, place: placeIn(file, at) });
    };
    // Later errors often only follow from the first.
    if (file.problems[0]) report(file.problems[0].message, file.problems[0]);
    for (const block of blocksOf(file)) {
      for (const [name, local] of block.type === 'locals' ? argumentsIn(file, block) : []) {
        const isRepeated = locals.has(name) && !isOverrideFile(path);
        locals.set(name, isRepeated ? { ...local, problem: `local.${name} is declared twice.` } : local);
      }
      if (block.type === 'provider') {
        const section = sectionOf(file, block);
        const base = providers.get(providerNameOf(section));
        providers.set(providerNameOf(section), base ? overridden(base, section) : section);
      }
      if (block.type === 'terraform')
        backend =
          sectionOf(file, block).nested.find((each) => ['backend', 'cloud'].includes(each.block.type)) ??
          backend;
      const form = forms.get(block.type);
      if (!form) continue;
      const address = addressOf(block);
      const base = declared.get(address);
      if (block.labels.length !== form.labelCount)
        report(`This ${block.type} block has the wrong number of labels.`, block);
      else if (!base) declared.set(address, sectionOf(file, block));
      else if (isOverrideFile(path)) declared.set(address, overridden(base, sectionOf(file, block)));
      else report(`${address} is declared twice. Only the one in ${base.file.path} is read.`, block);
    }
  }
  const ofType = (type: string): Section[] =>
    [...declared.values()].filter(({ block }) => block.type === type);
  return {
    folder,
    declared,
    locals,
    providers,
    backend,
    resources: ofType('resource'),
    calls: ofType('module'),
    problems,
  };
}
