import type { Target } from '../project/export-formats';
import { secretParameters } from './arm/secrets';
import type { Deployment } from './deployment';
import { settingOf } from './event-notices';
import { secretsInAzure } from './secret-values';
import { secretVariables, secretWarnings } from './terraform/secrets';

export function terraformSecretNotices(deployment: Deployment, target: Target): string[] {
  const asked = secretVariables(deployment, target).map(
    (input) => `Before you plan, set ${settingOf(input, target)}. ${input.description}`,
  );
  return asked.length > 0 ? [...asked, ...secretWarnings] : [];
}

export function templateSecretNotices(deployment: Deployment): string[] {
  const asked = secretParameters(deployment).map(
    ({ name, description }) => `Deploy with the secure parameter ${name}. ${description}`,
  );
  return asked.length > 0 ? [...asked, secretsInAzure] : [];
}
