import { secretPathsOf, soundsSecret } from '../../modules/lint/secret';
import { toSnakeCase } from '../../modules/tree/principles';
import type { Source } from '../../modules/tree/tree';
import { unique } from '../../support/collections';
import { once, rememberingEach } from '../../support/remember';
import type { Range } from '../../syntax/hcl/syntax';
import { isBicepCode } from '../read/arm/file-kinds';
import { isHcl, outlineIn, type Assignment, type Outline } from './assignments';
import { anchorsBehind, csvOutline, isCsv, isYaml, yamlOutline } from './data-files';

// A name counts in the whole source, whichever module declares it. That may mask too much, and never too little.

/** `var.name`, `local.name`, or the bare name in lower case for what is secret wherever it is a key. */
type Names = Set<string>;

export interface OutlinedFile extends Outline {
  readonly path: string;
  readonly text: string;
}

export const outlined = (path: string, text: string): OutlinedFile => ({
  path,
  text,
  ...(isYaml(path) ? yamlOutline(text) : isCsv(path) ? csvOutline(text) : outlineIn(path, text)),
});

export const isVarFile = (path: string): boolean => /\.tfvars(\.json)?$/i.test(path);

/** The type and the labels of the block that it is directly in. In JSON they are the keys around it. */
function blockAround({ parent }: Assignment): string[] {
  if (!parent) return [];
  return parent.labels ? [parent.key, ...parent.labels] : [...blockAround(parent), parent.key];
}

function outermostAround(assignment: Assignment): string[] {
  const { parent } = assignment;
  return parent?.parent && !parent.labels?.length ? outermostAround(parent) : blockAround(assignment);
}

const secureInBicep = /@(?:sys\.)?secure\(\)[^]*?^\s*(?:(?:param|output) +(\w+)|(\w+) *:)/gm;

function declaredIn({ assignments, path, text }: OutlinedFile): string[] {
  if (isBicepCode(path))
    return Array.from(text.matchAll(secureInBicep), ([, name, member = '']) =>
      (name ?? member).toLowerCase(),
    );
  return assignments.flatMap((assignment) => {
    const { key, parent, start, end } = assignment;
    if (/^type$/i.test(key) && parent && /^"secure(string|object)"/i.test(text.slice(start, end)))
      return [parent.key.toLowerCase()];
    if ((key !== 'sensitive' && key !== 'ephemeral') || !/^"?true/.test(text.slice(start, end))) return [];
    const [type, name] = blockAround(assignment);
    return type === 'variable' || type === 'output' ? [`${type === 'variable' ? 'var' : type}.${name}`] : [];
  });
}

/** More than the linter takes for secret, since a value that is masked for nothing does no harm. */
const mayBeSecret = /(^|_)(token|secret|passwd|pwd|passphrase|api_?key)$/;

export function isSecretName(name: string, names: ReadonlySet<string>, prefix = 'var'): boolean {
  return (
    names.has(`${prefix}.${name}`) ||
    names.has(name.toLowerCase()) ||
    soundsSecret(name) ||
    mayBeSecret.test(toSnakeCase(name))
  );
}

function holdsSecret(assignment: Assignment, path: string, names: ReadonlySet<string>): boolean {
  const { key, labels, parent } = assignment;
  if (labels) return false;
  // A template's parameter is declared, or given, by an object that has its value inside.
  if (/^(value|defaultValue)$/i.test(key) && parent && !parent.labels && isSecretName(parent.key, names, ''))
    return true;
  const [type, label = '', ...more] = blockAround(assignment);
  if (type === 'variable' && more.length === 0)
    return (key === 'default' || key === 'type') && isSecretName(label, names);
  if (type === 'output' && key === 'value') return isSecretName(label, names, type);
  if (type === 'locals' && !label) return isSecretName(key, names, 'local');
  // The project file keeps what `--var` gives under `values`, and Terragrunt has `inputs`.
  const isInput =
    (type === 'module' && more.length === 0) ||
    parent?.key === 'values' ||
    parent?.key === 'inputs' ||
    (!parent && (isVarFile(path) || isYaml(path) || isCsv(path)));
  if (isSecretName(key, names, isInput ? 'var' : '')) return true;
  const [outer, resourceType] = outermostAround(assignment);
  return (
    (outer === 'resource' || outer === 'data') &&
    secretPathsOf(outer === 'data' ? `data.${resourceType}` : String(resourceType)).some(
      (each) => each.split('.').at(-1) === key,
    )
  );
}

/** Where a file has the values of secrets. */
export function secretRanges(file: OutlinedFile, names: ReadonlySet<string>): Range[] {
  const { assignments, marked, path, text } = file;
  // The object around a parameter's value says what it is, and only the value inside is secret.
  const isWrapper = ({ key, parent, start, end }: Assignment): boolean =>
    !isHcl(path) &&
    !isVarFile(path) &&
    /^parameters$/i.test(parent?.key ?? 'parameters') &&
    /^\{\s*"(type|metadata|value|defaultValue|reference)"/i.test(text.slice(start, end)) &&
    !/^(value|defaultValue)$/i.test(key);
  const own = assignments.filter((each) => holdsSecret(each, path, names) && !isWrapper(each));
  return [...marked, ...own, ...(isYaml(path) ? anchorsBehind(own, file, text) : [])];
}

const inTerraform = /\b(?:(var|local)s?\.([\w-]+)|each\.value)((?:\.[\w-]+|\[[^\]\n]*\])*)/g;
const inTemplate = /\b(?:parameters|variables)\('([^']*)'\)((?:\.\w+|\[[^\]\n]*\])*)/gi;
const inBicep = /(?:^|\$\{)(?:\w+\.)*([a-z_]\w*)(?<!^(?:null|true|false))(?:$|\})/gi;

