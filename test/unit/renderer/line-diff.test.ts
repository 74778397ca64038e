import { Chunk } from '@codemirror/merge';
import { Text } from '@codemirror/state';
import { expect, it } from 'vitest';
import { changesByLine } from '../../../renderer/components/line-diff';

const block = (name, length) =>
  `module "${name}" {\n  source   = "./modules/schedule"\n  duration = "${length}"\n  reboot   = "IfRequired"\n}\n\n`;

/** The lines that the view shows as deleted. */
function deletedLines(before, after) {
  const [old, now] = [before, after].map((text) => Text.of(text.split('\n')));
  return Chunk.build(old, now, { override: changesByLine }).flatMap(({ fromA, toA }) =>
    before.slice(fromA, toA).split('\n').filter(Boolean),
  );
}

it('shows only the changed lines of a long file as deleted', () => {
  const names = Array.from({ length: 200 }, (_, index) => `schedule_${index}`);
  const before = names.map((name) => block(name, '03:55')).join('');
  const after = names
    .map(
      (name, index) =>
        (index === 100 ? block('new', '01:30') : '') + block(name, index % 199 ? '03:55' : '02:00'),
    )
    .join('');
  expect(deletedLines(before, after)).toEqual(['  duration = "03:55"', '  duration = "03:55"']);
});

it.each([
  ['a\nb', 'a\nc'],
  ['a\nb\n', ''],
  ['', 'a\n'],
  ['a\nb\nc', 'x\na\nc\n'],
])('gives changes that turn %j into %j', (before, after) => {
  const patched = changesByLine(before, after).reduceRight(
    (text, { fromA, toA, fromB, toB }) => text.slice(0, fromA) + after.slice(fromB, toB) + text.slice(toA),
    before,
  );
  expect(patched).toBe(after);
});
