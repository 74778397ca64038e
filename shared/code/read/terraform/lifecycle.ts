import { ignoredPathOf, itemsOfList } from '../../../modules/tree/lifecycle';
import { isTrue } from '../../../syntax/hcl/query';
import type { Replacing } from '../../resource-instance';
import { nestedIn, type Section } from './section';

export function ignoredChangesOf(resource: Section): string[] {
  const written = nestedIn(resource, 'lifecycle')?.arguments.get('ignore_changes')?.attribute.value;
  return itemsOfList(written).map((item) => ignoredPathOf(item).join('.'));
}

export function replacingOf(resource: Section): Replacing {
  const settings = nestedIn(resource, 'lifecycle')?.arguments;
  return {
    barredBy: ['prevent_destroy', 'create_before_destroy'].find((name) =>
      isTrue(settings?.get(name)?.attribute.value),
    ),
    hasTriggers: settings?.has('replace_triggered_by') ?? false,
  };
}
