import fnv1a from '@sindresorhus/fnv1a';

export function shortHash(text: string): string {
  return fnv1a(text, { size: 32 }).toString(16).padStart(8, '0');
}

/**
 * A name as letters, digits and underscores. Names that Azure tells apart never meet: where the
 * plain form would lose a character, a hash of the name is added.
 */
export function identifier(name: string): string {
  const lower = name.toLowerCase();
  const plain = lower.replace(/[^a-z0-9]/g, '_');
  return /^[a-z0-9-]+$/.test(lower) ? plain : `${plain}_${shortHash(lower)}`;
}
