import type { Target } from '../../project/export-formats';
import type { Deployment } from '../deployment';
import { providerOf } from './addresses';
import { callsOf } from './calls';
import { azapiFloor } from './root';

/** The user's own root module must do what the root layout sees to itself. */
export function* embedNotices(deployment: Deployment, target: Target): Generator<string> {
  if (target.layout !== 'embed') return;
  if (callsOf(deployment, target).usesAzapi)
    yield `This uses the azapi provider. Your root module must list Azure/azapi under required_providers, at ${azapiFloor} or a later 2.x.`;
  const usesMaintenance = deployment.schedules.some(({ kind }) => kind === 'update-manager');
  if (providerOf(target) === 'azurerm' && usesMaintenance)
    yield 'azurerm 5 needs Microsoft.Maintenance registered in the subscription, and does not do that by itself. Add it to resource_providers_to_register in your provider block.';
}
