import { isTrue, plainText } from '../../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../../syntax/hcl/references';
import type { Expression } from '../../../syntax/hcl/syntax';
import type { Replacing } from '../../resource-instance';
import { nestedIn, type Section } from './section';

/** Terraform 0.11 and JSON have the paths in quotes, and 0.11 has a star for all. */
function dottedPath(item: Expression): string {
  const text = plainText(item);
  if (text === undefined) return keysOf(asTraversal(item)).join('.');
  return text === '*' ? 'all' : text.replace(/\["?/g, '.').replace(/"?\]/g, '');
}

export function ignoredChangesOf(resource: Section): string[] {
  const written = nestedIn(resource, 'lifecycle')?.arguments.get('ignore_changes')?.attribute.value;
  if (!written) return [];
  return (written.kind === 'tuple' ? written.items : [written]).map(dottedPath);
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
