import { groupBy } from '../../../support/collections';
import { rememberingEach, rememberingLastOfEach } from '../../../support/remember';
import type { CodeSchedule } from '../../code-schedule';
import type { CodeSchedules } from '../../code-schedules';
import { contentOf } from '../content';

const identityOf = rememberingEach(
  ({ root, resource, attached, entry, azure, schedule }: CodeSchedule): string =>
    contentOf([
      [root.path, entry, azure, schedule.unmovedStart],
      [resource, ...attached.map((each) => each.resource)].map(({ address, body, doubt, provider }) => [
        address,
        body,
        doubt,
        provider,
      ]),
    ]),
);

const merged = rememberingLastOfEach(
  (first: CodeSchedule, isInAll: boolean, _count: number, ...others: CodeSchedule[]): CodeSchedule => ({
    ...first,
    environment: isInAll ? undefined : first.environment,
    alike: [first, ...others],
  }),
);

/** A schedule that reads the same in several environments is listed once, so that it does not overlap itself. */
export function listedOnce(inCode: CodeSchedules): CodeSchedules {
  const byPath = groupBy(inCode.roots, ({ path }) => path);
  if (byPath.size === inCode.roots.length) return inCode;
  const countOf = ({ root }: CodeSchedule): number => byPath.get(root.path)?.length ?? 1;
  const groups = groupBy(inCode.schedules, (code) => (countOf(code) > 1 ? identityOf(code) : code));
  const schedules = Array.from(groups.values(), ([first, ...others]) =>
    others.length === 0
      ? first
      : merged(first, others.length + 1 === countOf(first), others.length, ...others),
  );
  return { ...inCode, schedules };
}
