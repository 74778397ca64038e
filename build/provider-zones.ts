import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';

const probe = `
resource "azurerm_maintenance_configuration" "probe" {
  name                = "probe"
  resource_group_name = "probe"
  location            = "westeurope"
  scope               = "InGuestPatch"
  window {
    start_date_time = "2030-01-01 00:00"
    time_zone       = "?"
  }
}
resource "azurerm_automation_schedule" "probe" {
  name                    = "probe"
  resource_group_name     = "probe"
  automation_account_name = "probe-account"
  frequency               = "Day"
  timezone                = "?"
}
`;

const report = z.object({ diagnostics: z.array(z.object({ address: z.string(), summary: z.string() })) });

/** The zone names that azurerm accepts. It lists them when it refuses one, so `validate` is enough. */
export function askProviderForZones(): { maintenance: string[]; automation: string[] } {
  const cwd = mkdtempSync(join(tmpdir(), 'patchwindow-zones-'));
  try {
    writeFileSync(join(cwd, 'main.tf'), probe);
    execFileSync('terraform', ['init', '-input=false'], { cwd });
    const { stdout } = spawnSync('terraform', ['validate', '-json'], { cwd, encoding: 'utf8' });
    const { diagnostics } = report.parse(JSON.parse(stdout));
    const listedFor = (type: string): string[] => {
      const summary = diagnostics.find(({ address }) => address.startsWith(type))?.summary ?? '';
      const names = [...summary.matchAll(/"([^"]+)"/g)].flatMap((match) => match[1] ?? []);
      if (names.length === 0) throw new Error(`azurerm listed no zones for ${type}`);
      return names;
    };
    return { maintenance: listedFor('azurerm_maintenance'), automation: listedFor('azurerm_automation') };
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
