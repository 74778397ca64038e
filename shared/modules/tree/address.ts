import { joinPath } from '../../support/paths';

/** Where a module call gets its code. `text` is the `source` argument as written. */
export type Address = { readonly text: string } & (
  | { readonly kind: 'local'; readonly folder: string }
  | { readonly kind: 'git'; readonly ref: string | null }
  | { readonly kind: 'registry'; readonly version: string | null }
  | { readonly kind: 'other' }
);

const gitSource = /^(git::|git@|github\.com\/|bitbucket\.org\/)/;
const registrySource = /^([\w.-]+\.[\w:-]+\/)?[\w-]+\/[\w-]+\/\w+(\/\/.*)?$/;

export function readAddress(text: string, version: string | null, callerFolder: string): Address {
  if (/^\.\.?([/\\]|$)/.test(text)) return { kind: 'local', text, folder: joinPath(callerFolder, text) };
  if (gitSource.test(text))
    return { kind: 'git', text, ref: /[?&]ref=([^&]*)/.exec(text)?.[1]?.replace(/%2[fF]/g, '/') ?? null };
  return registrySource.test(text) ? { kind: 'registry', text, version } : { kind: 'other', text };
}

/** Tells one remote module at one version from all others. */
export function remoteKeyOf(address: Address): string {
  return address.kind === 'registry' ? `${address.text} ${address.version ?? ''}` : address.text;
}

/** The name of the module's own folder or repository, as far as the address tells. */
export function remoteNameOf(address: Address): string {
  const path = address.text.replace(/\?.*/, '').replace(/\/+$/, '');
  const parts = path.split(/[/:]/);
  if (address.kind === 'registry' && !path.includes('//')) return `terraform-${parts.at(-1)}-${parts.at(-2)}`;
  return (parts.at(-1) ?? '').replace(/\.git$/, '');
}

export const providerSourcePattern = /^([\w.-]+\.[\w:-]+\/)?[\w-]+\/[\w-]+$/;
