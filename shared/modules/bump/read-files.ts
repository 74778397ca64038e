import { sha256 } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { unique } from '../../support/collections';
import { joinPath } from '../../support/paths';
import { allAttributesOf, descendantsOf, plainText } from '../../syntax/hcl/query';
import { dottedNameOf, keysOf } from '../../syntax/hcl/references';
import type { Expression } from '../../syntax/hcl/syntax';
import { traversalsFeeding } from '../tree/definitions';
import type { Module } from '../tree/module';
import { isModulePath, isSkipped } from '../tree/tree';
import { note, patch, unlessPlanShows, type Reason } from './level';

// The templates, scripts and other files that a module reads are part of its release.

/** A path from the top of the tree. One with an `end` has a part in between that is computed. */
export interface FilePattern {
  readonly start: string;
  readonly end: string | null;
}

/** By path. Null for a file that could not be read. */
export type Digests = ReadonlyMap<string, string | null>;

export interface ReadFiles {
  readonly before: Digests;
  readonly after: Digests;
}

/** Git changes line ends on checkout, so they do not count. */
export function digestOf(bytes: Uint8Array): string {
  return bytesToHex(sha256(bytes.filter((byte, index) => byte !== 13 || bytes[index + 1] !== 10)));
}

export function isNamedBy(patterns: readonly FilePattern[], path: string): boolean {
  return patterns.some(({ start, end }) =>
    end === null
      ? path === start || path.startsWith(`${start}/`)
      : path.startsWith(start) &&
        path.endsWith(end) &&
        !isModulePath(path) &&
        !path.split('/').some(isSkipped),
  );
}

const isOwnFolder = (node: Expression | undefined): boolean =>
  dottedNameOf(node?.kind === 'interpolation' ? node.expression : node) === 'path.module';

/** From the module's folder, with a star for each computed part. */
function pathIn(node: Expression): string | undefined {
  if (node.kind === 'call' && node.name === 'fileset' && isOwnFolder(node.args[0]))
    return plainText(node.args[1]) ?? '*';
  const [first, ...rest] = node.kind === 'template' ? node.parts : [];
  if (rest.length === 0 || !isOwnFolder(first)) return undefined;
  return rest.map((part) => (part.kind === 'text' ? part.value : '*')).join('');
}

const nodesOf = ({ files }: Module): Expression[] =>
  files
    .flatMap(allAttributesOf)
    // An archive is written there, not read.
    .filter(({ name }) => name !== 'output_path')
    .flatMap(({ value }) => descendantsOf(value));

export function filePatternsOf(module: Module): FilePattern[] {
  return unique(nodesOf(module).flatMap((node) => pathIn(node) ?? [])).map((path) => {
    const [start = '', ...rest] = joinPath(module.folder, `./${path}`)
      .replace(/\/$/, '')
      .split(/[*?[\]{}]/);
    return { start, end: rest.at(-1) ?? null };
  });
}

/** Such as `file(var.script)`. */
const readsElsewhere = (module: Module): boolean =>
  nodesOf(module).some(
    (node) =>
      node.kind === 'call' &&
      /^(template)?file/.test(node.name) &&
      !traversalsFeeding(module, node.args.slice(0, 1)).some(
        (each) => keysOf(each).join('.') === 'path.module',
      ),
  );

export function compareReadFiles(module: Module, { before, after }: ReadFiles): Reason[] {
  const all = unique([...before.keys(), ...after.keys()]).sort();
  const reasons = filePatternsOf(module).flatMap((pattern) => {
    const paths = all.filter((path) => isNamedBy([pattern], path));
    if (paths.length === 0 && pattern.end === null)
      return note(`${pattern.start} was not found, so it was not compared.`);
    return paths.flatMap((path) => {
      const [was, now] = [before.get(path), after.get(path)];
      if (was === null || now === null) return note(`${path} could not be read, so it was not compared.`);
      if (was === now) return [];
      const change = was === undefined ? 'is new' : now === undefined ? 'is removed' : 'has changed';
      return patch(
        `The file ${path} ${change}, so a resource that uses it may be replaced. ${unlessPlanShows}`,
      );
    });
  });
  return readsElsewhere(module)
    ? [
        ...reasons,
        note('The module reads a file whose path does not begin with path.module. It was not compared.'),
      ]
    : reasons;
}
