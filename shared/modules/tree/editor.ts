import { changedKeys } from '../../support/collections';
import { UserError } from '../../support/user-error';
import { applyTextEdits, type TextEdit } from '../../syntax/hcl/edit';
import { parsedOnce } from '../../syntax/hcl/parsed-once';
import type { HclFile } from '../../syntax/hcl/syntax';
import { applyEdits } from '../../syntax/json/edit';
import { tofuTwinOf } from './file-names';
import type { Module } from './module';
import { isExternal, ModuleTree, type Source } from './tree';

/** One change as the user thinks of it. If it throws, its edits are dropped, so it happens whole or not at all. */
export type Operation = (editor: TreeEditor) => void;

export const noChange: Operation = () => undefined;

/** A module's variable, or an attribute of its type, has got another name. */
export interface InputRename {
  readonly folder: string;
  /** The variable, and then the way to the attribute. */
  readonly path: readonly [string, ...string[]];
  readonly to: string;
}

/** A tree of modules that is being changed in memory. What it hands out is stale after the next edit. */
export class TreeEditor {
  private files: Map<string, string> | undefined;
  private written: string[] = [];
  /** A root's inputs can be set from far outside its module, where only the workspace can follow. */
  readonly renamed: InputRename[] = [];

  constructor(private settled: ModuleTree) {}

  get tree(): ModuleTree {
    if (this.files)
      this.settled = new ModuleTree(
        { ...this.settled.source, files: this.files },
        this.settled,
        this.written,
      );
    this.files = undefined;
    this.written = [];
    return this.settled;
  }

  module(folder: string): Module {
    const module = this.tree.at(folder);
    if (!module) throw new UserError(`There is no module in ${folder}.`);
    return module;
  }

  textOf(path: string): string | undefined {
    return (this.files ?? this.settled.source.files).get(path);
  }

  /** Empty if there is no such file yet. What is added beside a `.tofu` file of the same name would not be read, so it goes there. */
  file(named: string): HclFile {
    const path = this.textOf(tofuTwinOf(named)) === undefined ? named : tofuTwinOf(named);
    return parsedOnce(this.textOf(path) ?? '', path);
  }

  /** A file of which nothing is left is removed. */
  edit(file: HclFile, edits: readonly TextEdit[]): void {
    if (edits.length === 0) return;
    if (file.text !== (this.textOf(file.path) ?? ''))
      throw new UserError(`${file.path} has changed since this edit began. Try again.`);
    if (file.problems.length > 0) throw new UserError(`Fix the syntax error in ${file.path} first.`);
    const { text } = applyTextEdits(file, edits);
    this.write(file.path, text.trim() === '' ? null : text);
  }

  /** For a file that is not HCL. `settle` checks or tidies the edited text. */
  editText(path: string, edits: readonly TextEdit[], settle: (text: string) => string): void {
    this.write(path, settle(applyEdits(this.textOf(path) ?? '', edits)));
  }

  /** Null removes the file. */
  write(path: string, text: string | null): void {
    const problem = this.settled.source.unreadable?.get(path);
    if (problem) throw new UserError(problem);
    if (isExternal(path)) throw new UserError(`${path} is outside the open folder, so it is not changed.`);
    this.files ??= new Map(this.settled.source.files);
    this.written.push(path);
    if (text === null) this.files.delete(path);
    else this.files.set(path, text);
  }
}

let lastTree: ModuleTree | undefined;

/** The tree of a source. Edits follow one another, so only the files that differ from the last one's are parsed. */
export function treeFor(source: Source): ModuleTree {
  const last = lastTree?.source;
  if (lastTree && last === source) return lastTree;
  const changed =
    last && last.name === source.name && last.unreadable === source.unreadable
      ? changedKeys(last.files, source.files)
      : undefined;
  return (lastTree = new ModuleTree(source, changed && lastTree, changed));
}

export type Perform = (tree: ModuleTree, operation: Operation) => ModuleTree;

export function perform(tree: ModuleTree, operation: Operation): ModuleTree {
  const editor = new TreeEditor(tree);
  operation(editor);
  return editor.tree;
}

export interface TextChange {
  readonly path: string;
  /** Null where there is no such file. */
  readonly before: string | null;
  readonly after: string | null;
}

export function changesBetween(
  before: ReadonlyMap<string, string>,
  after: ReadonlyMap<string, string>,
): TextChange[] {
  return changedKeys(before, after)
    .sort()
    .map((path) => ({ path, before: before.get(path) ?? null, after: after.get(path) ?? null }));
}

export function withChanges(source: Source, changes: readonly TextChange[]): Source {
  if (changes.length === 0) return source;
  const files = new Map(source.files);
  for (const { path, after } of changes)
    if (after === null) files.delete(path);
    else files.set(path, after);
  return { ...source, files };
}

export const reversed = (changes: readonly TextChange[]): TextChange[] =>
  changes.map(({ path, before, after }) => ({ path, before: after, after: before }));
