import { expect, it } from 'vitest';
import { lintTree } from '../../../../../../shared/modules/lint/lint';
import { only, ruleTable, treeOf } from '../linting';

const validated = (condition, message) =>
  `variable "store_tier" {\n  validation {\n    condition     = ${condition}\n    error_message = "${message}"\n  }\n}\n`;
const plain = (name, description, type = 'string') =>
  `variable "${name}" {\n  description = "${description}"\n  type        = ${type}\n}\n`;

ruleTable('variable-validation', {
  'tests another variable': {
    files: validated('var.Tier != ""', 'It must not be empty.'),
    found: [
      '3 This validation never tests var.store_tier, only var.Tier. Test the variable that it belongs to.',
    ],
  },
  'tests nothing': {
    files: validated('true', 'It must be set.'),
    found: ['3 This validation never tests var.store_tier. '],
  },
  'tests its own variable and another': { files: validated('var.store_tier != var.b', 'They must differ.') },
  'a message of one word': {
    files: validated('var.store_tier != ""', 'Invalid.'),
    found: ['4 "Invalid." does not state the problem. Say what store_tier must be.'],
  },
  'a message that only names the variable': {
    files: validated('var.store_tier != ""', 'Invalid value for store_tier.'),
    found: ['4 '],
  },
  'a short message that says enough': { files: validated('var.store_tier != ""', 'Hot or Cool.') },
  'a message in another script': { files: validated('var.store_tier != ""', '空にできません。') },
  'no message': {
    files: 'variable "a" {\n  validation { condition = var.a > 0 }\n}\n',
    found: ['2 A validation needs a condition and an error_message.'],
  },
  'none, where the description lists the values': {
    files: plain('store_mode', 'Possible values are Hot and Cool.'),
    found: ['1 store_mode could have a validation, because its description lists its values.'],
  },
  'none, where the description gives a range': {
    files: plain('store_days', 'Between 7 and 90.', 'number'),
    found: ['1 store_days could have a validation, because its description gives its range.'],
  },
  'none, where the name shows a form': {
    files: plain('store_tenant_id', 'The tenant.'),
    found: ['1 store_tenant_id could have a validation, because its name suggests a GUID.'],
  },
  'none, on a key of a map': {
    files: `${plain('store_size', 'Size.')}locals {\n  sizes = { small = 1 }\n  size  = local.sizes[var.store_size]\n}\n`,
    found: ['1 store_size could have a validation, because it must be a key of a map in this module.'],
  },
  'none, on a plain string and a plain number': {
    files: plain('store_note', 'A note.') + plain('store_days', 'Days to keep.', 'number'),
    found: [
      '1 store_note could have a validation, because it accepts any value of its type.',
      '5 store_days could have a validation, because it accepts any value of its type.',
    ],
  },
  "none, on a deployment's plain string": {
    name: 'prod',
    files: `${plain('note', 'A note.')}provider "azurerm" {}\n`,
  },
  'free text, a region, a timeout, a bool and an object': {
    files:
      plain('store_description', 'What it is for.') +
      plain('store_location', 'The region.') +
      plain('store_timeout_create', 'How long a create may take.') +
      plain('store_on', '`true` or `false`.', 'bool') +
      plain('store_sku', 'SKU.', 'object({})'),
  },
  'one that the provider checks under the same name': {
    files: `${plain('store_account_tier', 'Tier.')}resource "a_b" "c" { account_tier = var.store_account_tier }\n`,
  },
  'one that is passed to a Brick': {
    files: `${plain('store_mode', 'One of a, b.')}module "a" {\n  source     = "./a"\n  store_mode = var.store_mode\n}\n`,
  },
});

it('gives a note for a missing validation, and a warning for a faulty one', () => {
  const tree = treeOf(plain('store_port', 'Port.') + validated('true', 'It must be set.'));
  expect(lintTree(tree, only('variable-validation')).map(({ severity }) => severity)).toEqual([
    'info',
    'warning',
  ]);
});
