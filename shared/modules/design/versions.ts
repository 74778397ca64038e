import { joinPath } from '../../support/paths';
import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import { setEntry } from '../../syntax/hcl/edit';
import { attributes, block } from '../../syntax/hcl/nodes';
import { printValue, quote } from '../../syntax/hcl/print';
import { blocksOf } from '../../syntax/hcl/query';
import { providerSourcePattern } from '../tree/address';
import { allowsAny } from '../tree/constraint';
import type { TreeEditor, Operation } from '../tree/editor';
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
    throw new UserError(
      `${version} is outside the version constraint ${limits.join(', ')}. Change that constraint in the code first.`,
    );
  const pessimistic = parts.find((part) => part.startsWith('~>'));
  if (!pessimistic) return [`>= ${version}`, ...limits].join(', ');
  // `~> 4.1` and `~> 4.1.2` have different ceilings, so the number of parts must stay.
  const digits = [...version.split('.'), '0', '0'];
  const count = pessimistic.split('.').length;
  const finer = digits.slice(count).some((digit) => digit !== '0') ? [`>= ${version}`] : [];
  return [`~> ${digits.slice(0, count).join('.')}`, ...finer, ...limits].join(', ');
}

/** The `terraform` block of terraform.tf, which is made if it is missing. */
function settingsBlock(editor: TreeEditor, folder: string): Placed {
  const file = editor.file(joinPath(folder, fileNames.versions));
  const [existing] = blocksOf(file, 'terraform');
  if (existing) return { file, block: existing };
  appendToFile(editor, folder, fileNames.versions, printBlocks(block('terraform', [])));
  return settingsBlock(editor, folder);
}

const providerListsIn = ({ file, block: settings }: Placed): Placed[] =>
  blocksOf(settings, 'required_providers').map((list) => ({ file, block: list }));

/** Blocks that a removal has left with nothing in them, not even a comment. */
function removeEmptySettings(editor: TreeEditor, folder: string): void {
  const candidates = editor.tree.at(folder)?.settings.flatMap((outer) => [outer, ...providerListsIn(outer)]);
  const empty = candidates?.find(
    ({ file, block: each }) => file.text.slice(each.open + 1, each.end - 1).trim() === '',
  );
  if (!empty) return;
  removeFrom(empty.file, empty.block)(editor);
  removeEmptySettings(editor, folder);
}

/** Undefined removes the requirement. */
export function setTerraformFloor(folder: string, version: string | undefined): Operation {
  return (editor) => {
    const existing = terraformRequirementOf(editor.module(folder));
    if (version !== undefined) {
      const constraint = quote(withFloor(existing?.constraint, version));
      return setIn(existing ?? settingsBlock(editor, folder), 'required_version', constraint)(editor);
    }
    if (existing) removeFrom(existing.file, existing.attribute)(editor);
    removeEmptySettings(editor, folder);
  };
}

/** What is not given stays as it is. */
export function setProviderRequirement(
  folder: string,
  name: string,
  { source, version }: ProviderChoice,
): Operation {
  return (editor) => {
    requireName(name);
    if (source !== undefined && !providerSourcePattern.test(source))
      throw new UserError(`${quoted(source)} is not a provider source. Write it like hashicorp/azurerm.`);
    const module = editor.module(folder);
    const find = (): ProviderRequirement | undefined =>
      named(providerRequirementsOf(editor.module(folder)), name);
    const existing = find();
    const wanted = {
      source,
      version: version === undefined ? existing?.constraint : withFloor(existing?.constraint, version),
    };
    if (existing?.attribute.value.kind === 'object') {
      for (const [key, text] of Object.entries({ source, version: version && wanted.version })) {
        const { file, attribute } = find() ?? existing;
        if (text && attribute.value.kind === 'object')
          editor.edit(file, setEntry(file, attribute.value, key, quote(text)));
      }
      return;
    }
    // Terraform allows a module one required_providers block.
    const list = existing ?? module.settings.flatMap(providerListsIn)[0];
    if (list) setIn(list, name, printValue(wanted))(editor);
    else
      addTo(
        settingsBlock(editor, folder),
        printBlocks(block('required_providers', [], attributes({ [name]: wanted }))),
      )(editor);
  };
}

export function removeProviderRequirement(folder: string, name: string): Operation {
  return (editor) => {
    const existing = named(providerRequirementsOf(editor.module(folder)), name);
    if (existing) removeFrom(existing.file, existing.attribute)(editor);
    removeEmptySettings(editor, folder);
  };
}
