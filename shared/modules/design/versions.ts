import { joinPath } from '../../support/paths';
import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import { setEntry } from '../../syntax/hcl/edit';
import { attributes, block } from '../../syntax/hcl/nodes';
import { printValue, quote } from '../../syntax/hcl/print';
import { blocksOf } from '../../syntax/hcl/query';
import { providerSourcePattern } from '../tree/address';
import { allowsAny } from '../tree/constraint';
import type { Draft, Operation } from '../tree/draft';
import { named, type Placed } from '../tree/module';
import { fileNames } from '../tree/principles';
import {
  floorOf,
  providerRequirementsOf,
  terraformRequirementOf,
  type ProviderRequirement,
} from '../tree/requirements';
import { addTo, appendToFile, removeFrom, setIn } from './blocks';
import { printBlocks, requireName } from './code';

export interface ProviderChoice {
  readonly source?: string | undefined;
  /** The lowest that will do, such as 4.74.0. */
  readonly version?: string | undefined;
}

/** The constraint with another floor. Its ceilings and exclusions stay, and so does a `~>`. */
function withFloor(constraint: string | undefined, version: string): string {
  if (!/^\d+(\.\d+){0,2}$/.test(version))
    throw new UserError(`${quoted(version)} is not a version. Write it like 1.3.0.`);
  const parts = (constraint ?? '').split(',').map((part) => part.trim());
  const limits = parts.filter((part) => /^(<|!=)/.test(part));
  if (!allowsAny(limits.join(','), `>=${floorOf(version)}`))
    throw new UserError(`${version} is past the limit ${limits.join(', ')}. Change that in the code first.`);
  const pessimistic = parts.find((part) => part.startsWith('~>'));
  if (!pessimistic) return [`>= ${version}`, ...limits].join(', ');
  // `~> 4.1` and `~> 4.1.2` have different ceilings, so the number of parts must stay.
  const digits = [...version.split('.'), '0', '0'];
  const count = pessimistic.split('.').length;
  const finer = digits.slice(count).some((digit) => digit !== '0') ? [`>= ${version}`] : [];
  return [`~> ${digits.slice(0, count).join('.')}`, ...finer, ...limits].join(', ');
}

/** The `terraform` block of terraform.tf, which is made if it is missing. */
function settingsBlock(draft: Draft, folder: string): Placed {
  const file = draft.file(joinPath(folder, fileNames.versions));
  const [existing] = blocksOf(file, 'terraform');
  if (existing) return { file, block: existing };
  appendToFile(draft, folder, fileNames.versions, printBlocks(block('terraform', [])));
  return settingsBlock(draft, folder);
}

const providerListsIn = ({ file, block: settings }: Placed): Placed[] =>
  blocksOf(settings, 'required_providers').map((list) => ({ file, block: list }));

/** Blocks that a removal has left with nothing in them, not even a comment. */
function removeEmptySettings(draft: Draft, folder: string): void {
  const candidates = draft.tree.at(folder)?.settings.flatMap((outer) => [outer, ...providerListsIn(outer)]);
  const empty = candidates?.find(
    ({ file, block: each }) => file.text.slice(each.open + 1, each.end - 1).trim() === '',
  );
  if (!empty) return;
  removeFrom(empty.file, empty.block)(draft);
  removeEmptySettings(draft, folder);
}

/** Undefined removes the requirement. */
export function setTerraformFloor(folder: string, version: string | undefined): Operation {
  return (draft) => {
    const existing = terraformRequirementOf(draft.module(folder));
    if (version !== undefined) {
      const constraint = quote(withFloor(existing?.constraint, version));
      return setIn(existing ?? settingsBlock(draft, folder), 'required_version', constraint)(draft);
    }
    if (existing) removeFrom(existing.file, existing.attribute)(draft);
    removeEmptySettings(draft, folder);
  };
}

/** What is not given stays as it is. */
export function setProviderRequirement(
  folder: string,
  name: string,
  { source, version }: ProviderChoice,
): Operation {
  return (draft) => {
    requireName(name);
    if (source !== undefined && !providerSourcePattern.test(source))
      throw new UserError(`${quoted(source)} is not a provider source. Write it like hashicorp/azurerm.`);
    const module = draft.module(folder);
    const find = (): ProviderRequirement | undefined =>
      named(providerRequirementsOf(draft.module(folder)), name);
    const existing = find();
    const wanted = {
      source,
      version: version === undefined ? existing?.constraint : withFloor(existing?.constraint, version),
    };
    if (existing?.attribute.value.kind === 'object') {
      for (const [key, text] of Object.entries({ source, version: version && wanted.version })) {
        const { file, attribute } = find() ?? existing;
        if (text && attribute.value.kind === 'object')
          draft.edit(file, setEntry(file, attribute.value, key, quote(text)));
      }
      return;
    }
    // Terraform allows a module one required_providers block.
    const list = existing ?? module.settings.flatMap(providerListsIn)[0];
    if (list) setIn(list, name, printValue(wanted))(draft);
    else
      addTo(
        settingsBlock(draft, folder),
        printBlocks(block('required_providers', [], attributes({ [name]: wanted }))),
      )(draft);
  };
}

export function removeProviderRequirement(folder: string, name: string): Operation {
  return (draft) => {
    const existing = named(providerRequirementsOf(draft.module(folder)), name);
    if (existing) removeFrom(existing.file, existing.attribute)(draft);
    removeEmptySettings(draft, folder);
  };
}
