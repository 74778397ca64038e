// Terraform as teams write it by hand, for the benchmarks of edits.

const numbers = (count) => Array.from({ length: count }, (_, index) => index);
const ruleOf = (index) => `Month Second Tuesday Offset${1 + (index % 6)}`;

const block = (label, { name, rule, reboot, site }, forEach = '') => `
resource "azurerm_maintenance_configuration" "${label}" {
${forEach}  name                     = ${name}
  resource_group_name      = "rg-patching"
  location                 = "westeurope"
  scope                    = "InGuestPatch"
  in_guest_user_patch_mode = "User"

  window {
    start_date_time = "2027-01-01 22:00"
    duration        = "03:00"
    time_zone       = "W. Europe Standard Time"
    recur_every     = ${rule}
  }

  install_patches {
    reboot = ${reboot}

    windows {
      classifications_to_include = ["Critical", "Security"]
    }
  }
}

resource "azurerm_maintenance_assignment_dynamic_scope" "${label}" {
${forEach}  name                         = ${name}
  maintenance_configuration_id = azurerm_maintenance_configuration.${label}${forEach && '[each.key]'}.id

  filter {
    tags {
      tag    = "site"
      values = [${site}]
    }
  }
}
`;

/** One file with a resource and a scope for each schedule. */
export const asBlocks = (count) => ({
  'main.tf': numbers(count)
    .map((index) =>
      block(`s${index}`, {
        name: `"mc-${index}"`,
        rule: `"${ruleOf(index)}"`,
        reboot: '"IfRequired"',
        site: `"site-${index}"`,
      }),
    )
    .join('')
    .trimStart(),
});

/** One resource with `for_each`, and a var-file with an entry for each schedule. */
export const asMap = (count) => ({
  'main.tf': `variable "schedules" {
  type = map(object({ rule = string, reboot = string, site = string }))
}
${block('this', { name: 'each.key', rule: 'each.value.rule', reboot: 'each.value.reboot', site: 'each.value.site' }, '  for_each = var.schedules\n\n')}`,
  'terraform.tfvars': `schedules = {
${numbers(count)
  .map(
    (index) =>
      `  mc-${index} = {\n    rule   = "${ruleOf(index)}"\n    reboot = "IfRequired"\n    site   = "site-${index}"\n  }\n`,
  )
  .join('')}}
`,
});
