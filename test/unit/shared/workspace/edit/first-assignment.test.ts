import { expect, it } from 'vitest';
import { formatHcl } from '../../../../../shared/syntax/hcl/format';
import { azapi, maintenance, verifiedModule, vm } from '../../../../support/dialect-samples';
import { subscriptionNumbered } from '../../../../support/landing-zone';
import { rewritten, scheduleIn } from '../../../../support/rewrite';

const call = (name, source, more = '') => `module "${name}" {\n${more}  source = "${source}"\n}\n`;
const keyed = maintenance.replace('{\n', '{\n  for_each = toset(["a"])\n\n');
const resource = 'azurerm_maintenance_configuration.prod';

const estates: [string, Record<string, string>, string][] = [
  ['azapi', { 'main.tf': azapi }, 'azapi_resource.prod.id'],
  ['the verified module', { 'main.tf': verifiedModule }, 'module.prod.resource_id'],
  [
    'a module with an output',
    { 'main.tf': call('m', './m'), 'm/main.tf': `${keyed}\noutput "all" {\n  value = ${resource}\n}\n` },
    'module.m.all["a"].id',
  ],
  [
    'modules without one',
    { 'main.tf': call('m', './m'), 'm/main.tf': call('n', '../n', '  count = 1\n\n'), 'n/main.tf': keyed },
    'module.m.maintenance_configuration_ids[0]["a"]',
  ],
  [
    'a Terragrunt unit',
    { 'live/terragrunt.hcl': 'terraform {\n  source = "../m"\n}\n', 'm/main.tf': maintenance },
    `${resource}.id`,
  ],
];

it.each(estates)('gives a schedule in %s its first machine and scope', (_, files, id) => {
  const { after } = rewritten(files, [
    `machines+=${vm('a')}`,
    'scopes=[{"name":"prod","tags":{"ring":["prod"]}}]',
  ]);
  expect(scheduleIn(after).entry).toMatchObject({
    machines: [expect.anything()],
    scopes: [{ name: 'prod', tags: { ring: ['prod'] } }],
  });
  expect(Object.values(after).join('\n').split(`= ${id}\n`)).toHaveLength(3);
  for (const [path, text] of Object.entries(after))
    if (formatHcl(files[path] ?? '') === (files[path] ?? '')) expect(formatHcl(text)).toBe(text);
});

const providers = [3, 1]
  .map(
    (number, index) =>
      `provider "azurerm" {\n${index ? 'alias = "own"\n' : ''}subscription_id = "${subscriptionNumbered(number)}"\n}\n`,
  )
  .join('');
const scope = 'scopes=[{"name":"prod","tags":{"ring":["prod"]}}]';

it("adds no scope through a provider of another subscription than the schedule's", () => {
  const files = { 'main.tf': providers + call('m', './m'), 'm/main.tf': azapi };
  expect(() => rewritten(files, scope)).toThrow(`would take in the machines of ${subscriptionNumbered(3)}`);
});

it('gives the scope the provider that a module is given', () => {
  const given = '  providers = { azurerm = azurerm.own }\n';
  for (const files of [
    { 'main.tf': providers + call('m', './m', given), 'm/main.tf': maintenance },
    { 'main.tf': providers + verifiedModule.replace('{\n', `{\n${given}`) },
  ])
    expect(rewritten(files, scope).diff).toContain('+ provider = azurerm.own');
});
