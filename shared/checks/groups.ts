import type { Edit, Finding, Fix } from '../diagnostics/finding';
import { groupBy, unique } from '../support/collections';
import { isList } from '../support/json';
import { rules } from './all-rules';

/** Fewer are as quickly read one by one. */
const leastInGroup = 3;

export interface FindingGroup<Each> {
  /** A sentence that is true of them all. */
  readonly title: string;
  readonly findings: readonly [Each, ...Each[]];
}

type Groupable = Pick<Finding, 'code' | 'severity' | 'cause'>;

const summaries = new Map(rules.map(({ code, summary }) => [code, summary]));

/** The findings that share a code, a severity and a cause. */
export const alike = <Each extends Groupable>(findings: readonly Each[]): [Each, ...Each[]][] => [
  ...groupBy(findings, ({ code, severity, cause }) => [code, severity, cause].join()).values(),
];

/** Like findings become one group, in the place of the first. */
export function grouped<Each extends Groupable>(findings: readonly Each[]): (Each | FindingGroup<Each>)[] {
  return alike(findings).flatMap<Each | FindingGroup<Each>>((same) => {
    const title = same[0].cause ?? summaries.get(same[0].code);
    return title !== undefined && same.length >= leastInGroup ? { title, findings: same } : same;
  });
}

/** Two fixes that each add to one list both get their items in. */
export function mergedEdits(fixes: readonly Fix[]): Edit[] {
  const edits = fixes.flatMap((fix) => fix.edits);
  return Array.from(groupBy(edits, ({ origin }) => JSON.stringify(origin)).values(), (same) =>
    same.length > 1 && isList(same[0].value)
      ? { ...same[0], value: unique(same.flatMap(({ value }) => (isList(value) ? value : []))) }
      : same[0],
  );
}

/** Removing an item would shift the positions that the other fixes go by. */
function isPlainValue({ origin, value }: Edit): boolean {
  const path = origin.kind === 'project' ? origin.path : origin.of?.field;
  return !!path?.length && (value !== undefined || typeof path.at(-1) !== 'number');
}

/** The first fix of each of these like findings as one, if they are fixes of one kind. */
export function fixForAll(findings: readonly Pick<Finding, 'code' | 'fixes'>[]): Fix | null {
  const fixes = findings.flatMap((finding) => finding.fixes[0] ?? []);
  const [label, otherLabel] = unique(fixes.map((fix) => fix.label));
  if (label === undefined || fixes.some(({ action, edits }) => action ?? !edits.every(isPlainValue)))
    return null;
  const edits = mergedEdits(fixes);
  const count = `${fixes.length === findings.length ? 'all ' : ''}${fixes.length}`;
  if (findings[0]?.code === 'patch-gap') return { label: `Add catch-up runs for ${count}`, edits };
  return otherLabel === undefined ? { label: `${label} (${count})`, edits } : null;
}
