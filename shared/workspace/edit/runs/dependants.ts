import type { CodeSchedule } from '../../../code/code-schedule';
import { lastSegmentOf } from '../../../code/dialects/ids';
import { contentOf } from '../../../code/read/content';
import { restOfRoot } from '../../../code/read/root-reader';
import type { ResourceInstance } from '../../../code/resource-instance';
import { withParents } from '../../../code/write/effects';
import { isHclCode } from '../../../modules/tree/file-names';
import { folderOf } from '../../../support/paths';
import type { Place } from '../../../support/place';
import { parseHcl } from '../../../syntax/hcl/parse';
import { blocksOf, codeOf, positionOf } from '../../../syntax/hcl/query';
import { traversalsBelow } from '../../../syntax/hcl/references';
import type { EditSession } from '../session';

// A policy that assigns machines, or an event subscription, holds for the original and not for a copy.

const makers = new Set(['resource', 'module', 'locals']);

function inTerraform({ source }: EditSession, original: CodeSchedule, copy: CodeSchedule): Place | undefined {
  const shared = new Set(withParents(copy.resource).map(({ address }) => address));
  const copied = withParents(original.resource).findLast(({ address }) => !shared.has(address));
  if (!copied) return undefined;
  const address = copied.address.slice(copied.parent ? copied.parent.address.length + 1 : 0);
  const folder = folderOf(copied.placeOf([]).file);
  const links = original.attached.flatMap(({ resource }) =>
    withParents(resource).map((each) => each.placeOf([])),
  );
  for (const [path, text] of source.files) {
    if (!isHclCode(path) || folderOf(path) !== folder || !text.includes(address)) continue;
    const file = parseHcl(text, path);
    for (const block of blocksOf(file).filter(({ type }) => makers.has(type))) {
      const { line } = positionOf(file, block.start);
      if (links.some((place) => place.file === path && place.line === line)) continue;
      const use = traversalsBelow(block).find(({ start, steps }) =>
        steps.some(({ end }) => codeOf(file, { start, end }) === address),
      );
      if (use) return { file: path, ...positionOf(file, use.start) };
    }
  }
  return undefined;
}

function inTemplate({ source }: EditSession, original: CodeSchedule, copy: CodeSchedule): Place | undefined {
  const resources = restOfRoot(source, original.root)?.resources ?? [];
  const links = new Set(
    original.attached.flatMap(({ resource }) => withParents(resource)).map((each) => each.address),
  );
  const usersOf = ({ resource, schedule }: CodeSchedule): ResourceInstance[] => {
    const id = `/${lastSegmentOf(resource.type)}/${schedule.name}"`.toLowerCase();
    return resources.filter(({ body }) => contentOf(body).toLowerCase().includes(id));
  };
  const users = usersOf(original);
  if (users.length <= usersOf(copy).length) return undefined;
  return users
    .find(({ address }) => !links.has(address) && address !== original.resource.address)
    ?.placeOf([]);
}

/** Where something other than its assignments and its runbook link refers to the original alone. */
export function dependantLeft(
  session: EditSession,
  original: CodeSchedule,
  copy: CodeSchedule,
): Place | undefined {
  return (original.root.language === 'arm' ? inTemplate : inTerraform)(session, original, copy);
}
