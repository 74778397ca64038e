import { groupBy } from '../../../support/collections';
import { argumentOf, isFalse } from '../../../syntax/hcl/query';
import { namesUnder, traversalsBelow } from '../../../syntax/hcl/references';
import { dotted, partsOf } from '../../azapi/body';
import { removeParts } from '../../azapi/read-only';
import { azapiResourcesOf } from '../../azapi/resource';
import { schemaOf, type Schema } from '../../azapi/schema';
import type { Module, Resource } from '../../tree/module';
import type { LintRule } from '../rule';

const isUnchecked = ({ block }: Resource): boolean => isFalse(argumentOf(block, 'schema_validation_enabled'));

function consequenceFor(resource: Resource, { isExact, version }: Schema): string {
  if (!isExact)
    return `is read-only in API version ${version}, the closest version that Patchwindow knows. Remove it if it is read-only in your version too`;
  if (resource.type === 'azapi_update_resource')
    return 'is read-only, so the provider never sends it. Remove it';
  return isUnchecked(resource)
    ? 'is marked read-only, and passes only because schema validation is off. Remove it, unless Azure does need it'
    : 'is read-only, so the provider refuses the body. Remove it';
}

function sharedLocalsOf({ files }: Module): Set<string> {
  const uses = groupBy(namesUnder('local', files.flatMap(traversalsBelow)), (name) => name);
  return new Set([...uses].flatMap(([name, { length }]) => (length > 1 ? name : [])));
}

export const azapiReadOnly: LintRule = {
  code: 'azapi-read-only',
  severity: 'error',
  summary: 'An azapi body holds no read-only property.',
  roles: ['brick', 'wrapper', 'deployment'],
  *check({ module, types }) {
    let shared: Set<string> | undefined;
    for (const resource of azapiResourcesOf(module)) {
      const schema = schemaOf(resource, types);
      if (!schema) continue;
      // Microsoft marks some properties that a create needs, and authors turn validation off to send them.
      const isSure = schema.isExact && (schema.isBuiltIn || !isUnchecked(resource));
      const found = partsOf(module, resource).filter(schema.isReadOnly);
      for (const [entry, [part]] of groupBy(found, ({ written }) => written?.entry)) {
        if (!entry) continue;
        const isShared = part.locals.some((name) => (shared ??= sharedLocalsOf(module)).has(name));
        yield {
          file: part.file,
          range: entry.key,
          message: `${dotted(part.steps)} of ${resource.address} ${consequenceFor(resource, schema)}.`,
          severity: schema.isExact ? 'error' : 'warning',
          fixes: [
            {
              label: `Remove ${part.steps.at(-1)}${isShared ? ' from the shared local value' : ''}`,
              isSafe: isSure && !isShared,
              apply: (editor) => removeParts(editor, [part]),
            },
          ],
        };
      }
    }
  },
};
