import { expect, it } from 'vitest';
import { problemsOf } from '../../../../shared/code/code-schedules';
import { chanceByNames } from '../../../../shared/code/dialects/unread-modules';
import { unreadIn } from '../../../../shared/code/unread';
import { asBuilt } from '../../../support/bicep';
import { codeIn } from '../../../support/rewrite';

const git = (path) => `git::https://example.com/acme/${path}?ref=v1`;

it.each([
  ['none', 'Azure/naming/azurerm'],
  ['none', 'Azure/avm-res-compute-virtualmachine/azurerm'],
  ['none', 'terraform-aws-modules/vpc/aws'],
  ['none', git('modules.git//postgres-flexible-server')],
  ['none', git('modules.git//vnet/peered')],
  ['none', git('modules.git//recovery_vault')],
  ['none', git('tf-azuread.git//groups')],
  ['none', 'br:acme.azurecr.io/modules/storage-account:1.2'],
  ['possible', git('terraform-module-virtual-machine.git')],
  ['possible', git('terraform-acme-workload.git')],
  ['possible', git('modules.git//sql-vm')],
  ['possible', git('modules.git//dns-server')],
  ['possible', git('modules.git//network-policy')],
  ['possible', git('modules.git//vm/storage')],
  ['possible', git('landing-zones.git//identity')],
  ['possible', 'br/acme:workload:1.2'],
  ['likely', git('modules.git//os-patching')],
  ['likely', 'ts:0000/rg-specs/update-manager:1'],
])('the chance that a module patches is %s for %s', (chance, source) => {
  expect(chanceByNames(source, ['name', 'location'])).toBe(chance);
});

it("tells a database's own maintenance from that of a machine with a database", () => {
  const inputs = ['maintenance_configuration_name'];
  expect(chanceByNames(git('modules.git//mssql-database'), inputs)).toBe('none');
  expect(chanceByNames(git('modules.git//sql-vm'), inputs)).toBe('likely');
});

const calling = (source) => ({
  'main.bicep': `param name string\nmodule part '${source}' = {\n  name: 'part'\n  params: { name: name }\n}\n`,
});

it.each([
  ['built', asBuilt],
  ['not built', () => ({})],
])(
  'takes a Bicep module that is not restored as it does one of Terraform, when the file is %s',
  (_, inputsFor) => {
    const unread = (files) => unreadIn(codeIn(files, inputsFor(files)).roots);
    expect(unread(calling('br:acme.azurecr.io/modules/workload:1.2'))).toMatchObject([
      {
        message: expect.stringMatching(/could hold anything.*bicep restore/),
        place: { file: 'main.bicep', line: 2 },
      },
    ]);
    expect(unread(calling('br:acme.azurecr.io/modules/key-vault:1.2'))).toEqual([]);
    expect(unread(calling('br/public:avm/res/web/site:0.9.0'))).toEqual([]);
  },
);

it('has no doubt about a Bicep module that is restored', () => {
  const source = 'br:acme.azurecr.io/modules/workload:1.2';
  const built = new Map([['main.bicep', { errors: [], modules: { [source]: '{ "resources": [] }' } }]]);
  expect(unreadIn(codeIn(calling(source), { built }).roots)).toEqual([]);
});

it('names a module once, however many roots call it at whichever version', () => {
  const root = (version) =>
    `module "windows" {\n  source = "git::https://example.com/patching.git?ref=v${version}"\n}\n`;
  const inCode = codeIn({ 'a/main.tf': root(1), 'b/main.tf': root(2), 'c/main.tf': root(2) });
  expect(problemsOf(inCode).map(({ message }) => message)).toEqual([
    expect.stringContaining('also used in 2 other places'),
  ]);
});

it('follows a call whose folder is in another letter case, as Windows does', () => {
  const inCode = codeIn({
    'live/main.tf': 'module "a" {\n  source = "../modules/nightly"\n  name = "given"\n}\n',
    'Modules/Nightly/main.tf':
      'variable "name" { default = "unused" }\nresource "azurerm_automation_schedule" "a" {\n  name = var.name\n  frequency = "Day"\n}\n',
  });
  expect(inCode.schedules.map(({ schedule }) => schedule.name)).toEqual(['given']);
  expect(problemsOf(inCode)).toEqual([]);
});
