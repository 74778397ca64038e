import { remove, setTo } from '../../diagnostics/finding';
import { inProject } from '../../diagnostics/origin';
import { freeTextsIn } from '../../project/free-texts';
import { isKnown } from '../../schedule/field';
import { namesReferredTo, referenceTo, secretNamePattern } from '../../schedule/secrets';
import { unique } from '../../support/collections';
import { quoted } from '../../support/words';
import type { CheckRule } from '../rule';

export const secretInvalid: CheckRule = {
  code: 'secret-invalid',
  severity: 'error',
  summary: 'A secret is misnamed, is not listed, or is in a tag that a plan would print.',
  *checkProject({ project: { file, azure, schedules } }) {
    // Without the key, what looks like a reference is text and nothing else was meant.
    const { secrets } = file;
    if (!secrets) return;
    for (const [index, name] of secrets.entries()) {
      if (secretNamePattern.test(name)) continue;
      const origin = inProject('secrets', index);
      // It is not quoted, because it may be the secret itself.
      const message =
        'This is not a name for a secret. Use lower-case letters, digits and single inner underscores, and keep its value out of this file.';
      yield { origin, message, fixes: [remove('Remove it', origin)] };
    }
    const configurations = schedules.filter(({ kind }) => kind === 'update-manager');
    const tags = configurations.length > 0 ? [azure, ...configurations].flatMap((each) => each.tags) : [];
    for (const { value: tag, origin } of tags.filter(isKnown)) {
      const isSecret = namesReferredTo(tag.value).some((name) => secrets.includes(name));
      if (!isSecret || tag.name === tag.name.toLowerCase()) continue;
      const message = `Update Manager stores the tag name ${quoted(tag.name)} in lower case, so Terraform would take it for another tag and print its secret in every plan. Write the name in lower case.`;
      yield { origin, message };
    }
    for (const [path, text] of freeTextsIn(file)) {
      for (const name of unique(namesReferredTo(text)).filter((each) => !secrets.includes(each))) {
        const fix = setTo(`List ${name} as a secret`, inProject('secrets'), [...secrets, name]);
        yield {
          origin: inProject(...path),
          severity: 'warning',
          message: `${quoted(name)} is not listed under "secrets", so Azure gets ${referenceTo(name)} as plain text. List it, or correct the name.`,
          fixes: secretNamePattern.test(name) ? [fix] : [],
        };
      }
    }
  },
};
