import { memberOf } from '../../../evaluate/terraform/access';
import { known } from '../../../evaluate/terraform/failure';
import { encodedAsJson } from '../../../evaluate/terraform/functions/json';
import { flatText, gapMark, joinedText, leavesOf } from '../../../evaluate/terraform/text';
import { stringValue, tupleValue, unknownValue } from '../../../evaluate/terraform/value';
import type { Document, UnknownValue as Gap, Value } from '../../../evaluate/terraform/value-model';
import { isCode } from '../../../modules/tree/file-names';
import { unique } from '../../../support/collections';
import { joinPath, lastPartOf } from '../../../support/paths';
import { isVarFile } from '../files';
import { firstLabelOf, readConfiguration, type Configuration } from '../terraform/configuration';
import { parseDocument, siteAt } from '../terraform/documents';
import { orUnknown, type RootEvaluation } from '../terraform/evaluation';
import { resolved } from '../terraform/outside';
import type { Launch } from '../terraform/roots';
import type { Section } from '../terraform/section';
import { automaticAmong, RootVariables, type Launcher } from '../terraform/variables';
import type { ConfigBlock, TerragruntConfig } from './config';

// How Terragrunt starts Terraform for a unit.

const lastOfEach = (blocks: readonly ConfigBlock[]): ConfigBlock[] => [
  ...new Map(blocks.map((block) => [firstLabelOf(block.section), block])).values(),
];

/** They are given a path in the cache, where Terragrunt writes them, and so are never edited. */
function generatedBy(config: TerragruntConfig): Map<string, Document> {
  const files = lastOfEach(config.blocks('generate')).flatMap(({ valueOf }) => {
    const [name, contents, disable] = ['path', 'contents', 'disable'].map(valueOf);
    const path = name?.kind === 'string' ? joinPath(config.folder, '.terragrunt-cache', name.value) : '';
    if (!contents || !(isCode(path) || isVarFile(path)) || (disable?.kind === 'bool' && disable.value))
      return [];
    const text = flatText(contents).replaceAll(gapMark, '${terragrunt.input}');
    const file = parseDocument(path, text, path.endsWith('.json') ? 'json' : 'hcl');
    // A backend with an unknown part outside its quotes hides nothing.
    return file.problems.length > 0 && isCode(path) && !/\b(resource|module)\b/.test(text) ? [] : [file];
  });
  return new Map(files.map((file) => [file.path, file]));
}

/** What `extra_arguments` add to an apply. */
class ExtraArguments {
  readonly varFiles: string[] = [];
  readonly flags = new Map<string, Value>();
  /** Something that may set any variable. */
  doubt: Gap | undefined;

  constructor(
    config: TerragruntConfig,
    private readonly evaluation: RootEvaluation,
  ) {
    const blocks = lastOfEach(
      config.blocks('terraform').flatMap((block) => config.inside(block, 'extra_arguments')),
    );
    for (const block of blocks) {
      const outcome = orUnknown(siteAt(block.section.file, block.section.block), () => this.take(block));
      if (outcome.kind === 'unknown') this.doubt = outcome;
    }
  }

  private take({ valueOf }: ConfigBlock): Value {
    const itemsOf = (name: string): readonly Value[] => {
      const list = known(valueOf(name) ?? tupleValue([]));
      return 'items' in list ? list.items : [];
    };
    const commands = valueOf('commands');
    if (
      commands &&
      'items' in commands &&
      !commands.items.some((each) => ['apply', 'plan'].includes(flatText(each)))
    )
      return commands;
    const words = itemsOf('arguments');
    for (const [index, word] of words.entries()) {
      const [head, flag] = /^--?(var(?:-file)?)(?:=|$)/.exec(flatText(word)) ?? [];
      const given = head?.endsWith('=') ? after(word, head.length) : words[index + 1];
      if (flag === 'var-file' && given) this.addFile(given, true);
      const [pair, name] = (flag === 'var' && given && /^([\w-]+)=/.exec(flatText(given))) || [];
      if (given && pair && name) this.flags.set(name, after(given, pair.length));
    }
    for (const path of itemsOf('required_var_files')) this.addFile(path, true);
    for (const path of itemsOf('optional_var_files')) this.addFile(path, false);
    return tupleValue([]);
  }

  private addFile(given: Value, isRequired: boolean): void {
    const { root, overlay = root, library } = this.evaluation;
    const candidates = unique([overlay, root].map((folder) => resolved(given, { root: folder })));
    const [path] = candidates.filter((each) => library.documents.files.has(each) !== false);
    if (path !== undefined || isRequired) this.varFiles.push(path ?? candidates[0] ?? '');
  }
}

/** A text without its first characters, which are known. */
function after(text: Value, count: number): Value {
  if (text.kind !== 'unknown') return stringValue(flatText(text).slice(count));
  const [first, ...rest] = leavesOf(text);
  return first && first.size > count
    ? joinedText(
        [stringValue(flatText(first).slice(count)), ...rest].filter(
          ({ kind, size }) => kind !== 'string' || size > 1,
        ),
      )
    : unknownValue(text);
}

/** Inputs reach Terraform through its environment, as JSON. A string, or a variable without a type, takes that as it is. */
function inputFor(declaration: Section, inputs: Value): Value | undefined {
  const name = firstLabelOf(declaration);
  const input = 'entries' in inputs ? inputs.entries.get(name) : memberOf(inputs, name);
  const type = declaration.arguments.get('type')?.attribute.value;
  const takesText = !type || (type.kind === 'variable' && type.name === 'string');
  return input && takesText && 'gap' in input ? encodedAsJson(input) : input;
}

/** The module with the unit's own files and the generated ones laid over it. Undefined if it has no code. */
export function launchOf(config: TerragruntConfig, evaluation: RootEvaluation): Launch | undefined {
  const { root, library } = evaluation;
  const module = library.at(root);
  if (!module) return undefined;
  const { files } = library.documents;
  const generated = generatedBy(config);
  const documents: Launcher['documents'] = {
    at: (path) => generated.get(path) ?? library.documents.at(path),
    whyMissing: (path) => library.documents.whyMissing(path),
  };
  const overlaid = (
    listed: (folder: string) => readonly string[],
    isWanted: (path: string) => boolean,
  ): string[] => {
    const paths = [...listed(root), ...listed(config.folder), ...[...generated.keys()].filter(isWanted)];
    return [...new Map(paths.map((path) => [lastPartOf(path), path]))]
      .sort(([a], [b]) => Number(a > b) - Number(a < b))
      .map(([, path]) => path);
  };
  const top: Configuration = readConfiguration(
    root,
    overlaid((folder) => files.codeIn(folder), isCode),
    documents,
  );
  const extra = new ExtraArguments(config, evaluation);
  const varFiles = [
    ...automaticAmong(overlaid((folder) => files.varFilesIn(folder), isVarFile)),
    ...extra.varFiles,
  ];
  const launcher: Launcher = {
    flagFor: (name) => extra.doubt ?? extra.flags.get(name),
    inputFor: (declaration) => inputFor(declaration, config.inputs()),
    holder: () => config.inputs(),
    documents,
  };
  return { evaluation, top, varFiles, variables: () => new RootVariables(evaluation, varFiles, launcher) };
}
