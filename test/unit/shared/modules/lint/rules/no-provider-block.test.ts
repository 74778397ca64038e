import { ruleTable } from '../linting';

const provider = 'provider "azurerm" {\n  features {}\n}\n';

ruleTable('no-provider-block', {
  'in a named module': {
    files: provider,
    found: [
      '1 Configure azurerm in the deployment. With a provider block here, a call of this module cannot be removed cleanly, or use for_each.',
    ],
  },
  'in a folder that another calls': {
    name: 'prod',
    files: { 'main.tf': `${provider}module "a" { source = "./a" }\n`, 'a/main.tf': provider },
    found: ['a/main.tf:1 Configure azurerm'],
  },
  'a placeholder for an alias': {
    files: 'provider "azurerm" {\n  alias = "logs"\n}\n',
    found: ["1 This block only stands in for the caller's azurerm provider."],
  },
  "in a module's example": { files: { 'main.tf': '', 'examples/full/main.tf': provider } },
});
