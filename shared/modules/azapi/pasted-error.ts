import { unique } from '../../support/collections';
import { UserError } from '../../support/user-error';
import { listInWords } from '../../support/words';
import type { Operation } from '../tree/editor';
import { ignoresAll } from '../tree/lifecycle';
import type { Module, Resource } from '../tree/module';
import { dotted, partsOf } from './body';
import { ignoredPathsOf, setIgnoredPaths } from './ignore';
import { upToList } from './ignored';
import { removeReadOnly, withoutIndexes } from './read-only';
import { azapiLineOf, azapiResourceAt, azapiResourcesOf } from './resource';
import type { TypeTable } from './type-table';

export interface ErrorRemedy {
  readonly address: string;
  readonly remove: readonly string[];
  readonly ignore: readonly string[];
  readonly explanation: string;
  readonly apply: Operation;
}

interface Refusal {
  readonly address: string | undefined;
  readonly paths: readonly string[];
}

/** Terminals and logs break lines anywhere, so the text is read with no blanks at all. */
function refusalsIn(text: string): Refusal[] {
  const bare = text
    .replace(/\p{Cc}?\[\d{1,2}(;\d{1,3}){0,4}m/gu, '')
    .replace(/^[^\n│|]{0,80}[│|]/gm, '')
    .replace(/[\s│╷╵]/g, '')
    .replace(/[`"‘’“”]/g, "'");
  const refusals = bare.split('Error:').map((error) => {
    const [, type, name] =
      /with(?:module\.[^,]{1,300}\.)?(azapi_(?:update_)?resource)\.([\w-]+)/.exec(error) ??
      /inresource'(azapi_(?:update_)?resource)''([\w-]+)'/.exec(error) ??
      [];
    const leads = error.split(/'?isnotexpectedhere,it'?sread-?only/).slice(0, -1);
    return {
      address: name && `${type}.${name}`,
      paths: leads.flatMap((lead) => lead.split(/[':]/).at(-1) || []),
    };
  });
  return refusals.filter(({ paths }) => paths.length > 0);
}

/** Each refused path is either written in the body, or sits in a list that Azure has filled in, or neither. */
function sortOut(
  module: Module,
  resource: Resource,
  paths: readonly string[],
): Record<'remove' | 'ignore' | 'unseen', string[]> {
  const written = partsOf(module, resource).map(({ steps }) => dotted(steps));
  const isWritten = (path: string): boolean => {
    const keys = path.split('.');
    return written.some((each) => {
      const own = each.split('.');
      return (
        own.length === keys.length &&
        own.every((key, depth) => key === keys[depth] || (key === '*' && depth < own.length - 1))
      );
    });
  };
  const others = paths.filter((path) => !isWritten(path));
  const lists = upToList(module, resource, others);
  return {
    remove: unique(paths.filter(isWritten).map(withoutIndexes)),
    ignore: unique(lists.filter(isWritten)),
    unseen: unique(others.filter((_, index) => !isWritten(lists[index] ?? '')).map(withoutIndexes)),
  };
}

/** The fix for the provider's "it's read only" error. It needs no type data, since the error names the paths. */
export function remedyFor(
  module: Module,
  errorText: string,
  types: readonly TypeTable[],
  fallbackAddress: string,
): ErrorRemedy {
  const refusals = refusalsIn(errorText);
  const own = new Set<string | undefined>(azapiResourcesOf(module).map(({ address }) => address));
  const refusal =
    refusals.find(({ address }) => address === fallbackAddress) ??
    refusals.find(({ address }) => own.has(address)) ??
    refusals[0];
  if (!refusal)
    throw new UserError(
      'That text names no read-only property. Paste the lines that end in "it\'s read only".',
    );
  const isForeign = refusal.address !== undefined && !own.has(refusal.address);
  const address = (!isForeign && refusal.address) || fallbackAddress;
  const resource = azapiResourceAt(module, address);
  const paths = refusals.flatMap((each) => (each.address === refusal.address ? each.paths : []));
  const { remove, ignore, unseen } = sortOut(module, resource, unique(paths));
  const { line } = azapiLineOf(module, resource);
  const form = line === '1.x' ? 'ignore_body_changes' : 'lifecycle.ignore_changes';
  const explanation = [
    isForeign &&
      `The error is about ${refusal.address}, which is not in this module, so it is read as one about ${address}.`,
    remove.length > 0 && `Only Azure may set ${listInWords(remove)}, so it must be removed from the body.`,
    ignore.length > 0 &&
      `Azure fills in read-only properties in ${listInWords(ignore)} when something else changes the list, so the fix adds the whole list to ${form}. If a variable or a file supplies them, remove them there.`,
    ignore.length > 0 && ignoresAll(resource) && 'That takes the place of ignore_changes = all.',
    unseen.length > 0 &&
      `The body does not set ${listInWords(unseen)} directly. Look in the variable or file that supplies it.`,
  ];
  return {
    address,
    remove,
    ignore,
    explanation: explanation.filter(Boolean).join(' '),
    apply: (editor) => {
      removeReadOnly(module.folder, address, remove, types)(editor);
      const ignored = ignoredPathsOf(azapiResourceAt(editor.module(module.folder), address));
      if (ignore.length > 0)
        setIgnoredPaths(module.folder, address, [...ignored, ...ignore], line, types)(editor);
    },
  };
}
