import { parseJsonSyntax } from '../../../evaluate/terraform/json-syntax';
import type { Document, ExpressionSite } from '../../../evaluate/terraform/value-model';
import type { Place } from '../../../support/place';
import { parseHcl } from '../../../syntax/hcl/parse';
import { positionOf } from '../../../syntax/hcl/query';
import { scan } from '../../../syntax/hcl/scan';
import type { Range } from '../../../syntax/hcl/syntax';
import type { CodeFiles } from '../../resource-instance';

type Syntax = Document['syntax'];

export const howToReach = 'To read it, open the folder above, or pass --allow.';

/** The window reads again on every edit, and parsing is most of the work. */
const parsed = new Map<string, Document>();

function parse(path: string, text: string, syntax: Syntax): Document {
  if (syntax === 'hcl') return Object.assign(parseHcl(text, path), { syntax });
  const { items, problems } = syntax === 'json' ? parseJsonSyntax(text, path) : { items: [], problems: [] };
  const tokens = syntax === 'template' ? scan(text, 'template') : [];
  return { kind: 'file', syntax, path, text, tokens, items, problems, start: 0, end: text.length };
}

/** The files of one read of a source. */
export class Documents {
  constructor(readonly files: CodeFiles) {
    const listed = new Set(files.paths);
    for (const [key, { path }] of parsed) if (!listed.has(path)) parsed.delete(key);
  }

  at(path: string, syntax: Syntax = path.endsWith('.json') ? 'json' : 'hcl'): Document | undefined {
    const text = this.files.read(path);
    if (text === undefined) return undefined;
    const key = `${syntax} ${path}`;
    const before = parsed.get(key);
    const document = before?.text === text ? before : parse(path, text, syntax);
    parsed.set(key, document);
    return document;
  }

  whyMissing(path: string): string {
    return this.files.problemWith(path) ?? `${path} is not in the open folder.`;
  }
}

export function placeIn(file: Document, { start }: Pick<Range, 'start'>): Place {
  return { file: file.path, ...positionOf(file, start) };
}

export const topOf = (file: string): Place => ({ file, line: 1, column: 1 });

/** For a value that has a place but no expression. */
export function siteAt(file: Document, { start }: Range): ExpressionSite {
  return { file, node: { kind: 'element', start, end: start } };
}

/** Terraform's own downloads, which the next `init` overwrites. */
export const isDownloaded = (path: string): boolean => path.split('/').includes('.terraform');