/** Of `local.settings.token`, only `token` is secret, so that the other settings can still be read. */
function namesReadBy(code: string, path: string): string[] {
  if (isBicepCode(path)) return Array.from(code.matchAll(inBicep), ([, name = '']) => name.toLowerCase());
  const lastKeyOf = (steps = ''): string | undefined =>
    /(?:\.([\w-]+)|\[["']([^"']*)["']\])$/.exec(steps)?.slice(1).find(Boolean)?.toLowerCase();
  return [
    ...Array.from(
      code.matchAll(inTerraform),
      ([, root, name, steps]) => lastKeyOf(steps) ?? `${root}.${name}`,
    ),
    ...Array.from(
      code.matchAll(inTemplate),
      ([, name = '', steps]) => lastKeyOf(steps) ?? name.toLowerCase(),
    ),
  ];
}

export const wordsIn = (text: string): string[] => unique(text.match(/[\w-]+/g) ?? []);

/** Most files have no secret, and their words tell that far sooner than their tokens. */
export function mayHoldSecret(words: readonly string[], names: ReadonlySet<string>): boolean {
  return words.some(
    (word) =>
      isSecretName(word, names) ||
      names.has(`local.${word}`) ||
      secretPathsOf(word).length + secretPathsOf(`data.${word}`).length > 0,
  );
}

/** The names of all that is declared secret, and of all that feeds it. */
export const secretNamesIn = rememberingEach(({ files }: Source): ReadonlySet<string> => {
  const code = Array.from(files, ([path, text]) => ({
    declares: /sensitive|ephemeral|secure/i.test(text),
    reads: isBicepCode(path) || /\b(var|locals?|each)\.|(parameters|variables)\(/i.test(text),
    words: once(() => wordsIn(text)),
    outline: once(() => outlined(path, text)),
  }));
  const names: Names = new Set(
    code.flatMap(({ declares, outline }) => (declares ? declaredIn(outline()) : [])),
  );
  for (let count = -1; count < names.size;) {
    count = names.size;
    for (const { declares, reads, words, outline } of code) {
      if (!reads || !(declares || mayHoldSecret(words(), names))) continue;
      for (const { start, end } of secretRanges(outline(), names))
        for (const name of namesReadBy(outline().text.slice(start, end), outline().path)) names.add(name);
    }
  }
  return names;
});
