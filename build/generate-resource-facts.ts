import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';

const blockSchema = z.object({
  attributes: z
    .record(
      z.string(),
      z.object({ type: z.unknown(), sensitive: z.boolean().optional(), optional: z.boolean().optional() }),
    )
    .default({}),
  get block_types(): z.ZodOptional<z.ZodRecord<z.ZodString, typeof nestedSchema>> {
    return z.record(z.string(), nestedSchema).optional();
  },
});
const nestedSchema = z.object({ nesting_mode: z.string(), block: blockSchema });
const schemas = z.record(z.string(), z.object({ block: blockSchema }));
const report = z.object({
  provider_schemas: z.record(
    z.string(),
    z.object({ resource_schemas: schemas, data_source_schemas: schemas }),
  ),
});

/** A star stands for each item of a list or set of blocks. */
function secretsOf({ attributes, block_types = {} }: z.infer<typeof blockSchema>): string[] {
  return [
    ...Object.keys(attributes).filter((name) => attributes[name]?.sensitive),
    ...Object.entries(block_types).flatMap(([name, { nesting_mode, block }]) =>
      secretsOf(block).map((path) => `${name}${nesting_mode === 'single' ? '' : '.*'}.${path}`),
    ),
  ];
}

const cwd = mkdtempSync(join(tmpdir(), 'patchwindow-facts-'));
try {
  const terraform = (...args: string[]): string =>
    execFileSync('terraform', args, { cwd, encoding: 'utf8', maxBuffer: 2 ** 28 });
  writeFileSync(join(cwd, 'main.tf'), 'provider "azurerm" {}\n');
  terraform('init', '-input=false');
  const [azurerm] = Object.values(
    report.parse(JSON.parse(terraform('providers', 'schema', '-json'))).provider_schemas,
  );
  const resources = Object.entries(azurerm?.resource_schemas ?? {});
  const sources = Object.entries(azurerm?.data_source_schemas ?? {});
  const facts = {
    azurerm: /azurerm v(\S+)/.exec(terraform('version'))?.[1],
    secrets: Object.fromEntries(
      [...resources, ...sources.map(([type, schema]) => [`data.${type}`, schema] as const)]
        .map(([type, { block }]) => [type, secretsOf(block).join(' ')] as const)
        .filter(([, paths]) => paths),
    ),
    tagged: resources
      .filter(
        ([, { block }]) =>
          block.attributes['tags']?.optional && String(block.attributes['tags'].type) === 'map,string',
      )
      .map(([type]) => type),
  };
  writeFileSync('shared/modules/lint/resource-facts.json', `${JSON.stringify(facts, null, 2)}\n`);
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
