import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { getExpressionAst, parse } from '@cdktn/hcl2json';
import { formatHcl } from '../../shared/syntax/hcl/format';
import { parseHcl } from '../../shared/syntax/hcl/parse';
import { allAttributesOf, codeOf, descendantsOf } from '../../shared/syntax/hcl/query';
import { scan } from '../../shared/syntax/hcl/scan';
import { makeFolder, readFiles, removeFolder } from './folders';
import { scrambled } from './hcl-generate';
import { ourJson, ourShape, probeOf, theirShape } from './hcl-trees';
import { tools } from './needs';

/** What `terraform fmt` makes of each text, in one run. Null where it refuses. */
export function terraformFormat(texts) {
  const folder = makeFolder(new Map(texts.map((text, index) => [`${index}.tf`, text])));
  try {
    const program = tools.terraform ? join(tools.terraform, 'bin', 'terraform') : 'terraform';
    const { error, status, stderr } = spawnSync(program, ['fmt', '-no-color', '-list=false'], {
      cwd: folder,
      env: { PATH: process.env.PATH, HOME: folder, CHECKPOINT_DISABLE: '1' },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
    if (error || (status !== 0 && status !== 2)) throw new Error(`terraform fmt failed: ${error ?? stderr}`);
    const refused = new Set(Array.from(stderr.matchAll(/^ {2}on (\d+\.tf) line/gm), ([, name]) => name));
    const files = readFiles(folder);
    return texts.map((_, index) => (refused.has(`${index}.tf`) ? null : files[`${index}.tf`]));
  } finally {
    removeFolder(folder);
  }
}

/** Terraform drops a byte order mark, and we keep it. */
export const withoutMark = (text) => text.replace(/^\ufeff/, '');

export const wordsOf = (text) => scan(text).map((token) => token.text);

/**
 * Terraform also rewrites `"${x}"`, quoted types and bare labels. Then its own result is what we have to
 * reach, from other blanks.
 */
function layoutCheck(check, text, theirs) {
  return isDeepStrictEqual(wordsOf(text), wordsOf(theirs))
    ? [check, withoutMark(formatHcl(text)), theirs]
    : [`${check}, after Terraform's rewrites`, formatHcl(scrambled(theirs, 1)), theirs];
}

/** What hcl2json makes of a text: its JSON, or an error. */
export const hcl2json = (text) => parse('main.tf', text).catch((error) => error);

/** Our file beside hcl2json's result, each check as its name, our answer and theirs. */
export function jsonChecks(file, result) {
  // It also fails on some valid files that JSON cannot hold, with another message.
  const accepts = !(result instanceof Error && result.message.startsWith('parse config'));
  const checks = [['accepted or refused as by hcl2json', file.problems.length === 0, accepts]];
  if (file.problems.length === 0 && !(result instanceof Error))
    checks.push(['structure and literal values', ourJson(file, result), result]);
  return checks;
}

async function hcl2jsonChecks(file) {
  const checks = jsonChecks(file, await hcl2json(file.text));
  const [[, weAccept, theyAccept]] = checks;
  if (!weAccept || !theyAccept) return checks;
  const values = allAttributesOf(file).map(({ value }) => value);
  const { children } = await getExpressionAst(
    'main.tf',
    `[${values.map((value) => `(${codeOf(file, value)}\n)`).join()}]`,
  );
  const probes = values
    .flatMap(descendantsOf)
    .filter(({ kind }) => kind === 'template')
    .map((node) => probeOf(file, node));
  const { strings } = await parse('main.tf', `strings = [${probes.map(({ code }) => `${code}\n`).join()}]`);
  return [
    ...checks,
    ...probes.map(({ json }, index) => ['decoded string', json, strings[index]]),
    ...values.map((value, index) => ['expression tree', ourShape(value), theirShape(children[index])]),
  ];
}

/** Every comparison with HashiCorp's tools that applies to each text. */
export async function compareWithHashiCorp(texts) {
  const files = texts.map((text) => parseHcl(text));
  const copies = files.map(({ text, problems }, index) =>
    problems.length > 0 ? '' : scrambled(text, index),
  );
  const formatted = terraformFormat([...texts, ...copies]);
  const results = [];
  for (const [index, file] of files.entries()) {
    const [theirs, theirCopy] = [formatted[index], formatted[index + texts.length]];
    const isValid = file.problems.length === 0;
    const checks = await hcl2jsonChecks(file);
    checks.push([`${isValid ? 'accepted' : 'refused'} as by terraform fmt`, isValid, theirs !== null]);
    if (isValid && theirs !== null)
      checks.push(
        layoutCheck('layout', file.text, theirs),
        layoutCheck('scrambled layout', copies[index], theirCopy ?? ''),
      );
    for (const [check, ours, expected] of checks)
      results.push(
        isDeepStrictEqual(ours, expected)
          ? { index, check, agrees: true }
          : { index, check, agrees: false, ours, theirs: expected },
      );
  }
  return results;
}
