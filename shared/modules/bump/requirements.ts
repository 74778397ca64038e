import { gt, major as majorOf, minVersion, subset } from 'semver';
import { codeOf, entryOf } from '../../syntax/hcl/query';
import { rangeOf } from '../tree/constraint';
import type { Module } from '../tree/module';
import {
  floorOf,
  providerRequirementsOf,
  terraformRequirementOf,
  type ProviderRequirement,
} from '../tree/requirements';
import { major, patch, type Reason } from './level';
import type { Print } from './prints';
import { byName } from './side';
import type { Wording } from './wording';

/** A higher floor follows the provider, which is a patch, until it asks callers for a new major version. */
function* compareConstraints(
  subject: string,
  before: string | undefined,
  after: string | undefined,
): Iterable<Reason> {
  if (rangeOf(before) === rangeOf(after)) return;
  const change = `${subject} changes from ${before ?? 'any version'} to ${after ?? 'any version'}`;
  const [was, now] = [floorOf(before), floorOf(after)];
  const newer = `${rangeOf(before)} >=${minVersion(rangeOf(after))?.version ?? '0.0.0'}`;
  if (was && now && gt(now, was) && majorOf(now) > majorOf(was))
    yield major(`${change}, so callers must upgrade to a new major version.`);
  else if (minVersion(newer) && !subset(newer, rangeOf(after)))
    yield major(`${change}, so callers on newer versions can no longer use the module.`);
  else yield patch(`${change}.`);
}

/** Namespace and type. The host is left out, since it is mostly the default. One without its quotes counts as meant. */
function sourceOf({ name, source, file, attribute }: ProviderRequirement): string {
  const written = entryOf(attribute.value, 'source')?.value;
  const meant = source ?? (written ? codeOf(file, written).replace(/\s/g, '') : name);
  return `hashicorp/${meant}`.toLowerCase().split('/').slice(-2).join('/');
}

export function* compareRequirements(before: Module, after: Module, wording: Wording): Iterable<Reason> {
  yield* compareConstraints(
    'Terraform',
    terraformRequirementOf(before)?.constraint,
    terraformRequirementOf(after)?.constraint,
  );
  const aliasesOf = (requirement: ProviderRequirement | undefined): Print[] => {
    const list = entryOf(requirement?.attribute.value, 'configuration_aliases')?.value;
    return list?.kind === 'tuple' ? list.items.map((item) => wording.of(item)) : [];
  };
  const old = byName(providerRequirementsOf(before));
  for (const now of providerRequirementsOf(after)) {
    const was = old.get(now.name);
    const subject = `Provider ${now.name}`;
    if (aliasesOf(now).some((alias) => !aliasesOf(was).includes(alias)))
      yield major(`${subject} has a new alias, which callers must pass.`);
    if (!was) yield patch(`${subject} is newly required.`);
    else if (sourceOf(was) === sourceOf(now))
      yield* compareConstraints(subject, was.constraint, now.constraint);
    else
      yield major(
        `${subject} now comes from ${sourceOf(now)}, so callers must run terraform state replace-provider.`,
      );
  }
  if (before.providers.length === 0 && after.providers.length > 0)
    yield major('The module now has a provider block, so calls with count, for_each or depends_on fail.');
  if (before.providers.length > 0 && after.providers.length === 0)
    yield major('The module no longer has a provider block, so callers must configure the provider.');
}
