import { groupBy, unique } from '../../../support/collections';
import { counted, someInWords } from '../../../support/words';
import type { ListedMachine } from '../machine';
import { agreedTags } from './tags';

type Rows = readonly [ListedMachine, ...ListedMachine[]];

const facts = ['location', 'os', 'patchMode', 'bypassesSafetyChecks'] as const;

/** A name can be used again in another group or subscription. Where those are not given, only equal rows are one machine. */
function identityOf(machine: ListedMachine): string {
  const { id, name, type, resourceGroup } = machine;
  const subscription = machine.subscription ?? machine.subscriptionName;
  const place = id ?? [subscription, resourceGroup, type, name].join('\n');
  const isWhole = id !== null || Boolean(subscription && resourceGroup);
  return (
    place.toLowerCase() + (isWhole ? '' : JSON.stringify([facts.map((fact) => machine[fact]), machine.tags]))
  );
}

function merged(rows: Rows): { machine: ListedMachine; disagrees: boolean } {
  if (rows.length === 1) return { machine: rows[0], disagrees: false };
  const valuesOf = <Fact extends (typeof facts)[number]>(fact: Fact): ListedMachine[Fact][] =>
    unique(rows.map((row) => row[fact])).filter((value) => value !== null);
  const agreed = <Fact extends (typeof facts)[number]>(fact: Fact): ListedMachine[Fact] | null => {
    const [value = null, other] = valuesOf(fact);
    return other === undefined ? value : null;
  };
  const { tags, disputed } = agreedTags(rows.flatMap((row) => row.tags));
  const hasAllTags = disputed.length === 0 && rows.some(({ unknownTags }) => unknownTags !== 'rest');
  return {
    machine: {
      ...rows[0],
      location: agreed('location'),
      os: agreed('os'),
      patchMode: agreed('patchMode'),
      bypassesSafetyChecks: agreed('bypassesSafetyChecks'),
      tags,
      unknownTags: hasAllTags ? [] : 'rest',
    },
    disagrees: disputed.length > 0 || facts.some((fact) => valuesOf(fact).length > 1),
  };
}

/** Each machine once, at its first row. What its rows disagree on is unknown. */
export function eachOnce(rows: readonly ListedMachine[], note: (text: string) => void): ListedMachine[] {
  const all = Array.from(groupBy(rows, identityOf).values(), merged);
  const disputed = all.filter(({ disagrees }) => disagrees).map(({ machine }) => machine.name);
  if (all.length < rows.length)
    note(
      `A machine that is listed again counts once, which leaves out ${counted(rows.length - all.length, 'row')}.`,
    );
  if (disputed.length > 0)
    note(`The rows of ${someInWords(disputed, 5)} disagree. What they differ in is unknown.`);
  return all.map(({ machine }) => machine);
}
