import { groupBy } from '../../support/collections';
import { refusal } from '../../support/user-error';
import { removeItem } from '../../syntax/hcl/edit';
import { contentOf } from '../read/content';
import type { ResourceInstance } from '../resource-instance';
import { unreadCallOf } from '../unseen-links';
import { addressOf, blockOf } from './blocks';
import { withParents } from './effects';
import { removeInTemplate } from './in-template';
import { EditedBody, type Revision } from './revision';
import { mentionLeft } from './template-mentions';
import { callNow, ownCalls, writtenAt } from './whole';

/** A loop that assigns only this schedule goes whole. Emptied, it would still refer to the schedule. */
function removeOwnLoops(revision: Revision): void {
  const { attached, root } = revision.original;
  const own = new Set(attached.map((each) => each.resource.address));
  const loops = [...groupBy(revision.resources, writtenAt).values()].filter(
    (instances) => !instances[0].parent && instances.every(({ address }) => own.has(address)),
  );
  for (const [link] of loops.reverse()) {
    const placed = blockOf(revision, EditedBody.at(revision, link).resource);
    const isUsed =
      placed && [...revision.tree.source.files.values()].some((text) => text.includes(addressOf(placed)));
    if (root.language === 'arm') removeInTemplate(revision, link);
    else if (placed && !isUsed)
      revision.perform((editor) => editor.edit(placed.file, removeItem(placed.file, placed.block, true)));
  }
}

function removeWithLinks(revision: Revision): void {
  const { resource, attached, root } = revision.original;
  const links = attached.map((each) => each.resource).reverse();
  const before = revision.first.files.get(resource.placeOf([]).file) ?? '';
  const stray = links.find((link) => !root.resources.includes(link));
  if (stray)
    throw refusal(
      stray.placeOf([]),
      'This belongs to the schedule, and is in another root. Remove it first.',
    );
  // An address with an index passes to the next instance, so what is left is known by its content.
  const leftOf = (part: ResourceInstance): ResourceInstance | undefined =>
    revision.resources.find(
      (each) => each.address === part.address && contentOf(each.body) === contentOf(part.body),
    );
  // Whatever one `for_each` entry or module call makes goes with the first of its resources.
  const inTurn = (parts: readonly ResourceInstance[]) => (): void => {
    for (const part of parts) {
      const left = leftOf(part);
      if (left) revision.perform(left.remove());
    }
  };
  const withCall = (call: ResourceInstance) => (): void => {
    inTurn(links.filter((link) => !withParents(link).includes(call)))();
    if (leftOf(resource)) revision.perform(callNow(revision, call).remove());
  };
  revision.firstOf([
    inTurn([resource, ...links]),
    ...ownCalls(revision).map(withCall),
    inTurn([...links, resource]),
  ]);
  // Terraform's references are checked as its blocks go. A template's are only text.
  const mention = root.language === 'arm' && mentionLeft(revision, before);
  if (mention) throw refusal(mention, 'This still refers to the schedule. Remove it first.');
}

export function removeSchedule(revision: Revision): void {
  const call = unreadCallOf(revision.original);
  if (call)
    throw refusal(
      call.placeOf([]),
      `The code of ${call.type} is not here, so it is unknown what else would go. Remove the schedule in the code.`,
    );
  revision.firstOf([
    () => removeWithLinks(revision),
    () => {
      removeOwnLoops(revision);
      removeWithLinks(revision);
    },
  ]);
}
