import type { Place } from '../../support/place';
import { positionOf } from '../../syntax/hcl/query';
import { lastSegmentOf } from '../dialects/ids';
import type { Revision } from './revision';

const strings = /"(?:[^"\\\n]|\\.)*"/g;

/** The expression that gives the resource at this line its name, if it has one. */
function nameCodeAt(text: string, line: number): string | undefined {
  const from = text.split('\n', line - 1).join('\n').length;
  const [, name = ''] = /"name"\s*:\s*"((?:[^"\\]|\\.)*)"/i.exec(text.slice(from)) ?? [];
  // A name from a loop's index is also that of the copies that stay.
  return name.startsWith('[') && !/copyIndex/i.test(name) ? name.slice(1, -1) : undefined;
}

/** Where a template still names a schedule that has been taken out of it, in `dependsOn` or in an ID. */
export function mentionLeft(revision: Revision, before: string): Place | undefined {
  const { resource, schedule } = revision.original;
  const { file, line } = resource.placeOf([]);
  const text = revision.tree.source.files.get(file) ?? '';
  const type = lastSegmentOf(resource.type).toLowerCase();
  const code = nameCodeAt(before, line);
  const names = [`'${schedule.name}'`, `/${schedule.name}'`, `/${schedule.name}"`, ...(code ? [code] : [])];
  const inIds = Array.from(text.matchAll(strings)).find(
    ([string]) => string.toLowerCase().includes(type) && names.some((name) => string.includes(name)),
  );
  const bare = [`"${schedule.name}"`, ...(code ? [`"[${code}]"`] : [])];
  const inDependencies = Array.from(
    text.matchAll(/"dependsOn"\s*:\s*\[(?:\s*"(?:[^"\\]|\\.)*"\s*,?)*/gi),
  ).find(([list]) => bare.some((name) => list.includes(name)));
  const mention = inIds ?? inDependencies;
  return mention && { file, ...positionOf({ text }, mention.index) };
}
