import type { Root } from '../../code/resource-instance';
import { deployedAmong } from '../../code/unread';
import { groupBy } from '../../support/collections';
import { rememberingLast } from '../../support/remember';
import { bitsOf, type Bits } from './bits';
import { machinesInCode, type CodeMachine } from './code-machines';
import { mayBeSame, type ListedMachine } from './machine';

export const facts = ['subscription', 'resourceGroup', 'location', 'os', 'type'] as const;
export type Fact = (typeof facts)[number];

function mergedTags(
  listed: ListedMachine,
  coded: ListedMachine,
): Pick<ListedMachine, 'tags' | 'unknownTags'> {
  const { unknownTags } = coded;
  const lowered = (names: readonly string[]): Set<string> => new Set(names.map((name) => name.toLowerCase()));
  const open = unknownTags === 'rest' ? null : lowered(unknownTags);
  const fromList = listed.tags.filter(({ name }) => open?.has(name.toLowerCase()) ?? true);
  const taken = lowered(fromList.map(({ name }) => name));
  return {
    tags: [...fromList, ...coded.tags.filter(({ name }) => !taken.has(name.toLowerCase()))],
    unknownTags: listed.unknownTags === 'rest' ? unknownTags : [],
  };
}

/** The code says what the next apply leaves, so it wins where it knows. */
function merged(listed: ListedMachine, coded: ListedMachine): ListedMachine {
  const [first, second] = coded.resource?.form === 'legacy' ? [listed, coded] : [coded, listed];
  return {
    ...listed,
    type: coded.type,
    subscription: listed.subscription ?? coded.subscription,
    resourceGroup: listed.resourceGroup ?? coded.resourceGroup,
    location: listed.location ?? coded.location,
    os: listed.os ?? coded.os,
    ...mergedTags(listed, coded),
    patchMode: first.patchMode ?? second.patchMode,
    bypassesSafetyChecks: first.bypassesSafetyChecks ?? second.bypassesSafetyChecks,
    resource: coded.resource,
  };
}

function keysOf(machine: ListedMachine): string[] {
  const { tags, unknownTags } = machine;
  return [
    'all',
    `source ${machine.source}`,
    ...(machine.resource ? ['in code'] : []),
    `name ${machine.name.toLowerCase()}`,
    ...facts.map((fact) => `${fact} ${machine[fact]?.toLowerCase() ?? ''}`),
    ...tags.flatMap(({ name, value }) => [
      `tag ${name.toLowerCase()}`,
      `value ${name.toLowerCase()}\n${value}`,
    ]),
    ...(unknownTags === 'rest' ? ['open'] : unknownTags.map((name) => `open ${name.toLowerCase()}`)),
  ];
}

/** The machines of the list and of the code, each once, and indexed by what a schedule can ask for. */
export class Fleet {
  readonly machines: readonly ListedMachine[];
  /** How many subscriptions the machines are known to lie in. */
  readonly subscriptionCount: number;
  private readonly positions = new Map<string, number[]>();
  private readonly sets = new Map<string, Bits>();

  constructor(listed: readonly ListedMachine[], inCode: readonly CodeMachine[]) {
    const machines = [...listed];
    const byName = groupBy(listed.entries(), ([, { name }]) => name.toLowerCase());
    for (const { machine, roots, signature } of inCode) {
      const [same, other] = (byName.get(signature) ?? []).filter(([, each]) => mayBeSame(each, machine));
      const position = same && !other ? same[0] : machines.length;
      machines[position] = same && !other ? merged(same[1], machine) : machine;
      for (const root of roots) {
        this.add(`address ${root}\n${machine.resource?.address}`, position);
        this.add(`signature ${root}\n${signature}`, position);
      }
    }
    machines.forEach((machine, position) => keysOf(machine).forEach((key) => this.add(key, position)));
    this.machines = machines;
    this.subscriptionCount = new Set(machines.flatMap(({ subscription }) => subscription ?? [])).size;
  }

  private add(key: string, position: number): void {
    const positions = this.positions.get(key);
    if (positions) positions.push(position);
    else this.positions.set(key, [position]);
  }

  private at(key: string): readonly number[] {
    return this.positions.get(key) ?? [];
  }

  private set(key: string): Bits {
    const set = this.sets.get(key) ?? bitsOf(this.at(key));
    this.sets.set(key, set);
    return set;
  }

  readonly all = (): Bits => this.set('all');
  readonly from = (source: 'list' | 'code'): Bits => this.set(`source ${source}`);
  /** Those that the code creates, listed or not. */
  readonly inCode = (): Bits => this.set('in code');
  /** Null gives the machines of which the fact is unknown. */
  readonly having = (fact: Fact, value: string | null): Bits =>
    this.set(`${fact} ${value?.toLowerCase() ?? ''}`);
  readonly tagged = (name: string, value: string): Bits => this.set(`value ${name.toLowerCase()}\n${value}`);
  readonly knownToHaveTag = (name: string): Bits => this.set(`tag ${name.toLowerCase()}`);
  readonly openOnTag = (name: string): Bits[] => [this.set('open'), this.set(`open ${name.toLowerCase()}`)];
  readonly named = (name: string): readonly number[] => this.at(`name ${name.toLowerCase()}`);
  readonly atAddress = (root: string, address: string): readonly number[] =>
    this.at(`address ${root}\n${address}`);
  readonly signed = (root: string, signature: string): readonly number[] =>
    this.at(`signature ${root}\n${signature}`);
}

const codeOf = rememberingLast((roots: readonly Root[]) => {
  const machines = machinesInCode(deployedAmong(roots));
  return { machines, digest: JSON.stringify(machines) };
});

let last: { listed: readonly ListedMachine[] | null; digest: string; fleet: Fleet } | undefined;

/** An edit of code reads it all again. The index is kept unless that changed a machine. */
export function fleetOf(listed: readonly ListedMachine[] | null, roots: readonly Root[]): Fleet {
  const { machines, digest } = codeOf(roots);
  if (last?.listed !== listed || last.digest !== digest)
    last = { listed, digest, fleet: new Fleet(listed ?? [], machines) };
  return last.fleet;
}
