import type { Block } from '../../syntax/hcl/syntax';
import type { Module } from '../tree/module';
import { compareArguments } from './arguments';
import { Succession } from './instances';
import { major, minor, patch, type Reason } from './level';
import { Meaning } from './meaning';
import { blockNamedBy, moveKeyOf, movesBetween, movesOf } from './moves';
import { compareOutputs } from './outputs';
import { Prints, type Print } from './prints';
import { assertComparable, textOfFiles } from './readable';
import { compareRequirements } from './requirements';
import { byName, isResource, labelOf, managedIn, type Managed, type Side, type ModuleUpgrade } from './side';
import { compareSources } from './sources';
import { compareVariables, hasOtherDefault } from './variables';
import { ascending, Wording } from './wording';

export interface Differences {
  readonly reasons: readonly Reason[];
  /** The local modules that both versions call, old and new, which are yet to be compared. */
  readonly callees: readonly (readonly [Module, Module])[];
}

/** A caller of the old version leaves out every new variable, and those in `leftOut`. */
function upgradeOf(before: Side, after: Side, wording: Wording, leftOut: readonly string[]): ModuleUpgrade {
  const old = byName(before.module.variables);
  const added = after.module.variables.flatMap(({ name }) => (old.has(name) ? [] : name));
  const moves = movesBetween(before.module, after.module);
  return {
    before: { ...before, meaning: new Meaning(wording.prints, before.module, new Set(leftOut), moves) },
    after: { ...after, meaning: new Meaning(wording.prints, after.module, new Set([...leftOut, ...added])) },
    wording,
    moves,
  };
}

/** Each resource or call of the old version, with what it becomes. */
type Lineage = readonly (readonly [Managed, Managed])[];

function compareManaged(upgrade: ModuleUpgrade): { reasons: Reason[]; lineage: Lineage } {
  const succession = new Succession(upgrade);
  const fates = managedIn(upgrade.before.module).map((was) => ({ was, ...succession.fateOf(was) }));
  const lineage = fates.flatMap(({ was, heirs }) => heirs.map((now) => [was, now] as const));
  const inherited = new Set(lineage.map(([, now]) => now));
  const reasons = [
    ...fates.flatMap((fate) => fate.reasons),
    ...lineage.flatMap(([was, now]) => [...compareArguments(was, now, upgrade)]),
    ...managedIn(upgrade.after.module).flatMap((now) =>
      inherited.has(now) ? [] : minor(`${labelOf(now)} is new.`),
    ),
  ];
  return { reasons, lineage };
}

function compareCallees(before: Side, after: Side, lineage: Lineage): Differences {
  const reasons: Reason[] = [];
  const callees: [Module, Module][] = [];
  for (const [was, now] of lineage) {
    if (isResource(was) || isResource(now)) continue;
    const [old, current] = [before.tree.calleeOf(was), after.tree.calleeOf(now)];
    const isPinned = was.address.kind !== 'local' && now.address.kind !== 'local';
    if (old && current && !isPinned) callees.push([old, current]);
    else reasons.push(...compareSources(was, now));
  }
  return { reasons, callees };
}

/** What a changed default does to those who rely on it. */
function compareDefaults(before: Side, after: Side, wording: Wording, known: readonly Reason[]): Reason[] {
  const old = byName(before.module.variables);
  const changed = after.module.variables.flatMap((now) =>
    hasOtherDefault(old.get(now.name) ?? now, now, wording) ? now.name : [],
  );
  if (changed.length === 0) return [];
  const said = new Set(known.map(({ message }) => message));
  return compareManaged(upgradeOf(before, after, wording, changed))
    .reasons.filter(({ message }) => !said.has(message))
    .map(({ level, message }) => ({ level, message: `For callers who rely on a default: ${message}` }));
}

function droppedMoves(before: Module, after: Module): Reason[] {
  const kept = new Set(movesOf(after).map(moveKeyOf));
  const declared = new Set(managedIn(after).map(labelOf));
  return movesOf(before)
    .filter((move) => !kept.has(moveKeyOf(move)) && declared.has(blockNamedBy(move.to)))
    .map(({ from }) =>
      major(
        `The moved block for ${blockNamedBy(from)} is gone, so it is replaced for callers who have not applied it yet.`,
      ),
    );
}

/** The whole module, whichever file or `locals` block holds each part. */
function printOf({ files }: Module, wording: Wording): Print {
  const partsOf = (block: Block): Print[] =>
    block.type === 'locals' || block.type === 'terraform'
      ? Array.from(wording.itemsOf(block), (item) => wording.prints.of(block.type, item))
      : [wording.ofBlock(block)];
  return wording.prints.of(
    ascending(
      files.flatMap(({ items }) => items.flatMap((item) => (item.kind === 'block' ? partsOf(item) : []))),
    ),
  );
}

function compareCode(before: Side, after: Side): Differences {
  const wording = new Wording(new Prints());
  if (printOf(before.module, wording) === printOf(after.module, wording)) {
    const old = byName(before.module.calls);
    return compareCallees(
      before,
      after,
      after.module.calls.map((now) => [old.get(now.name) ?? now, now]),
    );
  }
  const upgrade = upgradeOf(before, after, wording, []);
  const managed = compareManaged(upgrade);
  const { reasons: sources, callees } = compareCallees(before, after, managed.lineage);
  const reasons = [
    ...compareVariables(before.module, after.module, wording),
    ...compareOutputs(upgrade),
    ...managed.reasons,
    ...sources,
    ...compareDefaults(before, after, wording, managed.reasons),
    ...droppedMoves(before.module, after.module),
    ...compareRequirements(before.module, after.module, wording),
  ];
  if (reasons.every(({ level }) => level === 'none'))
    reasons.push(patch('The code has changed, but callers do not need to change anything.'));
  return { reasons, callees };
}

/** Compares one module's own files. */
export function differencesOf(before: Side, after: Side): Differences {
  assertComparable(before, after);
  const code = compareCode(before, after);
  const reasons = [...code.reasons];
  const isReadme = (path: string): boolean => /\.md$/i.test(path);
  if (textOfFiles(before, isReadme) !== textOfFiles(after, isReadme))
    reasons.push(patch('The README changes.'));
  return { ...code, reasons };
}
