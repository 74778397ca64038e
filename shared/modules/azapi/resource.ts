import { UserError } from '../../support/user-error';
import { attributeOf } from '../../syntax/hcl/query';
import { allowsAny } from '../tree/constraint';
import type { Module, Resource } from '../tree/module';
import { providerOf, providerRequirementsOf } from '../tree/requirements';
import { hasTextBody } from './body';
import { schemaOf } from './schema';
import type { TypeTable } from './type-table';

export type AzapiLine = '1.x' | '2.x';

/** Those whose body describes a resource. An action's body is a request, to which the types do not apply. */
export function azapiResourcesOf(module: Module): Resource[] {
  return module.resources.filter(({ type }) => type === 'azapi_resource' || type === 'azapi_update_resource');
}

export function azapiResourceAt(module: Module, address: string): Resource {
  const resource = azapiResourcesOf(module).find((each) => each.address === address);
  if (!resource) throw new UserError(`${module.name} has no azapi resource ${address}.`);
  return resource;
}

/** True only for the very API version in use. */
export function hasTypeData(resource: Resource, types: readonly TypeTable[]): boolean {
  return schemaOf(resource, types)?.isExact ?? false;
}

function constraintOf(module: Module, resource: Resource): string | undefined {
  return providerRequirementsOf(module).find(({ name }) => name === providerOf(resource))?.constraint;
}

/** Whether `required_providers` lets in any azapi version of a range such as `<2.0.0`. */
export function allowsAzapi(module: Module, resource: Resource, range: string): boolean {
  return allowsAny(constraintOf(module, resource), range);
}

export function azapiLineOf(module: Module, resource: Resource): { line: AzapiLine; reason: string } {
  const allowsOld = allowsAzapi(module, resource, '<2.0.0');
  if (allowsOld !== allowsAzapi(module, resource, '>=2.0.0'))
    return {
      line: allowsOld ? '1.x' : '2.x',
      reason: `The module asks for azapi ${constraintOf(module, resource)}.`,
    };
  if (hasTextBody(module, resource))
    return { line: '1.x', reason: 'The body is JSON text, which only azapi 1.x takes.' };
  if (attributeOf(resource.block, 'ignore_body_changes'))
    return { line: '1.x', reason: 'The resource uses ignore_body_changes, and the module allows azapi 1.x.' };
  return { line: '2.x', reason: 'The module does not limit azapi to 1.x, so Terraform installs 2.x.' };
}
