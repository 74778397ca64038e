import { pairsObject } from '../../schedule/azure-values';
import type { Pair } from '../../schedule/model';
import { splitAtSecrets } from '../../schedule/secrets';
import { concat, type ArmObject, type Text } from '../../syntax/arm/template';
import { tagsFor, type Deployment } from '../deployment';
import { secretInputOf, secretInputsOf } from '../secret-values';
import { read, type Parameter } from './parameters';

/** A text, with a parameter for each secret that it refers to. */
export function textValue(text: string, { secrets }: Deployment): Text {
  const parts = splitAtSecrets(text, secrets).map((piece) =>
    typeof piece === 'string' ? piece : read(secretInputOf(piece.secret)),
  );
  return parts.length > 1 ? concat(...parts) : (parts[0] ?? '');
}

export function pairValues(pairs: readonly Pair[], deployment: Deployment): ArmObject {
  return Object.fromEntries(
    Object.entries(pairsObject(pairs)).map(([name, text]) => [name, textValue(text, deployment)]),
  );
}

export function secretParameters(deployment: Deployment): Parameter[] {
  const tags = (): Pair[] =>
    deployment.schedules.flatMap((each) => (each.kind === 'update-manager' ? tagsFor(each, deployment) : []));
  return secretInputsOf(deployment, tags).map((input) => ({ ...input, isSecret: true }));
}
