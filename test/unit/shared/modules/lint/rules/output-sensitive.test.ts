import { ruleTable } from '../linting';
import { openValues, secretModule, secretValues } from '../secret-cases';

const output = (value) => `output "a" {\n  value = ${value}\n}\n`;
const marked = (value) => `output "a" {\n  value     = ${value}\n  sensitive = true\n}\n`;
const giving = (value) => ({ ...secretModule, 'main.tf': output(value) });

/** Callers get these as sensitive already, so the mark changes nothing for them. */
const safe = [
  'azurerm_storage_account.one.primary_access_key',
  'azurerm_automation_credential.many["a"].password',
  'var.token',
  '"Bearer ${var.token}"',
  'module.inner.hidden',
];

ruleTable('output-sensitive', {
  ...Object.fromEntries(
    Object.entries(secretValues).map(([value, origin]) => [
      value,
      {
        files: giving(value),
        found: [`1 The output a carries a sensitive value, from ${origin}. Set sensitive = true.`],
        [safe.includes(value) ? 'fixed' : 'offered']: { 'main.tf': marked(value) },
      },
    ]),
  ),
  ...Object.fromEntries(openValues.map((value) => [value, { files: giving(value) }])),
  'already marked': { files: { ...secretModule, 'main.tf': marked('var.token') } },
  'a whole resource in a deployment, which has no callers': {
    name: 'prod',
    files: { ...giving('azurerm_storage_account.one'), 'providers.tf': 'provider "azurerm" {}\n' },
    found: ['1 '],
    fixed: { 'main.tf': marked('azurerm_storage_account.one') },
  },
  'inside a nested block': {
    files: `${output('azurerm_kubernetes_cluster.a.windows_profile[0]')}resource "azurerm_kubernetes_cluster" "a" {}\n`,
    found: [
      '1 The output a carries a sensitive value, from azurerm_kubernetes_cluster.a.windows_profile.admin_password.',
    ],
  },
  'a data source': {
    files: `${output('try(data.azurerm_key_vault_secret.a.value, null)')}data "azurerm_key_vault_secret" "a" {}\n`,
    found: ['1 '],
  },
  'a password that nothing marks': {
    files: `${output('var.admin_password')}variable "admin_password" {}\n`,
    found: ['1 The output a carries a sensitive value, from var.admin_password.'],
  },
  'from a remote module, by its name': {
    files: `${output('module.db.connection_string')}module "db" { source = "a/db/azurerm" }\n`,
    found: ['1 '],
  },
  'names that only sound like secrets': {
    files: `${output('[var.key_vault_id, var.signing_key_id, var.password_length, var.generate_password, azurerm_key_vault_secret.password.id]')}variable "generate_password" {}\nresource "azurerm_key_vault_secret" "password" {}\n`,
  },
  'a resource that is given a sensitive variable': {
    files: `${output('a_b.c')}resource "a_b" "c" { d = var.e }\nvariable "e" { sensitive = true }\n`,
    found: ['1 The output a carries a sensitive value, from var.e.'],
  },
  'a resource that is given what only sounds secret': {
    files: `${output('a_b.c')}resource "a_b" "c" { d = var.connection_string }\nvariable "connection_string" {}\n`,
  },
  'locals that refer to each other': {
    files: `${output('local.a')}locals {\n  a = local.b\n  b = [local.a]\n}\n`,
  },
});
