import { UserError } from '../../support/user-error';
import { allAttributesOf, blocksOf } from '../../syntax/hcl/query';
import { namesUnder, traversalsIn } from '../../syntax/hcl/references';
import { codeIn } from '../design/blocks';
import { isSameCode } from '../design/code';
import { renameOutput, renameVariable } from '../design/rename';
import { renameAttribute } from '../design/rename-attribute';
import { shapeOf } from '../design/type-code';
import { eachItem } from '../design/validation';
import { perform, type Operation } from '../tree/editor';
import { descriptionOf, named, type Declaration, type Module } from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import { major, type Reason } from './level';

// A rename breaks callers, but rebuilds nothing. So it is made in the old version too, before the two are compared.

interface Rename {
  readonly reason: Reason;
  readonly apply: Operation;
}

const hasSame = (a: Declaration, b: Declaration, name: string): boolean =>
  isSameCode(codeIn(a, name) ?? '', codeIn(b, name) ?? '');

/** Each that is gone, with the first new one that passes the tests, in the order of the tests. */
function successions(
  before: readonly Declaration[],
  after: readonly Declaration[],
  ...tests: readonly ((was: Declaration, now: Declaration) => boolean)[]
): [from: string, to: string][] {
  const gone = new Set(before.filter(({ name }) => !named(after, name)));
  const added = new Set(after.filter(({ name }) => !named(before, name)));
  return tests.flatMap((isSuccessor) =>
    [...gone].flatMap((was): [string, string][] => {
      const now = [...added].find((each) => isSuccessor(was, each));
      if (!now) return [];
      gone.delete(was);
      added.delete(now);
      return [[was.name, now.name]];
    }),
  );
}

/** The arguments that read a variable. A call's inputs go unnamed, since they may be renamed with it. */
function placesOf({ files }: Module, { name }: Declaration): string {
  const blocks = files.flatMap((file) => blocksOf(file)).filter(({ type }) => type !== 'variable');
  const places = blocks.flatMap((block) =>
    allAttributesOf(block)
      .filter(({ value }) => namesUnder('var', traversalsIn(value)).includes(name))
      .map((use) => [...block.labels.map(({ value }) => value), block.type === 'module' || use.name].join()),
  );
  return places.sort().join('\n');
}

function variableRenames(before: Module, after: Module): Rename[] {
  const isAlike = (was: Declaration, now: Declaration): boolean =>
    hasSame(was, now, 'type') && hasSame(was, now, 'default');
  const isDescribedAlike = (was: Declaration, now: Declaration): boolean =>
    descriptionOf(was) !== '' && descriptionOf(was) === descriptionOf(now);
  return successions(
    before.variables,
    after.variables,
    (was, now) =>
      isAlike(was, now) && isDescribedAlike(was, now) && placesOf(before, was) === placesOf(after, now),
    (was, now) => isAlike(was, now) && isDescribedAlike(was, now),
    (was, now) => isAlike(was, now) && placesOf(before, was) === placesOf(after, now),
  ).map(([from, to]) => ({
    reason: major(`var.${from} is renamed to ${to}, so calls that still set ${from} fail.`),
    apply: renameVariable(before.folder, from, to),
  }));
}

/** An attribute whose place in the type is taken by a new one that is the same but for its name. */
function renamedAttributes(
  before: string | undefined,
  after: string | undefined,
  above: readonly string[],
): { path: string[]; to: string }[] {
  const [old, current] = [shapeOf(before), shapeOf(after)];
  if ('element' in old && 'element' in current)
    return renamedAttributes(old.element, current.element, [...above, eachItem]);
  if (old.kind !== 'object' || current.kind !== 'object') return [];
  return old.attributes.flatMap((was, index) => {
    const path = [...above, was.name];
    const kept = named(current.attributes, was.name);
    if (kept) return renamedAttributes(was.type, kept.type, path);
    const now = current.attributes[index];
    const isSuccessor =
      now &&
      !named(old.attributes, now.name) &&
      isSameCode(was.type, now.type) &&
      was.isOptional === now.isOptional &&
      was.default === now.default;
    return isSuccessor ? [{ path, to: now.name }] : [];
  });
}

function attributeRenames(before: Module, after: Module): Rename[] {
  return before.variables.flatMap((was) => {
    const now = named(after.variables, was.name);
    if (!now || hasSame(was, now, 'type')) return [];
    return renamedAttributes(codeIn(was, 'type'), codeIn(now, 'type'), []).map(({ path, to }) => ({
      reason: major(
        `var.${[was.name, ...path].join('.').replaceAll('.*', '[*]')} is renamed to ${to}, so callers must rename it too.`,
      ),
      apply: renameAttribute(before.folder, was.name, path, to),
    }));
  });
}

function outputRenames(before: Module, after: Module): Rename[] {
  return successions(before.outputs, after.outputs, (was, now) => hasSame(was, now, 'value')).map(
    ([from, to]) => ({
      reason: major(`The output ${from} is renamed to ${to}, so callers that still read ${from} fail.`),
      apply: renameOutput(before.folder, from, to),
    }),
  );
}

export interface Renamed {
  /** The old version, with the new names. */
  readonly tree: ModuleTree;
  /** By module folder. */
  readonly reasons: ReadonlyMap<string, readonly Reason[]>;
}

/** `modules` are those of the old version that will be compared. */
export function withNewNames(before: ModuleTree, after: ModuleTree, modules: readonly Module[]): Renamed {
  let tree = before;
  const reasons = new Map<string, Reason[]>();
  // A rename in a Brick reaches its Wrappers, so they are put right after it.
  for (const was of modules.toSorted((a, b) => before.below(a).length - before.below(b).length)) {
    const now = after.at(was.folder);
    if (!now) continue;
    const rename = (find: (old: Module, current: Module) => Rename[]): Rename[] => {
      const found = find(tree.at(was.folder) ?? was, now);
      for (const { apply } of found) tree = perform(tree, apply);
      return found;
    };
    const start = tree;
    try {
      rename(variableRenames);
      rename(attributeRenames);
      const all = [...variableRenames(was, now), ...attributeRenames(was, now), ...rename(outputRenames)];
      reasons.set(
        was.folder,
        all.map(({ reason }) => reason),
      );
    } catch (error) {
      // Where not every use can be found, a rename counts as a removal and an addition.
      if (!(error instanceof UserError)) throw error;
      tree = start;
    }
  }
  return { tree, reasons };
}
