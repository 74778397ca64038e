import { describe, expect, it } from 'vitest';
import { withSecretsMasked } from '../../../../shared/code/mask/mask';
import { sourceOf } from '../../../support/code';

// Each «value» is to be masked, line by line, and all else is to stay.
const files = {
  'main.tf': `
variable "hook" {
  type      = string
  sensitive = true
  default   = «"a"»
}
variable "fed" { default = «"b"» }
variable "plain" { default = "kept" }
locals {
  first    = «"c\${local.second}"»
  second   = «<<-EOT
    d
  EOT»
  settings = { key = «"e"», start = "kept" }
  marked   = sensitive«(
    "f"
  )»
}
module "m" {
  source = "./m"
  one    = local.first
  two    = «{
    a = var.fed, b = local.settings.key
  }»
  other  = "kept"
}
resource "azurerm_linux_virtual_machine" "a" {
  name           = "kept"
  admin_password = «"g"»
  custom_data    = «base64encode("h")»
}
resource "azurerm_resource_group_template_deployment" "a" {
  parameters_content = <<EOT
{ "pw": «{ "value": "i" }», "every": { "value": 1 } }
EOT
}
`,
  'vm.tf': 'resource "azurerm_linux_virtual_machine" "b" { custom_data = local.init }\n',
  'init.tf': 'locals { init = «"${var.seed}!"» }\n',
  'seed.tfvars': 'seed = «"q"»\n',
  'm/variables.tf.json':
    '{ "variable": { "one": { "sensitive": true, "default": «"j"» }, "two": { "ephemeral": true } } }',
  'prod.tfvars': 'hook = «"a"b, c"»\r\nplain = "kept"\r\n# hook = «"old"»\r\nfed = «var.x»\r\n',
  'prod.tfvars.json': '{ "hook": «{ "value": "k", "other": "l" }», "plain": "kept" }',
  'main.json': `{ "parameters": { "Pw": { "metadata": { "description": "kept" }, "type": "secureObject", "defaultValue": «"[variables('v')]-"» } },
  "variables": { "v": «"m"», "w": "kept" } }`,
  'main.parameters.json':
    '{ "parameters": { "pw": { "value":\n«{ "type": "n",\n"key": "o" }» }, "every": { "value": 1 } } }',
  'live/root.hcl': 'locals {\n  db = «"r"»\n  env = "kept"\n}\n',
  'live/terragrunt.hcl': `generate "provider" {
  contents = <<EOF
provider "azurerm" {
  client_secret = «"s"»
  tenant_id     = "kept"
}
EOF
}
inputs = {
  api_token      = «"t"»
  admin_password = «"\${include.root.locals.db}!"»
  pre_event      = "https://a.webhook.we.azure-automation.net/webhooks?token=«u%2Bv%3d»"
}
`,
  'windows.yaml': 'shared: «&login w»\nprod:\n  password: «*login»\n  "client secret": «x»\n  rule: kept',
  'patchwindow.json':
    '{ "roots": { ".": { "values": { "hook": «"p"», "plain": "kept" } } }, "password": "${secret:pw}" }',
};
const written = (text) => text.replace(/[«»]/g, '');
const source = sourceOf(
  Object.fromEntries(Object.entries(files).map(([path, text]) => [path, written(text)])),
);

describe('masking', () => {
  it.each(Object.entries(files))('hides the secrets of %s and nothing else', (path, text) => {
    const expected = text.replace(/«([^]*?)»/g, (_, value) =>
      value
        .split('\n')
        .map((each) => `${/^ */.exec(each)[0]}(sensitive value)`)
        .join('\n'),
    );
    expect(withSecretsMasked(path, written(text), source)).toBe(expected);
  });
});
