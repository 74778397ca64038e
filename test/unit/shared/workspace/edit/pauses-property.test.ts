import fc from 'fast-check';
import { expect, it } from 'vitest';
import { configuration, fixed, runsInAzure, withSettings } from '../../../../support/paused-code';
import { now } from '../../../../support/projects';
import { rewritten } from '../../../../support/rewrite';

const dayMs = 86_400_000;
const dateOf = (day) => new Date(now + day * dayMs).toISOString().slice(0, 10);

// Day 0 is Friday 1 January 2027, and the start is 28 days before Saturday the 2nd.
const rules = [
  { text: '1Week Saturday', runsOn: (day) => day % 7 === 1 },
  { text: '2Weeks Saturday', runsOn: (day) => day % 14 === 1 },
  { text: '4Days', runsOn: (day) => day % 4 === 1 },
];
const action = fc.record({
  kind: fc.constantFrom('skip', 'restore', 'freeze', 'thaw', 'wait'),
  ahead: fc.nat(15),
  length: fc.nat(15),
});

it('leaves out the skipped and frozen runs and no others, if the fixes are applied each day', () => {
  const property = fc.property(
    fc.constantFrom(...rules),
    fc.array(action, { minLength: 25, maxLength: 25 }),
    (rule, actions) => {
      let files = {
        'main.tf': configuration({ recur_every: `"${rule.text}"`, start_date_time: '"2026-12-05 22:00"' }),
      };
      let freezes = [];
      const skips = new Set<number>();
      for (const [day, { kind, ahead, length }] of actions.entries()) {
        const at = now + day * dayMs + dayMs / 2;
        const run = Array.from({ length: 14 }, (_, more) => day + ahead + more).find(rule.runsOn);
        const [skipped] = skips;
        if (kind === 'skip' && skips.add(run))
          files = rewritten(files, `skipRuns+=${dateOf(run)}`, 'prod', { at }).after;
        if (kind === 'restore' && skips.delete(skipped))
          files = rewritten(files, `skipRuns-=${dateOf(skipped)}`, 'prod', { at }).after;
        if (kind === 'freeze')
          freezes = [...freezes, { from: dateOf(day + ahead), to: dateOf(day + ahead + length) }];
        if (kind === 'thaw') freezes = freezes.slice(1);
        files = fixed(withSettings(files, { freezes }), { at }).after;

        // A window lasts until 01:00 of the next day.
        const isFrozen = freezes.some(({ from, to }) => from <= dateOf(day + 1) && dateOf(day) <= to);
        const runsToday = runsInAzure(files, { at, count: 1 }) === dateOf(day).slice(5);
        expect([dateOf(day), runsToday]).toEqual([
          dateOf(day),
          rule.runsOn(day) && !skips.has(day) && !isFrozen,
        ]);
        expect(files['main.tf']).not.toContain('expiration');
      }
    },
  );
  fc.assert(property, { numRuns: 12 });
});
