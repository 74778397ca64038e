import { describe, expect, it } from 'vitest';
import { fixTree } from '../../shared/modules/lint/fix';
import { readFiles, writeFiles } from '../support/folders';
import { lacks } from '../support/needs';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';
import { allRules, textsOf, treeOf } from '../unit/shared/modules/lint/linting';
import { openValues, secretModule, secretValues } from '../unit/shared/modules/lint/secret-cases';

const suite = 'the linter against real Terraform';
const provider = 'provider "azurerm" {\n  resource_provider_registrations = "none"\n\n  features {}\n}\n';

const fixable = {
  'main.tf': `${provider}
module "site" {
  source     = "./site"
  store_name = "acmeblobs"
}
`,
  'site/main.tf': `terraform {
  required_version = ">= 1.0"
}

variable "store_name" {}

module "store" {
  source     = "../store"
  store_name = var.store_name
}
`,
  'store/main.tf': `terraform {
  required_providers {
    azurerm = ">= 4.0.0"
  }
}

variable "store_name" {}

variable "tags" { default = {} }

locals {
  tags        = merge({ creation_mode = "terraform", store = "true" }, var.tags)
  accountTier = "Standard"
}

resource "azurerm_storage_account" "this" {
  name                     = var.store_name
  resource_group_name      = "rg"
  location                 = "westeurope"
  account_tier             = local.accountTier
  account_replication_type = "LRS"
  tags                     = var.tags

  timeouts { create = "10m" }
}

output "key" { value = azurerm_storage_account.this.primary_access_key }
`,
};

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('calls sensitive the values that Terraform refuses as a plain output', async () => {
    const { run, attempt } = await rigForTest();
    const folder = scratch({ ...secretModule, 'providers.tf': provider });
    await run(folder, 'terraform', 'init');
    const refusedOf = async (values) => {
      writeFiles(folder, {
        'main.tf': values.map((value, n) => `output "o${n}" { value = ${value} }\n`).join(''),
      });
      const { stdout } = await attempt(folder, 'terraform', 'plan', '-json');
      return stdout
        .trim()
        .split('\n')
        .flatMap((line) => JSON.parse(line).diagnostic ?? [])
        .filter(({ severity }) => severity === 'error')
        .map(({ summary, range }) =>
          summary.includes('sensitive') ? values[range.start.line - 1] : summary,
        );
    };
    // Those that come from a variable stop the plan before it reaches the rest.
    const values = [...Object.keys(secretValues), ...openValues];
    const early = await refusedOf(values);
    const late = await refusedOf(values.filter((value) => !early.includes(value)));
    expect(new Set([...early, ...late])).toEqual(new Set(Object.keys(secretValues)));
  });

  it('fixes code so that it stays formatted, and plans the same but for its tags', async () => {
    const { run } = await rigForTest();
    const folder = scratch(fixable);
    await run(folder, 'terraform', 'init');
    const planned = async () => {
      await run(folder, 'terraform', 'fmt', '-check', '-diff', '-recursive');
      await run(folder, 'terraform', 'plan', '-out=plan');
      const { resource_changes } = JSON.parse(await run(folder, 'terraform', 'show', '-json', 'plan'));
      return resource_changes.map(({ address, change }) => ({ address, ...change.after }));
    };
    const [before] = await planned();
    const { tree, fixed } = fixTree(treeOf(fixable, 'prod'), allRules);
    expect(new Set(fixed.map(({ code }) => code))).toEqual(
      new Set(
        `wrapper-no-versions wrapper-variables terraform-version provider-version common-variables local-snake-case
        tags-local timeouts-variables output-sensitive`.split(/\s+/),
      ),
    );
    writeFiles(folder, textsOf(tree));
    expect(await planned()).toEqual([{ ...before, tags: { creation_mode: 'terraform', store: 'true' } }]);
  });

  it('renames in .tofu files too, and in the .tf files that they take the place of', async () => {
    const { run } = await rigForTest();
    const files = {
      ...readFiles('test/fixtures/changes/tofu-fix/terraform-acme-a-b-c'),
      'o.tf': 'output "n" { value = local.rgName }\n',
    };
    const { tree, fixed } = fixTree(treeOf(files, 'terraform-acme-a-b-c'), allRules);
    expect(fixed.map(({ code }) => code)).toContain('local-snake-case');
    const folder = scratch(textsOf(tree));
    for (const tool of ['tofu', 'terraform']) await run(folder, tool, 'validate');
  });
});
