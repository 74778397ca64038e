// A team's repository, made up: Bricks of differing kinds and sizes, and deployments that call them.

const kinds = [
  ['storage_account', { account_tier: 'Standard', account_replication_type: 'LRS', access_tier: 'Hot' }],
  ['key_vault', { sku_name: 'standard', soft_delete_retention_days: 30, purge_protection_enabled: true }],
  ['public_ip', { allocation_method: 'Static', sku: 'Standard', idle_timeout_in_minutes: 4 }],
  ['log_analytics_workspace', { sku: 'PerGB2018', retention_in_days: 90, daily_quota_gb: 5 }],
  ['container_registry', { sku: 'Premium', admin_enabled: false, zone_redundancy_enabled: true }],
  ['service_plan', { os_type: 'Linux', sku_name: 'P1v3', worker_count: 2 }],
  ['managed_disk', { storage_account_type: 'Premium_LRS', create_option: 'Empty', disk_size_gb: 128 }],
] as const;
const zones = ['W. Europe Standard Time', 'Eastern Standard Time', 'AUS Eastern Standard Time', 'UTC'];
const days = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'];
const weeks = ['First', 'Second', 'Third', 'Fourth', 'Last'];

export const filesPerModule = 5;
const bricksPerDeployment = 9;

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** Each fault recurs at its own rate, so modules have differing sets of them. */
const hasFault = (index, rate) => index % rate === 2;

function variable(name, value, isDescribed = true) {
  const type = typeof value === 'boolean' ? 'bool' : typeof value;
  const validation = `
  validation {
    condition     = ${type === 'number' ? `var.${name} > 0` : `can(regex("^[A-Za-z0-9_-]+$", var.${name}))`}
    error_message = "${type === 'number' ? 'It must be above zero.' : 'Use letters, digits, - and _.'}"
  }
`;
  return `variable "${name}" {
${isDescribed ? `  description = "The ${name.replaceAll('_', ' ')}."\n` : ''}  type        = ${type}
  default     = ${JSON.stringify(value)}
${type === 'bool' ? '' : validation}}
`;
}

const commonVariables = `variable "resource_group_object" {
  description = "The resource group to deploy to."
  type        = object({ name = string, location = string })
}

variable "tags" {
  description = "Tags for every resource."
  type        = map(string)
  default     = {}
}
`;

const settings = ({ lacksTerraform = false, lacksProvider = false }) => `terraform {
${lacksTerraform ? '' : '  required_version = ">= 1.3.0"\n'}  required_providers {
    azurerm = {
      source  = "hashicorp/azurerm"
${lacksProvider ? '' : '      version = ">= 4.0.0"\n'}    }
  }
}
`;

function resource(type, name, values) {
  return `resource "azurerm_${type}" "${name}" {
  name                = var.${name}_name
  resource_group_name = var.resource_group_object.name
  location            = var.resource_group_object.location
${Object.keys(values)
  .map((key) => `  ${key} = var.${name}_${key}\n`)
  .join('')}  tags = local.tags

  lifecycle {
    ignore_changes = [tags["owner"]]
  }
}
`;
}

const brickName = (index) => `terraform-azurerm-acme-platform-part${index}`;

function brick(index) {
  const purpose = `part${index}`;
  const parts = times(1 + (index % 4), (part) => {
    const [type, values] = kinds[(index + 3 * part) % kinds.length];
    return { type, values, name: `${purpose}_${type}` };
  });
  const variables = parts.flatMap(({ name, values }) =>
    Object.entries({ name: `${purpose}-${index * 7}`, ...values }).map(([key, value], place) =>
      variable(`${name}_${key}`, value, !hasFault(index + place, 13)),
    ),
  );
  const team = hasFault(index, 7) ? 'owningTeam' : `${purpose}_team`;
  const marks = hasFault(index, 11) ? 'ownTags' : 'own_tags';
  return {
    'terraform.tf': settings({ lacksTerraform: hasFault(index, 6), lacksProvider: hasFault(index, 8) }),
    'variables-common.tf': commonVariables,
    [`variables-${purpose}.tf`]: [...variables, variable(team, 'platform')].join('\n'),
    'main.tf': `locals {
  ${marks} = { creation_mode = "terraform", "${brickName(index)}" = "true", team = lower(var.${team}) }
  tags = merge({ for key, value in var.tags : key => value if value != "" }, local.${marks})
}

${parts.map(({ type, name, values }) => resource(type, name, values)).join('\n')}`,
    'outputs.tf': parts
      .map(
        ({ type, name }) => `output "${name}" {
  description = "The ${type.replaceAll('_', ' ')}."
  value       = azurerm_${type}.${name}${hasFault(index, 5) ? '.id' : ''}
}
`,
      )
      .join('\n'),
  };
}

const call = (name, source) => `module "${name}" {
  source = "${source}"

  resource_group_object = var.resource_group_object
  tags                  = var.tags
}
`;

export const callsOf = (bricks, top) =>
  bricks.map((each) => call(`part${each}`, `${top}/modules/${brickName(each)}`)).join('\n');

function deployment(index, bricks) {
  const site = (index - bricksPerDeployment) / (bricksPerDeployment + 1);
  const rings = times(
    2 + (site % 2),
    (ring) =>
      `    ring${ring} = "1Month ${weeks[(site + ring) % weeks.length]} ${days[site % days.length]}"\n`,
  );
  return {
    'terraform.tf': `${settings({})}\nprovider "azurerm" {\n  features {}\n}\n`,
    'variables.tf': commonVariables,
    'main.tf': callsOf(bricks, '../..'),
    'network.tf': call(
      'network',
      `git::https://example.com/network.git?ref=${site % 2 ? 'main' : `1.${site}.0`}`,
    ),
    'patching.tf': `locals {
  rings = {
${rings.join('')}  }
}

resource "azurerm_maintenance_configuration" "ring" {
  for_each = local.rings

  name                     = "site${site}-\${each.key}"
  resource_group_name      = "rg-site${site}"
  location                 = "westeurope"
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"

  window {
    start_date_time = "2026-01-05 ${18 + (site % 5)}:00"
    duration        = "${hasFault(site, 3) ? '04:30' : '03:00'}"
    time_zone       = "${zones[site % zones.length]}"
    recur_every     = each.value
  }

  install_patches {
    reboot = "IfRequired"
    windows {
      classifications_to_include = ["Critical", "Security"]
    }
  }
}
`,
  };
}

/** Texts by path. After every nine Bricks comes a deployment, with schedules, that calls them and the first Brick of all. */
export function repositoryOf(moduleCount) {
  const modules = times(moduleCount, (index) => {
    const isBrick = index % (bricksPerDeployment + 1) < bricksPerDeployment;
    const bricks = new Set([0, ...times(bricksPerDeployment, (back) => index - back - 1)]);
    const folder = isBrick ? `modules/${brickName(index)}` : `sites/site${index}`;
    const files = isBrick ? brick(index) : deployment(index, [...bricks]);
    return Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]);
  });
  return new Map(modules.flat());
}
