import { coerce, compare } from 'semver';
import { unique } from '../../support/collections';
import { argumentOf, attributeOf, attributesOf, blocksOf, entryOf, plainText } from '../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { Attribute } from '../../syntax/hcl/syntax';
import type { Module, Placed, Resource } from './module';

/** `block` is the one that holds the attribute. */
export interface Requirement extends Placed {
  readonly attribute: Attribute;
  /** As written, such as `>= 1.3.0, < 2`. */
  readonly constraint: string | undefined;
}

export interface ProviderRequirement extends Requirement {
  readonly name: string;
  readonly source: string | undefined;
}

export function terraformRequirementOf({ settings }: Module): Requirement | undefined {
  return settings.flatMap((each) => {
    const attribute = attributeOf(each.block, 'required_version');
    return attribute ? [{ ...each, attribute, constraint: plainText(attribute.value) }] : [];
  })[0];
}

export function providerRequirementsOf({ settings }: Module): ProviderRequirement[] {
  return settings.flatMap(({ file, block: terraform }) =>
    blocksOf(terraform, 'required_providers').flatMap((block) =>
      attributesOf(block).map((attribute) => ({
        file,
        block,
        attribute,
        name: attribute.name,
        source: plainText(entryOf(attribute.value, 'source')?.value),
        constraint: plainText(entryOf(attribute.value, 'version')?.value ?? attribute.value),
      })),
    ),
  );
}

/** The local name of a resource's provider. */
export function providerOf({ type, block }: Resource): string {
  const chosen = argumentOf(block, 'provider');
  return (
    String(keysOf(asTraversal(chosen))[0] ?? plainText(chosen) ?? type).split(chosen ? '.' : '_')[0] ?? ''
  );
}

/** Less Terraform's built-in provider, which is never required. */
export function providersUsedBy({ resources, dataSources }: Module): string[] {
  return unique([...resources, ...dataSources].map(providerOf)).filter((name) => name !== 'terraform');
}

/** The highest of the versions that a constraint starts from, as major.minor.patch. Undefined if it has no floor. */
export function floorOf(constraint: string | undefined): string | undefined {
  const floors = (constraint ?? '').split(',').flatMap((part) => {
    const version = /^\s*(?:>=|>|~>|=)?\s*v?(\d[\d.]*)/.exec(part)?.[1];
    return coerce(version, { loose: true })?.version ?? [];
  });
  return floors.sort(compare).at(-1);
}
