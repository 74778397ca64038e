import { ruleTable } from '../linting';

const provider = 'provider "azurerm" {\n  features {}\n}\n';

ruleTable('no-provider-block', {
  'in a named module': {
    files: provider,
    found: [
      '1 Configure azurerm in the root module instead. With a provider block here, a call of this module cannot use for_each, and cannot be removed cleanly.',
    ],
  },
  'in a folder that another calls': {
    name: 'prod',
    files: { 'main.tf': `${provider}module "a" { source = "./a" }\n`, 'a/main.tf': provider },
    found: ['a/main.tf:1 Configure azurerm'],
  },
  'a placeholder for an alias': {
    files: 'provider "azurerm" {\n  alias = "logs"\n}\n',
    found: ["1 This empty block is an outdated way to receive the caller's azurerm provider."],
  },
  "in a module's example": { files: { 'main.tf': '', 'examples/full/main.tf': provider } },
});
