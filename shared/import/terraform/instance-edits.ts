import type { Seat } from '../../evaluate/value-model';
import { entryOf, plainText } from '../../hcl/query';
import { keysOf, traversalsBelow, traversalsIn } from '../../hcl/references';
import { quoted } from '../../support/words';
import type { Place } from '../datum';
import { addressOf } from './configuration';
import { placeIn } from './documents';
import type { Instance } from './instance';
import type { Section } from './section';
import { seatIn } from './trace';
import {
  copyBlock,
  copySeat,
  occupantOf,
  refuse,
  removeWritten,
  replaceNode,
  vacate,
  type Write,
} from './writes';

// Removing and copying whole instances.

/** The instances that were met in a root, and what tells a schedule's resources from all others. */
export interface Company {
  readonly instances: readonly Instance[];
  readonly isWanted: (resource: Section) => boolean;
}

const placeOf = ({ body: { section } }: Instance): Place => placeIn(section.file, section.block);

const isRepeated = ({ body: { section } }: Instance): boolean =>
  section.arguments.has('for_each') || section.arguments.has('count');

function seatOf({ turn: { source } }: Instance): Seat | undefined {
  return source && seatIn(source.collection, source.item);
}

/** A module that holds nothing but one such block, and what belongs with it, stands or falls with its call. */
function standsFor(instance: Instance, { isWanted }: Company): Instance | undefined {
  const { call, configuration } = instance.module;
  const { section } = instance.body;
  const kindOf = ({ block }: Section): string =>
    block.type === 'module' ? block.type : (block.labels[0]?.value ?? '');
  const others = [...configuration.resources, ...configuration.calls].filter((each) => each !== section);
  const belongs = (other: Section): boolean =>
    kindOf(other) !== kindOf(section) &&
    other.block.type === 'resource' &&
    (isWanted(other) || kindOf(other).startsWith('time_'));
  const isSole = instance.turn.source === undefined && instance.module.instancesOf(section).length === 1;
  return isSole && others.every(belongs) ? call : undefined;
}

function checkAlone(instance: Instance, { instances }: Company, verb: string): void {
  const { section } = instance.body;
  const member = seatOf(instance)?.member;
  const other = instances.find(
    (each) => each !== instance && each.body.section === section && seatOf(each)?.member === member,
  );
  if (other)
    refuse(`This also makes ${other.address}, so it cannot be ${verb} for one alone.`, placeOf(instance));
}

/** The code would no longer be valid without it. */
function checkUnused({ module: { configuration }, body: { section }, turn }: Instance): void {
  const keys = [...addressOf(section.block).split('.'), ...(turn.source ? [turn.key] : [])];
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
    const use = uses.find((traversal) => keys.every((key, index) => keysOf(traversal)[index] === key));
    if (use) refuse(`This still refers to ${addressOf(section.block)}. Remove it first.`, placeIn(file, use));
  }
}

function writtenSeat(instance: Instance, verb: string): Seat | undefined {
  const { section } = instance.body;
  const seat = seatOf(instance);
  if (isRepeated(instance) && !seat)
    refuse(
      `The instances of this block are computed, so one cannot be ${verb}. Change its count or for_each by hand.`,
      placeOf(instance),
    );
  if (!seat && section.isOverridden)
    refuse(`An override file adds to this block, so it must be ${verb} by hand.`, placeOf(instance));
  return seat;
}

export function removal(instance: Instance, company: Company): Write[] {
  const call = standsFor(instance, company);
  if (call) return removal(call, company);
  const seat = writtenSeat(instance, 'removed');
  checkAlone(instance, company, 'removed');
  checkUnused(instance);
  const { file, block } = instance.body.section;
  return seat ? vacate(seat) : removeWritten(file, block, true);
}

/** An item of a list has no key of its own, so its copy gets the label wherever the original has its key. */
function relabelled({ turn: { key } }: Instance, seat: Seat, label: string, place: Place): Write[] {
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
    : refuse('The keys of this for_each are computed, so an entry must be copied by hand.', place);
}

export function duplication(instance: Instance, label: string, company: Company): Write[] {
  const call = standsFor(instance, company);
  if (call) return duplication(call, label, company);
  const { module, body } = instance;
  const { file, block } = body.section;
  const place = placeOf(instance);
  const seat = writtenSeat(instance, 'copied');
  checkAlone(instance, company, 'copied');
  const isTaken = seat
    ? module.instancesOf(body.section).some(({ turn }) => turn.key === label) ||
      entryOf(seat.collection, label)
    : module.configuration.declared.has(addressOf(block).replace(/[^.]*$/, () => label));
  if (isTaken) refuse(`There is already one called ${quoted(label)}.`, place);
  if (seat) return copySeat(seat, label, relabelled(instance, seat, label, place));
  if (!/^[A-Za-z_][\w-]*$/.test(label))
    refuse(
      `${quoted(label)} cannot be a block's label. Start with a letter, and use only letters, digits, - and _.`,
      place,
    );
  return copyBlock(file, block, label);
}
