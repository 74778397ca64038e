import { parseJsonSyntax } from '../../../evaluate/terraform/json-syntax';
import type { Document, ExpressionSite } from '../../../evaluate/terraform/value-model';
import type { Place } from '../../../support/place';
import { parsedOnce } from '../../../syntax/hcl/parsed-once';
import { positionOf } from '../../../syntax/hcl/query';
import { scan } from '../../../syntax/hcl/scan';
import type { Range } from '../../../syntax/hcl/syntax';
import { FileMemo } from '../file-memo';
import type { CodeFiles } from '../files';

type Syntax = Document['syntax'];

export const howToReach = 'To read it, open the folder above, or pass --allow.';

/** The window reads again on every edit, and parsing is most of the work. */
const parsed = new FileMemo<Document | undefined>();

export function parseDocument(path: string, text: string, syntax: Syntax): Document {
  if (syntax === 'hcl') return Object.assign(parsedOnce(text, path), { syntax });
  const { items, problems } = syntax === 'json' ? parseJsonSyntax(text, path) : { items: [], problems: [] };
  const tokens = syntax === 'template' ? scan(text, 'template') : [];
  return { kind: 'file', syntax, path, text, tokens, items, problems, start: 0, end: text.length };
}

/** The files of one read of a root. */
export class Documents {
  constructor(readonly files: CodeFiles) {}

  at(path: string, syntax: Syntax = path.endsWith('.json') ? 'json' : 'hcl'): Document | undefined {
    return parsed.get(this.files, `${syntax} ${path}`, (files) => {
      const text = files.read(path);
      return text === undefined ? undefined : parseDocument(path, text, syntax);
    });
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
