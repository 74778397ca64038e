import { joinPath } from '../../support/paths';
import { UserError } from '../../support/user-error';
import { argumentOf, isTrue } from '../../syntax/hcl/query';
import type { TreeEditor, Operation } from '../tree/editor';
import { descriptionOf, isRequired, named, type Declaration, type Module } from '../tree/module';
import { fileNames } from '../tree/principles';
import type { ModuleTree } from '../tree/tree';
import { codeIn } from './blocks';

const beginMarker = /<!-- (BEGIN_TF_DOCS|BEGINNING OF PRE-COMMIT-(TERRAFORM|OPENTOFU) DOCS HOOK) -->/;
const endMarker = /<!-- (END_TF_DOCS|END OF PRE-COMMIT-(TERRAFORM|OPENTOFU) DOCS HOOK) -->/;
const sections = [
  {
    title: 'Inputs',
    key: 'variables',
    anchor: 'input',
    columns: ['Name', 'Description', 'Type', 'Default', 'Required'],
  },
  { title: 'Outputs', key: 'outputs', anchor: 'output', columns: ['Name', 'Description'] },
] as const;
type Section = (typeof sections)[number];

const emptyTables = `<!-- BEGIN_TF_DOCS -->\n${sections.map(({ title }) => `## ${title}\n\nNo ${title.toLowerCase()}.\n`).join('\n')}<!-- END_TF_DOCS -->\n`;

