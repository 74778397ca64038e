import { applyPatch } from 'diff';
import { expect, it } from 'vitest';
import { unifiedDiff } from '../../../../../shared/workspace/effect/unified-diff';

const diffOf = (before, after) => unifiedDiff({ path: 'a.tf', before, after });
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const changedLines = (diff) =>
  diff
    .split('\n')
    .slice(2)
    .filter((line) => /^[+-]/.test(line));

it.each([
  [null, 'a\n', '--- /dev/null\n+++ a.tf\n@@ -0,0 +1,1 @@\n+a'],
  ['a\n', null, '--- a.tf\n+++ /dev/null\n@@ -1,1 +0,0 @@\n-a'],
  ['\ufeff1 a\r\nb', '\ufeff1 a\r\nc', '--- a.tf\n+++ a.tf\n@@ -1,2 +1,2 @@\n 1 a\n-b\n+c'],
  ['a\nb\nc\nd\n\nf\ng\n', 'a\nb\nc\n\nf\ng\n', '--- a.tf\n+++ a.tf\n@@ -2,5 +2,4 @@\n b\n c\n-d\n \n f'],
])('shows the change from %j to %j', (before, after, expected) => {
  expect(diffOf(before, after)).toBe(expected);
});

it('shows only the changed lines of 2,500 schedules, also where the new lines were there before', () => {
  const block = (n, isChanged) =>
    `resource "x" "s${n}" {\n  zone = "UTC"\n${isChanged ? '  reboot = "Never"\n  mode = "User"\n' : '  reboot = "Always"\n'}}\n\n`;
  const before = times(2500, (n) => block(n, n % 2 === 0));
  const after = times(2500, (n) => block(n, n % 2 === 1));
  const diff = diffOf(before, after);
  expect(changedLines(diff)).toHaveLength(2500 * 3);
  expect(applyPatch(before, `${diff}\n`)).toBe(after);
});

it.each([
  ['in reverse', (n) => `${n}\n`, (n) => `${19_999 - n}\n`],
  ['all alike', (n) => `${n % 2}\n`, (n) => `${((n * n) % 7) % 2}\n`],
])('gives a diff that applies for 20,000 lines that are %s', (_, old, now) => {
  const [before, after] = [times(20_000, old), times(20_000, now)];
  expect(applyPatch(before, `${diffOf(before, after)}\n`)).toBe(after);
});
