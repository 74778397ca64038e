import { allAttributesOf, descendantsOf } from '../hcl/query';
import type { Block } from '../hcl/syntax';
import type { Module } from '../module/module';
import { compareArguments } from './arguments';
import { Succession } from './instances';
import { major, minor, note, patch, type Reason } from './level';
import { Meaning } from './meaning';
import { moveKeyOf, movesBetween, movesOf } from './moves';
import { compareOutputs } from './outputs';
import { Prints, type Print } from './prints';
import { assertComparable, textOfFiles } from './readable';
import { compareRequirements } from './requirements';
import { byName, isResource, labelOf, managedIn, type Managed, type Side, type Upgrade } from './side';
import { compareSources } from './sources';
import { compareVariables, hasOtherDefault } from './variables';
import { ascending, Wording } from './wording';

export interface Differences {
  readonly reasons: readonly Reason[];
  /** The local modules that both versions call, old and new, which are yet to be compared. */
  readonly callees: readonly (readonly [Module, Module])[];
}

/** A caller of the old version leaves out every new variable, and those in `leftOut`. */
function upgradeOf(before: Side, after: Side, wording: Wording, leftOut: readonly string[]): Upgrade {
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

function compareManaged(upgrade: Upgrade): Differences {
  const { before, after } = upgrade;
  const succession = new Succession(upgrade);
  const reasons: Reason[] = [];
  const callees: [Module, Module][] = [];
  const inherited = new Set<Managed>();
  for (const was of managedIn(before.module)) {
    const fate = succession.fateOf(was);
    reasons.push(...fate.reasons);
    for (const now of fate.heirs) {
      inherited.add(now);
      reasons.push(...compareArguments(was, now, upgrade));
      if (isResource(was) || isResource(now)) continue;
      const [old, current] = [before.tree.calleeOf(was), after.tree.calleeOf(now)];
      const isPinned = was.address.kind !== 'local' && now.address.kind !== 'local';
      if (old && current && !isPinned) callees.push([old, current]);
      else reasons.push(...[compareSources(was, now)].filter((reason) => reason !== undefined));
    }
  }
  const added = managedIn(after.module).filter((now) => !inherited.has(now));
  return { reasons: [...reasons, ...added.map((now) => minor(`${labelOf(now)} is new.`))], callees };
}

/** What a changed default does to those who rely on it. */
function compareDefaults(before: Side, after: Side, wording: Wording, known: readonly Reason[]): Reason[] {
  const old = byName(before.module.variables);
  const changed = after.module.variables.filter((now) =>
    hasOtherDefault(old.get(now.name) ?? now, now, wording),
  );
  if (changed.length === 0) return [];
  const said = new Set(known.map(({ message }) => message));
  return compareManaged(
    upgradeOf(
      before,
      after,
      wording,
      changed.map(({ name }) => name),
    ),
  )
    .reasons.filter(({ message }) => !said.has(message))
    .map(({ level, message }) => ({ level, message: `For callers who rely on a default: ${message}` }));
}

function droppedMoves(before: Module, after: Module): Reason[] {
  const kept = new Set(movesOf(after).map(moveKeyOf));
  const declared = new Set(managedIn(after).map(labelOf));
  return movesOf(before)
    .filter((move) => !kept.has(moveKeyOf(move)) && declared.has(move.to.slice(0, 2).join('.')))
    .map(({ from }) =>
      major(
        `The moved block for ${from.slice(0, 2).join('.')} is gone, so it rebuilds for callers who have not applied it yet.`,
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

const readsFiles = ({ files }: Module): boolean =>
  files
    .flatMap(allAttributesOf)
    .some(({ value }) =>
      descendantsOf(value).some((node) => node.kind === 'call' && /^(template)?file/.test(node.name)),
    );

/** Compares one module's own code. */
export function differencesOf(before: Side, after: Side): Differences {
  assertComparable(before, after);
  const wording = new Wording(new Prints());
  const upgrade = upgradeOf(before, after, wording, []);
  const { reasons: managed, callees } = compareManaged(upgrade);
  const isSame = printOf(before.module, wording) === printOf(after.module, wording);
  const reasons = isSame
    ? managed.filter(({ level }) => level === 'none')
    : [
        ...compareVariables(before.module, after.module, wording),
        ...compareOutputs(upgrade),
        ...managed,
        ...compareDefaults(before, after, wording, managed),
        ...droppedMoves(before.module, after.module),
        ...compareRequirements(before.module, after.module, wording),
      ];
  if (!isSame && reasons.every(({ level }) => level === 'none'))
    reasons.push(patch('The code changes in ways that ask nothing of callers.'));
  const isReadme = (path: string): boolean => /\.md$/i.test(path);
  if (textOfFiles(before, isReadme) !== textOfFiles(after, isReadme))
    reasons.push(patch('The README changes.'));
  if (readsFiles(after.module))
    reasons.push(note('The files that it reads, such as templates, are not compared.'));
  return { reasons, callees };
}
