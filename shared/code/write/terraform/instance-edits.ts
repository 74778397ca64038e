import type { Seat } from '../../../evaluate/terraform/value-model';
import type { Place } from '../../../support/place';
import { refuse } from '../../../support/user-error';
import { quoted } from '../../../support/words';
import { entryOf, plainText } from '../../../syntax/hcl/query';
import { traversalsBelow, traversalsIn, type Traversal } from '../../../syntax/hcl/references';
import { addressOf, firstLabelOf } from '../../read/terraform/configuration';
import { placeIn } from '../../read/terraform/documents';
import type { BlockInstance, ModuleInstance } from '../../read/terraform/instance';
import type { Section } from '../../read/terraform/section';
import { isAzapi } from '../../read/terraform/survey';
import { entryInData } from './data-entries';
import { seatIn } from './trace';
import { copyBlock, copySeat, occupantOf, removeWritten, replaceNode, vacate, type Write } from './writes';

// Removing and copying whole instances.

/** Tells the resources of schedules from all others. */
type IsWanted = (resource: Section) => boolean;

const placeOf = ({ body: { section } }: BlockInstance): Place => placeIn(section.file, section.block);

const taken = (label: string): string => `There is already one called ${quoted(label)}.`;

const isRepeated = ({ body: { section } }: BlockInstance): boolean =>
  section.arguments.has('for_each') || section.arguments.has('count');

function seatOf({ turn: { source } }: BlockInstance): Seat | undefined {
  return source && seatIn(source.collection, source.item);
}

const refersTo =
  (keys: readonly unknown[]) =>
  (traversal: Traversal): boolean =>
    keys.every((key, index) => traversal.steps[index]?.key === key);

const keysFor = ({ block }: Section): string[] => addressOf(block).split('.');

/** Whether a block has no use without another, as an assignment has none without its schedule. */
function goesWith(other: Section, { module, body: { section } }: BlockInstance, isWanted: IsWanted): boolean {
  if (firstLabelOf(other).startsWith('time_') && other.block.type === 'resource') return true;
  const callee = other.block.type === 'module' ? module.calleeOf(other) : undefined;
  const isOfSchedules = callee
    ? callee.calls.length === 0 && callee.resources.every(isWanted)
    : isWanted(other);
  const isAlike =
    other.block.type === 'resource' &&
    firstLabelOf(other) === firstLabelOf(section) &&
    !isAzapi(firstLabelOf(other));
  return isOfSchedules && !isAlike && traversalsBelow(other.block).some(refersTo(keysFor(section)));
}

/** A module that holds one instance of a block, and what goes with that, stands or falls with its call. */
function callFor(instance: BlockInstance, isWanted: IsWanted): BlockInstance | undefined {
  const { module, body, turn, doubt } = instance;
  const { resources, calls } = module.configuration;
  const isSole =
    !turn.source && doubt === module.call?.doubt && module.instancesOf(body.section).length === 1;
  const isAll = [...resources, ...calls].every(
    (each) => each === body.section || goesWith(each, instance, isWanted),
  );
  return isSole && isAll ? module.call : undefined;
}

/** Every instance in a module and below it, wanted or not. */
function* instancesBelow(module: ModuleInstance): Generator<BlockInstance> {
  const { resources, calls } = module.configuration;
  for (const resource of resources) yield* module.instancesOf(resource);
  for (const call of calls.flatMap((each) => module.instancesOf(each))) {
    yield call;
    const child = module.childOf(call);
    if (child) yield* instancesBelow(child);
  }
}

const rootOf = (module: ModuleInstance): ModuleInstance =>
  module.call ? rootOf(module.call.module) : module;

function isWithin({ module: { call } }: BlockInstance, outer: BlockInstance): boolean {
  return call !== undefined && (call === outer || isWithin(call, outer));
}

/** The other instances that the same block or entry makes, less those that `mayFollow`. */
function checkAlone(
  instance: BlockInstance,
  verb: string,
  mayFollow: (other: BlockInstance) => boolean,
): void {
  const seat = seatOf(instance);
  const sharesSeat = (other: Seat | undefined): boolean =>
    other !== undefined &&
    other.file === seat?.file &&
    seat.member.start <= other.member.start &&
    other.member.end <= seat.member.end;
  const followers = [instance];
  for (const other of instancesBelow(rootOf(instance.module))) {
    const isTwin = other.body.section === instance.body.section;
    if (other === instance || !(seat ? sharesSeat(seatOf(other)) : isTwin)) continue;
    if (followers.some((follower) => isWithin(other, follower))) continue;
    if (isTwin || !mayFollow(other))
      refuse(placeOf(instance), `This also makes ${other.address}, so it cannot be ${verb} for one alone.`);
    if (other.body.section.block.type === 'module') followers.push(other);
  }
}

