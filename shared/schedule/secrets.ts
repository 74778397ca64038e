import { unique } from '../support/collections';

// A description, a tag's value or a runbook's parameter refers to a secret by its name, as in `calls ${secret:hook}`.

/** Both Terraform and ARM take such a name, and ARM ignores letter case. */
export const secretNamePattern = /^[a-z0-9]+(?:_[a-z0-9]+)*$/;

const references = /\$\{secret:([^{}\s]+)\}/g;

export const referenceTo = (name: string): string => `\${secret:${name}}`;

/** The names in all that looks like a reference. It is one only if the name is that of a secret. */
export function namesReferredTo(text: string): string[] {
  return text.includes('${secret:') ? Array.from(text.matchAll(references), ([, name = '']) => name) : [];
}

/** Null leaves a reference as it is. */
export function replaceReferences(text: string, replace: (name: string) => string | null): string {
  return text.replace(references, (whole, name: string) => replace(name) ?? whole);
}

export type TextPiece = string | { readonly secret: string };

/** A text as its plain stretches and its references to these secrets. */
export function splitAtSecrets(text: string, secrets: ReadonlySet<string>): TextPiece[] {
  const pieces: TextPiece[] = [];
  let start = 0;
  for (const { 0: whole, 1: secret = '', index } of secrets.size > 0 ? text.matchAll(references) : []) {
    if (!secrets.has(secret)) continue;
    pieces.push(text.slice(start, index), { secret });
    start = index + whole.length;
  }
  return [...pieces, text.slice(start)].filter((piece) => piece !== '');
}

/** Those of the secrets that the texts refer to, by name. */
export function secretsIn(texts: readonly string[], secrets: ReadonlySet<string>): string[] {
  if (secrets.size === 0) return [];
  return unique(texts.flatMap(namesReferredTo).filter((name) => secrets.has(name))).sort();
}

/** The name of the variable or parameter that an export takes a secret by. */
export const inputNameOf = (secret: string): string => `secret_${secret}`;

/** The opposite, in either layout, so that an export reads back as its project. */
export const secretNameOf = (input: string): string => input.replace(/^(?:patchwindow_)?secret_/, '');
