import type { CompleteSchedule } from '../schedule/complete';
import type { Pair } from '../schedule/model';
import { inputNameOf, secretsIn } from '../schedule/secrets';
import type { Deployment } from './deployment';

/** The sensitive variable or secure parameter that holds one of the project's secrets. */
export interface SecretInput {
  readonly name: string;
  readonly description: string;
}

export const secretInputOf = (secret: string): SecretInput => ({
  name: inputNameOf(secret),
  description: `The value of the secret ${secret}.`,
});

/** Update Manager has no description, so there it is only a comment and needs no secret. */
function sentTexts({ kind, description, runbook }: CompleteSchedule): string[] {
  const parameters = kind === 'automation' ? (runbook?.parameters ?? []) : [];
  return [...(kind === 'update-manager' ? [] : [description]), ...parameters.map(({ value }) => value)];
}

/** Those that the code refers to. Formats differ in which tags they write. */
export function secretInputsOf(
  { schedules, secrets }: Deployment,
  tags: () => readonly Pair[],
): SecretInput[] {
  if (secrets.size === 0) return [];
  const texts = [...schedules.flatMap(sentTexts), ...tags().map(({ value }) => value)];
  return secretsIn(texts, secrets).map(secretInputOf);
}

export const secretsInAzure =
  "Whoever may read a schedule in Azure sees its description, its tags and its runbook's parameters, with the secrets in them.";