/** The code would no longer be valid without it. */
function checkUnused({ module: { configuration }, body: { section }, turn }: BlockInstance): void {
  const keys = [...keysFor(section), ...(turn.source ? [turn.key] : [])];
  const users = [
    ...[...configuration.declared.values()]
      .filter((each) => each !== section)
      .map(({ file, block }) => ({ file, uses: traversalsBelow(block) })),
    ...[...configuration.locals.values()].map(({ file, attribute }) => ({
      file,
      uses: traversalsIn(attribute.value),
    })),
  ];
  for (const { file, uses } of users) {
    const use = uses.find(refersTo(keys));
    if (use) refuse(placeIn(file, use), `This still refers to ${addressOf(section.block)}. Remove it first.`);
  }
}

function writtenSeat(instance: BlockInstance, verb: string): Seat | undefined {
  const { section } = instance.body;
  const seat = seatOf(instance);
  if (isRepeated(instance) && !seat)
    refuse(
      placeOf(instance),
      `The instances of this block are computed, so one cannot be ${verb}. Change its count or for_each by hand.`,
    );
  if (!seat && section.isOverridden)
    refuse(placeOf(instance), `An override file adds to this block, so it must be ${verb} by hand.`);
  return seat;
}

export function removal(instance: BlockInstance, isWanted: IsWanted): Write[] {
  const call = callFor(instance, isWanted);
  if (call) return removal(call, isWanted);
  const inData = entryInData(instance);
  if (inData) {
    checkUnused(instance);
    return inData.remove();
  }
  const seat = writtenSeat(instance, 'removed');
  checkAlone(
    instance,
    'removed',
    (other) =>
      other.module === instance.module &&
      (firstLabelOf(other.body.section) === 'terraform_data' ||
        goesWith(other.body.section, instance, isWanted)),
  );
  checkUnused(instance);
  const { file, block } = instance.body.section;
  return seat ? vacate(seat) : removeWritten(file, block, true);
}

/** An item of a list has no key of its own, so its copy gets the label wherever the original has its key. */
function relabelled({ turn: { key } }: BlockInstance, seat: Seat, label: string, place: Place): Write[] {
  if (
    seat.collection.kind === 'object' &&
    plainText(seat.collection.entries.find((entry) => entry === seat.member)?.key) === key
  )
    return [];
  const occupant = occupantOf(seat);
  const fields =
    occupant?.kind === 'object' ? occupant.entries.map(({ value }) => value) : occupant ? [occupant] : [];
  const node = fields.find((field) => plainText(field) === key);
  return node
    ? replaceNode({ file: seat.file, node }, label)
    : refuse(place, 'The keys of this for_each are computed, so an entry must be copied by hand.');
}

export function duplication(instance: BlockInstance, label: string, isWanted: IsWanted): Write[] {
  const call = callFor(instance, isWanted);
  if (call) return duplication(call, label, isWanted);
  const { module, body } = instance;
  const { file, block } = body.section;
  const place = placeOf(instance);
  if (module.instancesOf(body.section).some(({ turn }) => turn.key === label)) refuse(place, taken(label));
  const inData = entryInData(instance);
  if (inData) return inData.copy(label);
  const seat = writtenSeat(instance, 'copied');
  // What else a new entry makes, such as a ring's resource group, its schedule probably needs.
  checkAlone(instance, 'copied', () => true);
  const isTaken = seat
    ? entryOf(seat.collection, label)
    : module.configuration.declared.has(addressOf(block).replace(/[^.]*$/, () => label));
  if (isTaken) refuse(place, taken(label));
  if (seat) return copySeat(seat, label, relabelled(instance, seat, label, place));
  if (!/^[A-Za-z_][\w-]*$/.test(label))
    refuse(
      place,
      `${quoted(label)} cannot be a block's label. Start with a letter, and use only letters, digits, - and _.`,
    );
  return copyBlock(file, block, label);
}
