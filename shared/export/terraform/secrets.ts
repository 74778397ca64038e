import type { Target } from '../../project/export-formats';
import { pairsObject } from '../../schedule/azure-values';
import type { Pair } from '../../schedule/model';
import { inputNameOf, splitAtSecrets } from '../../schedule/secrets';
import { ref, type Attributes, type ValueNode } from '../../syntax/hcl/nodes';
import { template } from '../../syntax/hcl/print';
import type { Deployment } from '../deployment';
import { secretInputsOf, secretsInAzure, type SecretInput } from '../secret-values';
import { nameIn, providerOf } from './addresses';
import { builtInWrapper } from './wrapper';

// `for_each` refuses a map that is sensitive as a whole, and takes one with sensitive values deep inside.

/** A text, with a variable for each secret that it refers to. */
export function textValue(text: string, { secrets }: Deployment, target: Target): ValueNode {
  return template(
    splitAtSecrets(text, secrets).map((piece) =>
      typeof piece === 'string' ? piece : ref(`var.${nameIn(target, inputNameOf(piece.secret))}`),
    ),
  );
}

export function pairValues(pairs: readonly Pair[], deployment: Deployment, target: Target): Attributes {
  return Object.fromEntries(
    Object.entries(pairsObject(pairs)).map(([name, text]) => [name, textValue(text, deployment, target)]),
  );
}

export function secretVariables(deployment: Deployment, target: Target): SecretInput[] {
  return secretInputsOf(deployment, () =>
    deployment.schedules.flatMap(({ kind, tags }) => {
      if (kind === 'automation') return [];
      const takesTags = kind === 'update-manager' || builtInWrapper(providerOf(target), kind).takesTags;
      return [...deployment.azure.tags, ...(takesTags ? tags : [])];
    }),
  );
}

/** Where a secret can still be seen, although its variable is sensitive. */
export const secretWarnings: readonly string[] = [
  "Terraform's state and saved plans hold each secret in plain text, so keep them private.",
  secretsInAzure,
];
