import { expect, it } from 'vitest';
import { importProject } from '../../../../shared/migrate/import';
import { codeIn, sourceOf } from '../../../support/code';
import { verifiedModule } from '../../../support/dialect-samples';
import { subscriptionNumbered } from '../../../support/landing-zone';
import { now } from '../../../support/projects';

it('adopts a verified module with the provider that its call gives it', () => {
  const files = {
    'main.tf': `provider "azurerm" {
  alias           = "own"
  subscription_id = "${subscriptionNumbered(2)}"
}
${verifiedModule.replace('{\n', '{\n  providers = { azurerm = azurerm.own }\n')}`,
  };
  const { file } = importProject(
    'test',
    codeIn(files).schedules,
    { adopt: 'import', source: sourceOf(files) },
    now,
  );
  expect(file.azure.subscriptionId).toBe(subscriptionNumbered(2));
  expect(Object.values(file.export.providers)).toEqual(['azurerm.own']);
});

it.each([
  [1, ['mc']],
  [2, []],
])('adopts an azapi schedule of subscription %i only if azurerm deploys there', (number, names) => {
  const files = {
    'main.tf': `provider "azurerm" {
  subscription_id = "${subscriptionNumbered(1)}"
}
resource "azapi_resource" "mc" {
  type      = "Microsoft.Maintenance/maintenanceConfigurations@2023-04-01"
  name      = "mc"
  parent_id = "/subscriptions/${subscriptionNumbered(number)}/resourceGroups/rg"
  location  = "westeurope"
  body = {
    properties = {
      maintenanceScope    = "InGuestPatch"
      extensionProperties = { InGuestPatchMode = "User" }
      maintenanceWindow   = { startDateTime = "2026-06-01 22:00", duration = "03:00", timeZone = "UTC", recurEvery = "Week Monday" }
      installPatches      = { rebootSetting = "Never", linuxParameters = { classificationsToInclude = ["Security"] } }
    }
  }
}`,
  };
  const options = { adopt: 'import', source: sourceOf(files) };
  const { file, notCarried } = importProject('test', codeIn(files).schedules, options, now);
  expect(file.schedules.map(({ name }) => name)).toEqual(names);
  expect(JSON.stringify(notCarried).includes('its azurerm provider')).toBe(number === 2);
});
