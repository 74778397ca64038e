import { groupBy, unique } from '../../support/collections';
import { lastPartOf, routeBetween } from '../../support/paths';
import { inShell, listFirstFew, quoted } from '../../support/words';
import type { Instant } from '../../time/calendar';
import { isScopeIdentity, withTrigger, type Holding } from './holdings';
import type { Memory } from './record';

// One Azure resource at a new address would be created there and destroyed at the old one, in no order,
// and so could be lost. No block of Terraform's moves it between states, so the user must.

interface Spot {
  readonly identity: string;
  readonly folder: string;
  readonly address: string;
}

interface Move {
  readonly from: Spot;
  readonly to: Spot;
}

function spotsIn({ roots }: Memory): Spot[] {
  return Object.entries(roots).flatMap(([folder, { holds }]) =>
    Object.entries(holds).map(([identity, address]) => ({ identity, folder, address })),
  );
}

const callOf = ({ address }: Spot): string | undefined => /^module\.\w+/.exec(address)?.[0];
const typeOf = ({ address }: Spot): string | undefined => /^module\.\w+\.(\w+)/.exec(address)?.[1];

export function movesBetween(
  last: Memory,
  next: Memory,
  subscriptionOf: (folder: string) => string | undefined,
): Move[] {
  const [olds, spots] = [spotsIn(last), spotsIn(next)];
  const byIdentity = new Map(spots.map((spot) => [spot.identity, spot]));
  const known = new Set(olds.map(({ identity }) => identity));
  // A scope's identity changes when the project gains or loses its subscription ID, and its address may not.
  const byAddress = groupBy(
    spots.filter(({ identity }) => !known.has(identity)),
    ({ address }) => address,
  );
  // What lies in the subscription of its root becomes another resource in a root of another one.
  const isSameResource = (from: Spot, to: Spot): boolean => {
    const [was, is] = [subscriptionOf(from.folder), subscriptionOf(to.folder)];
    return !was || !is || was === is || (isScopeIdentity(to.identity) && to.identity === from.identity);
  };
  return olds.flatMap((from) => {
    const alike = byAddress.get(from.address);
    const to =
      byIdentity.get(from.identity) ?? alike?.find(({ folder }) => folder === from.folder) ?? alike?.[0];
    const isMoved =
      to && (to.folder !== from.folder || callOf(to) !== callOf(from) || typeOf(to) !== typeOf(from));
    return isMoved && isSameResource(from, to) ? [{ from, to }] : [];
  });
}

function commandsFor(moves: readonly Move[]): string[] {
  const folders = unique([...moves.map(({ to }) => to.folder), ...moves.map(({ from }) => from.folder)]);
  const copyOf = (folder: string): string => `moving-${folders.indexOf(folder) + 1}.tfstate`;
  const moving = moves.flatMap(({ from, to }) => {
    const out = from.folder === to.folder ? '' : ` -state-out=${copyOf(to.folder)}`;
    return withTrigger(from.address, to.address).map(
      (pair) => `terraform state mv -state=${copyOf(from.folder)}${out} ${pair.map(inShell).join(' ')}`,
    );
  });
  const steps = [
    ...folders.map((folder) => `terraform -chdir=${folder} state pull > ${copyOf(folder)}`),
    ...moving,
    ...folders.map(
      (folder) => `terraform -chdir=${folder} state push ${routeBetween(folder, copyOf(folder))}`,
    ),
  ];
  // A step that fails must stop the rest, or a resource could end up in neither state.
  return [...steps.map((step) => `${step} &&`), 'rm moving-*.tfstate*'];
}

const namesOf = (spots: readonly Spot[]): string =>
  listFirstFew(unique(spots.map(({ identity }) => lastPartOf(identity))));
const namesIn = (moves: readonly Move[]): string => namesOf(moves.map(({ to }) => to));

/** What the user must do before this export is applied, with a command on each further line. Null if nothing. */
export function stateMoveFor(
  all: readonly Move[],
  holdings: readonly Holding[],
  now: Instant,
): string | null {
  // A finished extra run may have left the state already, and is created nowhere.
  const finished = new Set(
    holdings.filter(({ until = Infinity }) => until <= now).map(({ identity }) => identity),
  );
  const moves = all.filter(({ to }) => !finished.has(to.identity));
  if (moves.length === 0) return null;
  const movable = moves.filter(({ from, to }) => typeOf(from) === typeOf(to));
  const retyped = moves.filter(({ from, to }) => typeOf(from) !== typeOf(to));
  const sentences = [
    `This export moves ${namesIn(moves)} to another address or state in Terraform. Unless you move the state yourself, Terraform creates and destroys the same Azure resource at once, and may leave it deleted.`,
    retyped.length > 0 &&
      `The provider of ${namesIn(retyped)} changes too, so remove that scope from the project, apply, and add it again.`,
    movable.length > 0 &&
      'Move the state first: apply the previous export, stop your pipelines, create the folder and backend of any new root module, and run terraform init in each root module. Then run this in the export folder:',
  ];
  return [sentences.filter(Boolean).join(' '), ...(movable.length > 0 ? commandsFor(movable) : [])].join(
    '\n',
  );
}

/** With its code gone, no apply destroys what a root still holds. */
export function droppedRootNotices(last: Memory, next: Memory, moves: readonly Move[]): string[] {
  const moved = new Set(moves.map(({ from }) => from.identity));
  const left = spotsIn(last).filter(
    ({ folder, identity }) => !Object.hasOwn(next.roots, folder) && !moved.has(identity),
  );
  return Array.from(
    groupBy(left, ({ folder }) => folder),
    ([folder, spots]) =>
      `This export deletes the root module ${quoted(folder)}, but ${namesOf(spots)} would stay in Azure and keep running. To delete them, keep that root module, empty, for one more export and apply.`,
  );
}
