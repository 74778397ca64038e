import { getNodeValue, visit, type Node } from 'jsonc-parser';
import type { z } from 'zod';
import { groupBy } from '../support/collections';
import { formatPath, isRecord, valueAt, type JsonPath } from '../support/json';
import { limits, pastLimit } from '../support/limits';
import { nearestSpelling } from '../support/spelling';
import { describeRefusal, UserError, type Refusal } from '../support/user-error';
import { listInWords, quoted } from '../support/words';
import { JsonSource, keyOf, type Position } from '../syntax/json/source';
import { format1Keys, isFormat1, migrateFormat1 } from './format-1';
import { formatVersion, projectFileName, projectSchema, type ProjectFile } from './schema';

export interface ParsedProject {
  readonly file: ProjectFile;
  readonly source: JsonSource;
}

/** In a larger file only the first fault is named, because listing them all could take gigabytes. */
const mostItemsExplained = 100_000;

const typeNames: Readonly<Record<string, string>> = {
  string: 'text in double quotes',
  number: 'a number, without quotes',
  array: 'a list in [ ]',
  object: 'an object in { }',
  record: 'an object in { }',
};

function describeIssue(issue: z.core.$ZodIssue, root: unknown): { path: JsonPath; cause: string } {
  const path = issue.path.filter((key) => typeof key !== 'symbol');
  const name = formatPath(path) || 'the file';
  if (valueAt(root, path) === undefined) {
    const parent = valueAt(root, path.slice(0, -1));
    const near = nearestSpelling(String(path.at(-1)), isRecord(parent) ? Object.keys(parent) : []);
    return { path, cause: `${name} is missing${near ? ` (is ${quoted(near)} a misspelling of it?)` : ''}` };
  }
  if (issue.code === 'invalid_type')
    return { path, cause: `${name} must be ${typeNames[issue.expected] ?? issue.expected}` };
  if (issue.code === 'invalid_value')
    return { path, cause: `${name} must be ${listInWords(issue.values.map(String), 'or')}` };
  return { path, cause: `${name} ${issue.message}` };
}

/** JSON readers disagree on which of two equal keys wins, and Git merges leave such pairs behind. */
function repeatedKey(node: Node): Node | undefined {
  const children = node.children ?? [];
  if (node.type === 'object') {
    for (const [, second] of groupBy(children, keyOf).values()) if (second) return second;
  }
  for (const child of children) {
    const found = repeatedKey(child);
    if (found) return found;
  }
  return undefined;
}

/** Refuses too many, or too deep, before anything recurses over the text or keeps a tree of it. */
function countItems(text: string, fileName: string): number {
  let [depth, items] = [0, 0];
  const count = (): void => {
    if (++items > limits.items) throw new UserError(`${fileName}: ${pastLimit(limits.items, 'values')}`);
  };
  const enter = (_offset: number, _length: number, line: number): void => {
    count();
    if (++depth <= limits.depth) return;
    throw new UserError(`nested deeper than the limit of ${limits.depth} levels.`, {
      file: fileName,
      line: line + 1,
    });
  };
  const leave = (): void => {
    depth--;
  };
  visit(text, {
    onObjectBegin: enter,
    onArrayBegin: enter,
    onObjectEnd: leave,
    onArrayEnd: leave,
    onLiteralValue: count,
  });
  return items;
}

export function isProjectFile(value: unknown): value is ProjectFile {
  return projectSchema.validate(value);
}

/** The file's own value is returned, not the schema's copy, so key order and unknown keys survive. */
function withShape(value: unknown, source: JsonSource, items: number, fileName: string): ParsedProject {
  if (isProjectFile(value)) return { file: value, source };
  const context: z.core.ParseContextInternal<z.core.$ZodIssue> = { abortEarly: items > mostItemsExplained };
  const issues = projectSchema.safeParse(value, context).error?.issues ?? [];
  const [first, ...others] = issues.slice(0, 10).map((issue): Refusal => {
    const { path, cause } = describeIssue(issue, value);
    return { reason: `${cause}.`, place: { file: fileName, ...source.positionOf(path) } };
  });
  throw new UserError([first?.reason, ...others.map(describeRefusal)].join('\n'), first?.place);
}

/** An older format is migrated in memory. The source stays the text as it is written. */
export function parseProject(text: string, fileName: string = projectFileName): ParsedProject {
  const items = countItems(text, fileName);
  const source = new JsonSource(text);
  const refusal = (position: Position, cause: string): UserError =>
    new UserError(`${cause}.`, { file: fileName, ...position });

  if (text.trim() === '') throw new UserError(`${fileName}: the file is empty.`);
  if (source.problem || !source.root) {
    const marker = text.search(/^<{7} /m);
    if (marker >= 0) throw refusal(source.positionAt(marker), 'a Git merge conflict is not resolved');
    throw refusal(
      source.positionAt(source.problem?.offset ?? 0),
      source.problem?.cause ?? 'this is not JSON',
    );
  }
  const repeated = repeatedKey(source.root);
  if (repeated)
    throw refusal(source.positionAt(repeated.offset), `the key ${quoted(keyOf(repeated))} is there twice`);

  const value: unknown = getNodeValue(source.root);
  const version = valueAt(value, ['formatVersion']);
  if (typeof version === 'number' && version > formatVersion) {
    throw refusal(
      source.positionOf(['formatVersion']),
      `formatVersion ${version} is newer than this Patchwindow, which reads version ${formatVersion}. Update Patchwindow`,
    );
  }
  const schedules = valueAt(value, ['schedules']);
  if (Array.isArray(schedules) && schedules.length > limits.schedules)
    throw new UserError(`${fileName}: ${pastLimit(limits.schedules, 'schedules')}`);
  if (isFormat1(value))
    return withShape(migrateFormat1(value), new JsonSource(text, format1Keys), items, fileName);
  return withShape(value, source, items, fileName);
}
