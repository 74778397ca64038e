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
