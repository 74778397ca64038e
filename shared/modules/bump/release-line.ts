import { groupBy } from '../../support/collections';
import { lastPartOf } from '../../support/paths';
import type { Module } from '../tree/module';
import type { ModuleTree } from '../tree/tree';
import { newestFirst, releaseOf } from './tags';

/** The tags under which one module is released. */
export interface ReleaseLine {
  /** Newest first. */
  readonly tags: readonly string[];
  /** What the next release is measured against. A pre-release is passed over. */
  readonly latest: string | undefined;
  /** For a module with no tag yet, in the style of its neighbours. */
  readonly firstTag: string;
}

/** `network/vnet` for `network/vnet/v1.0.0`. Empty for a release of the whole repository. */
function subjectOf(tag: string): string | undefined {
  return releaseOf(tag)
    ?.prefix.replace(/(^|[/_@.-])(v\.?)?$/i, '')
    .replace(/^(rel(eases?)?|version)(\/|$)/i, '');
}

const spelled = (name: string): string => name.toLowerCase().replaceAll('_', '-');

/** How surely a tag's subject names the module. Zero is not at all. */
function fitOf(subject: string, { folder, name }: Module, top: string): number {
  const [named, path] = [spelled(`/${subject}`), spelled(folder === '.' ? `/${top}` : `/${top}/${folder}`)];
  if (subject === '') return 1;
  if (subject === folder) return 6;
  // The tree may begin below the top of the repository.
  if (path.endsWith(named) || named.endsWith(path)) return 5;
  if (spelled(name).replace(/^terraform-[^-]+-/, '') === spelled(subject)) return 4;
  if (name.startsWith('terraform-') && spelled(name).endsWith(`-${spelled(subject)}`)) return 3;
  return path.includes(`${named}/`) ? 2 : 0;
}

/** The other module whose release the tag is, if there is one. */
export function otherOwnerOf(tag: string, tree: ModuleTree, module: Module): Module | undefined {
  const subject = subjectOf(tag);
  if (!subject) return undefined;
  const fit = (each: Module): number => fitOf(subject, each, tree.source.name);
  const own = fit(module);
  // A module shares the tag of the one that it lies in.
  return own === 2 ? undefined : tree.modules.find((each) => fit(each) > own);
}

function firstTagOf(tags: readonly string[], { name, folder }: Module): string {
  const [tag = '1.0.0'] = tags.filter(releaseOf);
  const [subject, prefix = ''] = [subjectOf(tag), releaseOf(tag)?.prefix];
  if (!subject) return `${prefix}1.0.0`;
  const own = subject === lastPartOf(subject) || folder === '.' ? name : folder;
  return `${prefix.replace(subject, () => own)}1.0.0`;
}

/** A repository of several modules has a line of tags for each, such as `vnet/v3.0.0`. Else they share one. */
export function releaseLineOf(all: readonly string[], tree: ModuleTree, module: Module): ReleaseLine {
  const sorted = newestFirst(all);
  const lines = [...groupBy(sorted, subjectOf)]
    .map(([subject, tags]) => ({
      tags,
      fit: subject === undefined ? 0 : fitOf(subject, module, tree.source.name),
    }))
    .filter(({ fit, tags: [newest] }) => fit > 0 && !otherOwnerOf(newest, tree, module));
  const tags = lines.toSorted((a, b) => b.fit - a.fit)[0]?.tags ?? [];
  return {
    tags,
    latest: tags.find((tag) => releaseOf(tag)?.version.prerelease.length === 0) ?? tags[0],
    firstTag: firstTagOf(sorted, module),
  };
}

/** The line that goes on from a tag that the user has chosen. A tag such as `stable` continues the module's own. */
export function lineFrom(
  tag: string | undefined,
  all: readonly string[],
  own: ReleaseLine,
): readonly string[] {
  const subject = tag === undefined ? undefined : subjectOf(tag);
  // A module that has had tags of its own since then keeps to those.
  const isOwn = subject === undefined || (subject === '' && own.tags.length > 0);
  return isOwn ? own.tags : all.filter((each) => subjectOf(each) === subject);
}
