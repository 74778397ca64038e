import { sha1 } from '@noble/hashes/legacy';
import { flatText, gapMark } from '../../../evaluate/terraform/text';
import { stringValue } from '../../../evaluate/terraform/value';
import type { Value } from '../../../evaluate/terraform/value-model';
import { joinPath } from '../../../support/paths';
import type { CodeFiles } from '../files';
import { siteAt } from '../terraform/documents';
import { orUnknown } from '../terraform/evaluation';
import { resolved } from '../terraform/outside';
import type { TerragruntConfig } from './config';

// Node and Chromium both have it, but the core's types name neither platform.
declare function btoa(bytes: string): string;

/** Where a unit's module is. */
export type UnitSource =
  | { readonly kind: 'local'; readonly folder: string }
  /** `address` has a gap for each part that is unknown. */
  | {
      readonly kind: 'remote';
      readonly address: string;
      readonly url: string;
      readonly inside: string;
      readonly query: string;
    }
  | { readonly kind: 'unknown'; readonly reason: string };

const isRemote = (text: string): boolean => /^(\w+::|\w+:\/\/|git@|[\w-]+(\.[\w-]+)+\/)/.test(text);

function remoteAt(text: string): UnitSource {
  const [path = '', query = ''] = text.split('?');
  const [url = '', inside = ''] = path.split(/(?<![:/])\/\//);
  return {
    kind: 'remote',
    address: text.replace(/\/\/\.?(?=\?|$)/, ''),
    url,
    inside: joinPath('.', inside),
    query,
  };
}

export function sourceOfUnit(config: TerragruntConfig): UnitSource {
  const source = config.source();
  if (!source) return { kind: 'local', folder: config.folder };
  if (isRemote(flatText(source))) return remoteAt(flatText(source));
  const folder: Value = orUnknown(source.site ?? siteAt(config.file, config.file), () =>
    stringValue(resolved(source, { root: config.folder })),
  );
  return folder.kind === 'string'
    ? { kind: 'local', folder: config.evaluation.library.documents.files.spelled(folder.value) }
    : { kind: 'unknown', reason: 'reason' in folder ? folder.reason : '' };
}

const hashOf = (text: string): string =>
  btoa(String.fromCharCode(...sha1(text)))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replace('=', '');

/** Terragrunt spells these short forms out before it hashes them. */
const inFull = (url: string): string =>
  url
    .replace(/^(?:git::)?git@([^:]+):/, 'git::ssh://git@$1/')
    .replace(/^(github\.com\/.*?)(?:\.git)?$/, 'git::https://$1.git');

/** The module's folder in the unit's cache, if Terragrunt has fetched this very source and version. */
export function cachedFolderOf(
  { url, inside, query, address }: Extract<UnitSource, { kind: 'remote' }>,
  unit: string,
  files: CodeFiles,
): string | undefined {
  if (address.includes(gapMark)) return undefined;
  const cache = joinPath(unit, '.terragrunt-cache');
  const version = hashOf(query.split('&').sort().join('&').replaceAll('/', '%2F'));
  // The first level is named after where the unit lay then.
  const [copy] = (files.namesIn(cache) ?? [])
    .map((name) => joinPath(cache, name, hashOf(inFull(url))))
    .filter((folder) => files.read(joinPath(folder, '.terragrunt-source-version'))?.trim() === version);
  return copy && joinPath(copy, inside);
}
