import type { Document } from '../../../evaluate/terraform/value-model';
import { attributesOf, blocksOf } from '../../../syntax/hcl/query';
import type { Attribute, Block, HclFile } from '../../../syntax/hcl/syntax';

export interface Argument {
  readonly file: Document;
  readonly owner: Block | HclFile;
  readonly attribute: Attribute;
  /** The syntax error that hides its value. */
  readonly problem?: string;
}

/** A block, with what override files say of it. */
export interface Section {
  readonly file: Document;
  readonly block: Block;
  readonly arguments: ReadonlyMap<string, Argument>;
  readonly nested: readonly Section[];
  readonly isOverridden?: true;
}

/** The parser leaves out an item with a syntax error. It must read as unknown, not as absent. */
function brokenArguments(file: Document, owner: Block | HclFile): Argument[] {
  if (file.syntax !== 'hcl' || file.problems.length === 0) return [];
  const starts = [owner.kind === 'block' ? owner.open + 1 : 0, ...owner.items.map(({ end }) => end)];
  return starts.flatMap((from, index) => {
    const to = owner.items[index]?.start ?? owner.end;
    const problem = file.problems.find(({ start }) => start >= from && start <= to);
    if (!problem) return [];
    const heads = file.text.slice(from, to).matchAll(/^[ \t]*(?:dynamic[ \t]+")?([\w-]+)"?[ \t]*[={]/gm);
    const range = { start: problem.start, end: problem.end };
    return Array.from(heads, ([, name = '']): Argument => {
      const attribute: Attribute = {
        kind: 'attribute',
        name,
        value: { kind: 'element', ...range },
        ...range,
      };
      return { file, owner, attribute, problem: problem.message };
    });
  });
}

export function argumentsIn(file: Document, owner: Block | HclFile): Map<string, Argument> {
  const all = [
    ...brokenArguments(file, owner),
    ...attributesOf(owner).map((attribute) => ({ file, owner, attribute })),
  ];
  return new Map(all.map((argument) => [argument.attribute.name, argument]));
}

const sections = new WeakMap<Block, Section>();

export function sectionOf(file: Document, block: Block): Section {
  const section = sections.get(block) ?? {
    file,
    block,
    arguments: argumentsIn(file, block),
    nested: blocksOf(block).map((inner) => sectionOf(file, inner)),
  };
  sections.set(block, section);
  return section;
}

/** The kind of block that a nested block makes, dynamic or not. */
export function typeMadeBy({ block }: Section): string {
  return block.type === 'dynamic' ? (block.labels[0]?.value ?? '') : block.type;
}

export function nestedIn(section: Section, type: string): Section | undefined {
  return section.nested.find(({ block }) => block.type === type);
}

/** An override's blocks replace all of their type, except `lifecycle`, which is merged. */
export function overridden(base: Section, override: Section): Section {
  const replaced = new Set(override.nested.map(typeMadeBy));
  const lifecycle = nestedIn(base, 'lifecycle');
  return {
    ...base,
    arguments: new Map([...base.arguments, ...override.arguments]),
    nested: [
      ...base.nested.filter((each) => !replaced.has(typeMadeBy(each))),
      ...override.nested.map((each) =>
        lifecycle && each.block.type === 'lifecycle' ? overridden(lifecycle, each) : each,
      ),
    ],
    isOverridden: true,
  };
}
