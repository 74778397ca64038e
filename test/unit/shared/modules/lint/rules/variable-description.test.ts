import { ruleTable } from '../linting';

ruleTable('variable-description', {
  'none at all': {
    files: '\nvariable "store_name" {}\n',
    found: ["2 Give store_name a description. The README's table of inputs is made from it."],
  },
  'a blank one': { files: 'variable "a" {\n  description = " "\n}\n', found: ['1 Give a a description'] },
  'in a deployment': { name: 'prod', files: 'provider "azurerm" {}\nvariable "a" {}\n', found: ['2 Give a'] },
  'a string or a heredoc': {
    files: 'variable "a" { description = "A." }\nvariable "b" {\n  description = <<-EOT\n    B.\n  EOT\n}\n',
  },
  'one that is being typed': { files: 'variable "a" {\n  description = \n}\n' },
});
