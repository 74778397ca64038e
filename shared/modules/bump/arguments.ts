import { unique } from '../../support/collections';
import { listInWords } from '../../support/words';
import { argumentOf, attributesOf, plainText } from '../../syntax/hcl/query';
import { keysOf, namesUnder, traversalsIn, type Traversal } from '../../syntax/hcl/references';
import { traversalsFeeding } from '../tree/definitions';
import { inputsOf, metaArguments, named, type Module, type Resource } from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import { major, patch, unlessPlanShows, type Reason } from './level';
import type { Print } from './prints';
import { isResource, labelOf, type Managed, type ModuleUpgrade } from './side';

// A provider's schema does not say which arguments force a replacement. These do wherever they occur.
const azureIdentity = new Set(['name', 'location', 'resource_group_name', 'parent_id', 'resource_id']);
const triggers = new Set(['triggers', 'triggers_replace', 'keepers', 'replace_triggers_external_values']);
const inPlace =
  /^(tags|timeouts|lifecycle|depends_on|provisioner|connection|.*_timeout_(create|read|update|delete))$/;

const replaces = ({ type }: Resource, argument: string): boolean =>
  triggers.has(argument) || (/^(azurerm|azapi)_/.test(type) && azureIdentity.has(argument));

/** The variables that end up in an argument whose change rebuilds, in the module or one below it. */
function rebuildingInputsOf(
  tree: ModuleTree,
  module: Module,
  known = new Map<Module, Set<string>>(),
): Set<string> {
  const remembered = known.get(module);
  if (remembered) return remembered;
  known.set(module, new Set());
  const own = module.resources.flatMap((resource) =>
    attributesOf(resource.block).filter(({ name }) => replaces(resource, name)),
  );
  const passed = module.calls.flatMap((call) => {
    const callee = tree.calleeOf(call);
    const rebuilding = callee ? rebuildingInputsOf(tree, callee, known) : azureIdentity;
    return inputsOf(call).filter(({ name }) => rebuilding.has(name));
  });
  const values = [...own, ...passed].map(({ value }) => value);
  const names = new Set(namesUnder('var', traversalsFeeding(module, values)));
  known.set(module, names);
  return names;
}

/** Whether an instance that is in both versions gets something else from `each.value`. */
function readsOtherEach(
  was: Managed,
  now: Managed,
  traversal: Traversal,
  { before, after, wording: { prints } }: ModuleUpgrade,
): boolean {
  const [root, part, ...rest] = keysOf(traversal);
  if (root !== 'each' || part !== 'value') return false;
  const had = prints.entriesOf(before.meaning.of(argumentOf(was.block, 'for_each')));
  const has = prints.entriesOf(after.meaning.of(argumentOf(now.block, 'for_each')));
  const read = (value: Print): Print =>
    rest.reduce<Print>((outer, key) => prints.ofStep(outer, key ?? '*'), value);
  return [...(had ?? [])].some(([key, value]) => read(value) !== read(has?.get(key) ?? value));
}

function changedArgumentsOf(was: Managed, now: Managed, upgrade: ModuleUpgrade): string[] {
  const { before, after } = upgrade;
  const [old, current] = [before.meaning.itemsOf(was.block), after.meaning.itemsOf(now.block)];
  const callee = isResource(now) ? undefined : after.tree.calleeOf(now);
  // An input that is left out has its default.
  const fallback = (name: string): Print =>
    after.meaning.of(argumentOf(named(callee?.variables ?? [], name)?.block, 'default'));
  const isChanged = (name: string): boolean =>
    (old.get(name) ?? fallback(name)) !== (current.get(name) ?? fallback(name));
  const fedByEach = attributesOf(now.block)
    .filter(({ value }) =>
      traversalsIn(value).some((traversal) => readsOtherEach(was, now, traversal, upgrade)),
    )
    .map(({ name }) => name);
  const elsewhere = isResource(now) ? ['count', 'for_each'] : ['count', 'for_each', 'source', 'version'];
  return unique([...[...old.keys(), ...current.keys()].filter(isChanged), ...fedByEach]).filter(
    (name) => !elsewhere.includes(name),
  );
}

function rebuildTestFor(was: Managed, now: Managed, { after }: ModuleUpgrade): (argument: string) => boolean {
  if (!isResource(now)) {
    const callee = after.tree.calleeOf(now);
    const rebuilding = callee ? rebuildingInputsOf(after.tree, callee) : azureIdentity;
    return (argument) => !metaArguments.has(argument) && rebuilding.has(argument);
  }
  // Another API version of one type is the same resource.
  const types = [was, now].map(({ block }) =>
    plainText(argumentOf(block, 'type'))?.split('@')[0]?.toLowerCase(),
  );
  const isOtherType = now.type === 'azapi_resource' && !types.includes(undefined) && types[0] !== types[1];
  // A name or place is required, so it comes or goes only when the provider's schema does.
  const followsProvider = (argument: string): boolean =>
    azureIdentity.has(argument) && [was, now].some(({ block }) => !argumentOf(block, argument));
  return (argument) =>
    (replaces(now, argument) && !followsProvider(argument)) || (argument === 'type' && isOtherType);
}

export function* compareArguments(was: Managed, now: Managed, upgrade: ModuleUpgrade): Iterable<Reason> {
  const label = labelOf(now);
  if (isResource(was) !== isResource(now)) return;
  if (isResource(was) && isResource(now) && was.type !== now.type)
    return yield patch(`${label} has a different resource type, so it may be replaced. ${unlessPlanShows}`);
  const changed = changedArgumentsOf(was, now, upgrade);
  if (changed.length === 0) return;
  const rebuilds = rebuildTestFor(was, now, upgrade);
  const isHarmless = (name: string): boolean =>
    inPlace.test(name) || (name === 'input' && label.startsWith('terraform_data.'));
  const subject = (names: readonly string[]): string => `${label} changes its ${listInWords(names)}`;
  const rebuilding = changed.filter(rebuilds);
  const harmless = changed.filter((name) => !rebuilds(name) && isHarmless(name));
  const doubtful = changed.filter((name) => !rebuilds(name) && !isHarmless(name));
  const { before, after, wording } = upgrade;
  const isCertain = (name: string): boolean =>
    [before.meaning.of(argumentOf(was.block, name)), after.meaning.of(argumentOf(now.block, name))].every(
      (print) => wording.prints.valueOf(print),
    );
  if (rebuilding.length > 0)
    yield major(
      isResource(now) && rebuilding.some(isCertain)
        ? `${subject(rebuilding)}, so it is replaced.`
        : `${subject(rebuilding)}, so it is replaced for every caller whose value changes.`,
    );
  if (doubtful.length > 0) yield patch(`${subject(doubtful)}, so it may be replaced. ${unlessPlanShows}`);
  if (harmless.length > 0) yield patch(`${subject(harmless)}, which replaces nothing.`);
}
