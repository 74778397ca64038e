import { argumentOf, attributeOf, blocksOf, plainText } from '../../../syntax/hcl/query';
import type { Attribute, Block } from '../../../syntax/hcl/syntax';
import { addTimeouts } from '../../design/timeouts';
import type { Module, Resource } from '../../tree/module';
import {
  hasPrefix,
  timeoutActions,
  timeoutDefaults,
  timeoutVariableName,
  type TimeoutAction,
} from '../../tree/principles';
import { headOf, moduleRoles, type LintRule, type LintReport } from '../rule';
import { plainVariableOf, scopeOf } from '../scope';

/** They commonly take over five minutes to create. */
const slowTypes = new Set(
  `active_directory_domain_service api_management app_service_environment_v3 application_gateway bastion_host
  cosmosdb_account data_factory_integration_runtime_azure_ssis express_route_gateway firewall hdinsight_hadoop_cluster
  hdinsight_hbase_cluster hdinsight_interactive_query_cluster hdinsight_kafka_cluster hdinsight_spark_cluster
  kubernetes_cluster kusto_cluster mssql_managed_instance mysql_flexible_server point_to_site_vpn_gateway
  postgresql_flexible_server redhat_openshift_cluster redis_cache redis_enterprise_cluster route_server
  synapse_workspace virtual_hub virtual_network_gateway vmware_private_cloud vpn_gateway`
    .split(/\s+/)
    .map((type) => `azurerm_${type}`),
);

function timeoutsOf({ block }: Resource): Block[] {
  const dynamic = blocksOf(block, 'dynamic').filter(({ labels }) => labels[0]?.value === 'timeouts');
  return [...blocksOf(block, 'timeouts'), ...dynamic.flatMap((each) => blocksOf(each, 'content'))];
}

function* faultsOf(
  module: Module,
  resource: Resource,
  action: TimeoutAction,
  timeout: Attribute,
): Generator<LintReport> {
  const { variables } = scopeOf(module);
  const used = plainVariableOf(timeout.value);
  // A Brick with several resources may have a set for each, such as vm_disk_timeout_create.
  if (used && hasPrefix(used, module.purpose) && used.endsWith(`_timeout_${action}`)) return;
  const name = timeoutVariableName(module.purpose, action);
  const written = plainText(timeout.value);
  const existing = variables.get(`var.${name}`);
  const canFix =
    written !== undefined && module.isComplete && blocksOf(resource.block, 'timeouts').length > 0;
  const isSafe = !existing || plainText(argumentOf(existing.block, 'default')) === written;
  yield {
    file: resource.file,
    range: timeout,
    message: `Set the ${action} timeout of ${resource.address} from var.${name}, so that callers can change it.`,
    fixes: canFix
      ? [{ label: `Use var.${name}`, isSafe, apply: addTimeouts(module.folder, resource.address, [action]) }]
      : [],
  };
}

export const timeoutsVariables: LintRule = {
  code: 'timeouts-variables',
  severity: 'warning',
  summary: 'Timeouts come from variables, and resources that are slow to create have them.',
  roles: moduleRoles,
  *check({ module }) {
    for (const resource of module.resources) {
      const blocks = timeoutsOf(resource);
      for (const action of timeoutActions) {
        for (const timeout of blocks.flatMap((block) => attributeOf(block, action) ?? []))
          yield* faultsOf(module, resource, action, timeout);
      }
      if (!slowTypes.has(resource.type) || resource.file.problems.length > 0) continue;
      if (blocks[0] && !blocks.some((block) => attributeOf(block, 'create')))
        yield {
          ...headOf({ file: resource.file, block: blocks[0] }),
          message: `${resource.address} is slow to create. Add create = var.${timeoutVariableName(module.purpose, 'create')} to its timeouts.`,
        };
      if (blocks.length === 0)
        yield {
          ...headOf(resource),
          message: `${resource.address} is slow to create. Give it timeouts from variables, so that a stuck run fails early.`,
          // The provider's own limits are often longer, and a run that needs them would start to fail.
          fixes: [
            { label: 'Add timeouts', isSafe: false, apply: addTimeouts(module.folder, resource.address) },
          ],
        };
    }
    for (const action of timeoutActions) {
      const variable = scopeOf(module).variables.get(`var.${timeoutVariableName(module.purpose, action)}`);
      if (variable && !argumentOf(variable.block, 'default') && variable.file.problems.length === 0)
        yield {
          ...headOf(variable),
          message: `Give ${variable.name} a default, usually "${timeoutDefaults[action]}".`,
        };
    }
  },
};