/** A description is Markdown, as terraform-docs takes it, but it cannot leave its cell or hold HTML. */
export function markdownText(text: string): string {
  return text
    .trim()
    .split(/(`[^`\n]*`)/)
    .map((part, index) =>
      index % 2 === 1
        ? part.replaceAll('<!--', '<\u200b!--')
        : part.replaceAll('<', '&lt;').replace(/\\(?=\||$)/g, '\\\\'),
    )
    .join('')
    .replaceAll('|', '\\|')
    .replace(/\r?\n/g, '<br/>');
}

function codeCell(code: string): string {
  if (!/[\n`|<]/.test(code)) return `\`${code}\``;
  const escaped = code
    .replace(/[&<>|`*[\\]/g, (found) => `&#${found.charCodeAt(0)};`)
    .replaceAll('&#91;', '[');
  return `<pre>${escaped.replaceAll('\n', '<br/>')}</pre>`;
}

/** Undefined for a column that we do not know, which is then left alone. */
function cellOf(declaration: Declaration, column: string, anchor: string | null): string | undefined {
  const { name } = declaration;
  const fallback = codeIn(declaration, 'default');
  const escaped = name.replaceAll('_', '\\_');
  const cells: Readonly<Record<string, string>> = {
    name: anchor ? `<a name="${anchor}_${name}"></a> [${escaped}](#${anchor}\\_${escaped})` : codeCell(name),
    description: markdownText(descriptionOf(declaration)) || 'n/a',
    type: codeCell(codeIn(declaration, 'type') ?? 'any'),
    default: fallback === undefined ? 'n/a' : codeCell(fallback),
    required: isRequired(declaration) ? 'yes' : 'no',
    sensitive: isTrue(argumentOf(declaration.block, 'sensitive')) ? 'yes' : 'no',
  };
  return cells[column.trim().toLowerCase()];
}

const cellsOf = (row: string): string[] =>
  row
    .trim()
    .split(/(?<!\\)\|/)
    .slice(1, -1);
const rowOf = (cells: readonly string[]): string => `|${cells.join('|')}|`;
const nameIn = (row: string): string => (cellsOf(row)[0] ?? '').replace(/<[^>]*>|\(#[^)]*\)|[[\]`\\\s]/g, '');

/** Only the cells whose source has changed since `before` are written again. Without `before`, all are. */
function updatedTable(
  table: readonly string[],
  section: Section,
  before: Module | undefined,
  after: Module,
): string[] {
  const [
    heading = rowOf(section.columns.map((column) => ` ${column} `)),
    rule = rowOf(section.columns.map(() => ' --- ')),
    ...written
  ] = table;
  const columns = cellsOf(heading);
  const anchor = written.some((row) => row.includes('<a name=')) ? section.anchor : null;
  const [earlier, current] = [before?.[section.key], after[section.key]];
  const rows = written.flatMap((row) => {
    const [old, now] = [earlier && named(earlier, nameIn(row)), named(current, nameIn(row))];
    if (!now) return old || !earlier ? [] : [row];
    if (old?.block === now.block) return [row];
    const cells = cellsOf(row).map((cell, index) => {
      const fresh = cellOf(now, columns[index] ?? '', anchor);
      return fresh === undefined || (old && fresh === cellOf(old, columns[index] ?? '', anchor))
        ? cell
        : ` ${fresh} `;
    });
    return [cells.join('|') === cellsOf(row).join('|') ? row : rowOf(cells)];
  });
  const listed = new Set(rows.map(nameIn));
  for (const added of current.filter(({ name }) => !listed.has(name) && !(earlier && named(earlier, name)))) {
    const next = rows.findIndex((row) => nameIn(row) > added.name);
    rows.splice(
      next < 0 ? rows.length : next,
      0,
      rowOf(columns.map((column) => ` ${cellOf(added, column, anchor) ?? 'n/a'} `)),
    );
  }
  return rows.length > 0 ? [heading, rule, ...rows] : [`No ${section.title.toLowerCase()}.`];
}

/** The lines of a section's table, or of the "No inputs." that stands for it. */
function findTable(
  lines: readonly string[],
  { title }: Section,
): { first: number; count: number } | undefined {
  const [begin, end] = [beginMarker, endMarker].map((marker) => lines.findIndex((line) => marker.test(line)));
  const heading = lines.findIndex(
    (line, index) => index > (begin ?? -1) && new RegExp(`^#+ +${title}\\s*$`, 'i').test(line),
  );
  if (begin === -1 || heading === -1 || heading > (end ?? -1)) return undefined;
  const first = lines.findIndex((line, index) => index > heading && line.trim() !== '');
  if (/^No (in|out)puts?\.\s*$/.test(lines[first] ?? '')) return { first, count: 1 };
  const count = lines.slice(first).findIndex((line) => !line.startsWith('|'));
  return count >= 2 ? { first, count } : undefined;
}

function updatedReadme(text: string, before: Module | undefined, after: Module): string {
  let lines = text.split('\n');
  const lineEnd = lines[0]?.endsWith('\r') ? '\r' : '';
  for (const section of sections) {
    const { first, count } = findTable(lines, section) ?? {};
    if (first === undefined || count === undefined) continue;
    const table = count > 1 ? lines.slice(first, first + count) : [];
    const updated = updatedTable(table, section, before, after);
    if (count === 1 && updated.length === 1) continue;
    lines = lines.toSpliced(
      first,
      count,
      ...updated.map((line) => (table.includes(line) ? line : line + lineEnd)),
    );
  }
  return lines.join('\n');
}

function readmePathOf({ source }: ModuleTree, { folder }: Module): string {
  const paths = [fileNames.readme, 'readme.md', 'Readme.md', 'README.MD', 'ReadMe.md'].map((name) =>
    joinPath(folder, name),
  );
  return paths.find((path) => source.files.has(path)) ?? joinPath(folder, fileNames.readme);
}

/** `other` is text between the markers that is not in tables, as terraform-docs' document format is. */
export function readmeStateOf(tree: ModuleTree, module: Module): 'kept' | 'unmarked' | 'other' {
  const text = tree.source.files.get(readmePathOf(tree, module)) ?? '';
  if (!beginMarker.test(text)) return 'unmarked';
  return sections.some((section) => findTable(text.split('\n'), section)) ? 'kept' : 'other';
}

export function updateReadme(editor: TreeEditor, before: Module | undefined, module: Module): void {
  const path = readmePathOf(editor.tree, module);
  const text = editor.textOf(path);
  const updated = text && module.isComplete ? updatedReadme(text, before, module) : text;
  if (updated !== undefined && updated !== text) editor.write(path, updated);
}

/** Writes both tables afresh, and adds them, or the README, where they are missing. */
export function refreshReadme(folder: string): Operation {
  return (editor) => {
    const module = editor.module(folder);
    const path = readmePathOf(editor.tree, module);
    const text = editor.textOf(path) ?? `# ${markdownText(module.name)}\n`;
    const state = readmeStateOf(editor.tree, module);
    const between = new RegExp(`${beginMarker.source}\\s*${endMarker.source}\\r?\\n?`);
    const tables = emptyTables.replaceAll('\n', text.includes('\r\n') ? '\r\n' : '\n');
    if (state === 'other' && !between.test(text))
      throw new UserError(
        `${path} is in another of terraform-docs' formats. Run terraform-docs to update it.`,
      );
    if (state === 'other') editor.write(path, text.replace(between, tables));
    if (state === 'unmarked')
      editor.write(path, text.trimEnd() + (text.includes('\r\n') ? '\r\n\r\n' : '\n\n') + tables);
    updateReadme(editor, undefined, module);
  };
}
