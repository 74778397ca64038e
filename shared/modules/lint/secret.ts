import { plainText } from '../../syntax/hcl/query';
import type { Expression } from '../../syntax/hcl/syntax';
import { toSnakeCase } from '../tree/principles';
import { secrets } from './resource-facts.json';

/** A secret inside a value. */
export interface Secret {
  /** Where it is. Empty when it is the value itself. A star is each item of a list or map. */
  readonly path: readonly string[];
  /** What it came from, as code would refer to it. */
  readonly origin: string;
  /** True when Terraform treats it as sensitive already, whatever the inputs. */
  readonly isMarked: boolean;
}

const secretsByType = new Map(
  Object.entries({
    ...secrets,
    random_password: 'result bcrypt_hash',
    random_bytes: 'base64 hex',
    tls_private_key: 'private_key_openssh private_key_pem private_key_pem_pkcs8',
    azuread_application_password: 'value',
    azuread_service_principal_password: 'value',
  }),
);

/** What the provider marks in a type, such as `azurerm_storage_account` or `data.azurerm_key_vault_secret`. */
export const secretPathsOf = (type: string): string[] => secretsByType.get(type)?.split(' ') ?? [];

/** For what no schema describes. IDs, names and URLs of secrets end otherwise. */
const secretName =
  /(^|_)(password|client_secret|private_key(_pem)?|connection_string|access_key|sas_token|config_raw)$/;
const yesOrNoName = /^(enable|disable|create|generate|use|has|is|allow|require|store)_/;
export const soundsSecret = (name: string): boolean =>
  secretName.test(toSnakeCase(name)) && !yesOrNoName.test(name);

export const inside = (key: string, found: readonly Secret[]): Secret[] =>
  found.map((secret) => ({ ...secret, path: [key, ...secret.path].slice(0, 32) }));
export const perhaps = (found: readonly Secret[]): Secret[] =>
  found.map((secret) => ({ ...secret, isMarked: false }));

/** Without a key, in any one item. */
export const at = (key: string | undefined, found: readonly Secret[]): Secret[] =>
  found
    .filter(({ path: [first] }) => first === undefined || first === '*' || (key ?? first) === first)
    .map((secret) => ({ ...secret, path: secret.path.slice(1) }));

export const whole = (origin: string, isMarked: boolean): Secret[] => [{ path: [], origin, isMarked }];

/** Functions whose result has the shape of their arguments. */
const keepsShape = new Set(
  'try merge concat coalesce coalescelist slice distinct compact reverse sort tolist toset tomap'.split(' '),
);
const revealsNothing = new Set(['nonsensitive', 'issensitive', 'can', 'length', 'keys', 'contains']);

/** The secrets in a function's result, from those in each of its arguments. */
export function resultOf(
  { name, args }: Expression<'call'>,
  found: readonly (readonly Secret[])[],
): Secret[] {
  const [first = [], ...others] = found;
  if (revealsNothing.has(name)) return [];
  if (name === 'sensitive') return whole('sensitive()', true);
  if (keepsShape.has(name)) return perhaps(found.flat());
  if (name === 'lookup') return perhaps([...at(plainText(args[1]), first), ...others.slice(1).flat()]);
  if (name === 'one' || name === 'element') return perhaps(at(undefined, first));
  if (name === 'values') return perhaps(inside('*', at(undefined, first)));
  if (name === 'zipmap') return perhaps(others.flat());
  if (name === 'flatten')
    return perhaps(first).map((secret) => ({
      ...secret,
      path: secret.path
        .join(' ')
        .replace(/^\*( \*)+/, '*')
        .split(' ')
        .filter(Boolean),
    }));
  return perhaps(found.flat()).map((secret) => ({ ...secret, path: [] }));
}
