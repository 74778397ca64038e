import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { subscription } from './projects';

// Neither Debian nor conda-forge has the azapi provider. So each azapi_resource becomes a terraform_data that holds
// the same arguments and lifecycle. That shows what the provider would be given and when Terraform itself
// replaces a resource. It does not show what the provider makes of it.

const innerBlock = (name) => new RegExp(`^ {2}${name} \\{[^]*?^ {2}\\}\\n`, 'm');

function standIn(_, name, repeat = '', body) {
  const inputs = body.replace(innerBlock('timeouts'), '').replace(innerBlock('lifecycle'), '');
  const lifecycle = (innerBlock('lifecycle').exec(body)?.[0] ?? '')
    .replace(/(?<=ignore_changes += \[).*(?=\])/, (paths) => paths.replaceAll(/[\w.]+/g, 'input.$&'))
    .replaceAll('self.', 'self.input.');
  const input = inputs.trim() && `input = {\n${inputs}}\n`;
  return `resource "terraform_data" ${name} {\n${repeat}${input}${lifecycle}}`;
}

export function withAzapiStandIn(code) {
  const group = `{ id = "/subscriptions/${subscription}/resourceGroups/rg-patching", name = "rg-patching", location = "westeurope" }`;
  return code
    .replace(innerBlock('required_providers'), '')
    .replace(/^provider "azapi" \{[^]*?^\}/m, '')
    .replace(/^resource "azapi_resource" (".*") \{\n( {2}(?:count|for_each) .*\n)?([^]*?)^\}/gm, standIn)
    .replace(/azapi_resource\.this\.(name|parent_id)/g, 'terraform_data.this.input.$1')
    .replace(
      /(description = "The maintenance configuration."\n\s+value\s+= )azapi_resource.this/,
      '$1{ id = "$${terraform_data.this.input.parent_id}/providers/Microsoft.Maintenance/maintenanceConfigurations/$${terraform_data.this.input.name}" }',
    )
    .replace(/^data "azapi_resource"[^]*?^\}/m, `locals {\n  group = ${group}\n}`)
    .replaceAll('data.azapi_resource.patchwindow', 'local.group')
    .replaceAll('azapi_resource.', 'terraform_data.');
}

/** The arguments of each azapi_resource, after an apply in this folder. */
export function standInsIn(folder) {
  const { resources } = JSON.parse(readFileSync(join(folder, 'terraform.tfstate'), 'utf8'));
  return resources
    .flatMap(({ instances }) => instances.map(({ attributes }) => attributes.input?.value))
    .filter((input) => input?.body);
}
