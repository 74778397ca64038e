import { expect, it } from 'vitest';
import { mergeFromDisk } from '../../../../../shared/modules/tree/merge';

const base = 'a\r\nb\r\nc\r\nd';
const asFiles = (text) => new Map(text === null ? [] : [['f', text]]);

it.each([
  ['changed only on disk', base, 'new', 'new', false],
  ['deleted only on disk', base, null, null, false],
  ['changed in different lines', 'A\r\nb\r\nc\r\nd', 'a\r\nb\r\nc\r\nD', 'A\r\nb\r\nc\r\nD', false],
  ['changed alike', 'same', 'same', 'same', false],
  ['changed in the same line', 'mine\r\nb\r\nc\r\nd', 'theirs\r\nb\r\nc\r\nd', 'mine\r\nb\r\nc\r\nd', true],
  ['edited here and deleted on disk', 'mine', null, 'mine', true],
  ['deleted here and edited on disk', null, 'theirs', null, true],
])('a file %s', (_, edited, disk, expected, clashes) => {
  expect(mergeFromDisk(asFiles(edited), asFiles(base), asFiles(disk))).toEqual({
    files: asFiles(expected),
    conflicts: clashes ? ['f'] : [],
  });
});
