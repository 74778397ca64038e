import { Unknown } from '../../evaluate/datum';
import { gap, masked } from '../../evaluate/datum-paths';
import { replaceReferences } from '../../schedule/secrets';
import type { JsonPath } from '../../support/json';
import { lacksOnlySecrets } from '../dialects/secret-names';
import type { EditedBody } from './revision';

export const secretsStay =
  'A secret cannot be added, moved or replaced from here, because only the code says where it comes from. Change its variable or parameter in the code.';

const noRoom =
  'The code has no plain text on this side of the secret, so none can be added from here. Add it in the code.';

/** Sets a description, a tag's value or a runbook's parameter. The secrets in it keep their expressions. */
export function writeText(body: EditedBody, path: JsonPath, text: string | undefined): void {
  const old = body.get(path);
  if (text === undefined || !(old instanceof Unknown) || !lacksOnlySecrets(old)) return body.set(path, text);
  const [before, after] = [masked(old), replaceReferences(text, () => gap)];
  if (before.trim() === after.trim()) return;
  const [stretches, wanted] = [before.split(gap), after.split(gap)];
  if (stretches.length !== wanted.length) throw body.refusal(path, secretsStay);
  // A text that is put together takes a change to one of its parts at a time.
  for (const [index, stretch] of wanted.entries()) {
    if (stretch === stretches[index]) continue;
    if (stretches[index] === '') throw body.refusal(path, noRoom);
    stretches[index] = stretch;
    body.set(path, stretches.join(gap));
  }
}
