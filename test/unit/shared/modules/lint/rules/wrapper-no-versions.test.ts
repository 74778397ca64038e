import { ruleTable } from '../linting';

const wrapper = (settings) => ({
  'main.tf': 'module "a" { source = "./a" }\n',
  'terraform.tf': `terraform {\n  ${settings}\n}\n`,
});
const providers = (entry) => `required_providers {\n    azurerm = ${entry}\n  }`;

ruleTable('wrapper-no-versions', {
  'a Terraform floor': {
    files: wrapper('required_version = ">= 1.3.0"'),
    found: [
      'terraform.tf:2 A Wrapper inherits its Terraform version from its Bricks. Remove required_version.',
    ],
    fixed: { 'terraform.tf': undefined },
  },
  "a provider's floor, whose source stays": {
    files: wrapper(providers('{ source = "hashicorp/azurerm", version = ">= 4" }')),
    found: ['terraform.tf:3 A Wrapper inherits the version of azurerm from its Bricks. Remove it here.'],
    fixed: wrapper(providers('{ source = "hashicorp/azurerm" }')),
  },
  'a ceiling, which is only offered': {
    files: wrapper(providers('"~> 3.0"')),
    found: ['terraform.tf:3 '],
    offered: { 'terraform.tf': undefined },
  },
  'a source and aliases': {
    files: wrapper(providers('{ source = "hashicorp/azurerm", configuration_aliases = [azurerm.hub] }')),
  },
  'a Brick that calls a module': {
    files: { ...wrapper('required_version = ">= 1.3.0"'), 'lb.tf': 'resource "azurerm_lb" "a" {}\n' },
  },
  'a root module that only calls': { name: 'prod', files: wrapper('required_version = ">= 1.3.0"') },
});
