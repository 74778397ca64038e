import { bicepDocument, type BicepDocument } from '../../../evaluate/bicep/document';
import type { Source } from '../../../modules/tree/tree';
import { folderOf, joinPath } from '../../../support/paths';
import { rememberingEach } from '../../../support/remember';
import { parseBicep } from '../../../syntax/bicep/parse';
import { nodesIn, textOf, valueOf, type BicepFile } from '../../../syntax/bicep/syntax';
import type { ReadProblem } from '../../resource-instance';
import { isBicepCode } from '../arm/file-kinds';
import { FileMemo } from '../file-memo';
import type { CodeFiles, Snapshot } from '../files';
import { bicepBuild, type BicepBuild } from './build';

const documents = new FileMemo<BicepDocument | undefined>();

export function bicepAt(from: Snapshot | CodeFiles, path: string): BicepDocument | undefined {
  return documents.get(from, path, (files) => {
    const text = isBicepCode(path) ? files.read(path) : undefined;
    return text === undefined ? undefined : bicepDocument(parseBicep(text, path));
  });
}

export function syntaxProblemOf({ file: { problem }, placeAt }: BicepDocument): ReadProblem | undefined {
  return problem && { message: `This file was not read. ${problem.cause}`, place: placeAt(problem.offset) };
}

/** A module in a registry, or a template spec. */
export const isRemote = (source: string): boolean => /^(br|ts)[:/].*:/.test(source);

export const pathFrom = ({ path }: BicepFile, source: string): string => joinPath(folderOf(path), source);

/** The files that it deploys, imports, builds on or loads. */
export const filesNamedIn = rememberingEach((file: BicepFile): string[] => {
  const { declarations, using, extended } = file;
  const sources = declarations.map((each) =>
    each.kind === 'module' || each.kind === 'import' ? each.source : undefined,
  );
  const loaded = nodesIn(declarations.map(valueOf)).map((node) =>
    node.kind === 'call' && /^load(\w+Content|FileAsBase64)$/.test(node.name)
      ? textOf(node.args[0])
      : undefined,
  );
  return [using, extended, ...sources, ...loaded].flatMap((source) =>
    source === undefined || isRemote(source) ? [] : [pathFrom(file, source)],
  );
});

/** A Bicep file, and all that it is built from. */
export function filesBehind(from: Snapshot | CodeFiles, path: string): string[] {
  const paths = new Set([path]);
  for (const each of paths) {
    const file = bicepAt(from, each)?.file;
    for (const named of file ? filesNamedIn(file) : []) paths.add(named);
  }
  return [...paths];
}

const buildMark = '\0build';

/** A build is kept among the source's files, so that what was read with it is read again when it changes. */
const buildPathOf = (path: string): string => path + buildMark;
export const isBuildPath = (path: string): boolean => path.endsWith(buildMark);

export function withBuilds(source: Source, built: ReadonlyMap<string, BicepBuild> = new Map()): Source {
  const texts = Array.from(built, ([path, build]) => [buildPathOf(path), textOfBuild(build)] as const);
  return texts.length > 0 ? { ...source, files: new Map([...source.files, ...texts]) } : source;
}

const textOfBuild = rememberingEach((build: BicepBuild) => JSON.stringify(build));
const builds = new FileMemo<BicepBuild | undefined>();

export function buildOf(from: CodeFiles, path: string): BicepBuild | undefined {
  return builds.get(from, path, (files) => {
    const text = files.read(buildPathOf(path));
    return text === undefined ? undefined : bicepBuild.parse(JSON.parse(text));
  });
}
