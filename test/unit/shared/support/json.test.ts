import { expect, it } from 'vitest';
import { withValueAt } from '../../../../shared/support/json';

it.each([
  ['makes the lists and objects on the way', undefined, ['a', 0, 'b'], 1, '{"a":[{"b":1}]}'],
  ['keeps the order of keys', { a: 1, b: 2 }, ['a'], 3, '{"a":3,"b":2}'],
  ['keeps a null', { a: 1 }, ['a'], null, '{"a":null}'],
  ['leaves no hole in a list', [1], [5], 2, '[1,2]'],
  ['closes the gap of a removed item', { a: [1, 2, 3] }, ['a', 1], undefined, '{"a":[1,3]}'],
  ['makes nothing in order to remove from it', { a: [] }, ['a', 0, 'b'], undefined, '{"a":[]}'],
  ['takes __proto__ for a key like any other', {}, ['__proto__', 'a'], 1, '{"__proto__":{"a":1}}'],
])('withValueAt %s', (_, root, path, value, expected) => {
  expect(JSON.stringify(withValueAt(root, path, value))).toBe(expected);
});

it('withValueAt shares what is off the path, and leaves the original alone', () => {
  const root = { a: { b: 1 }, c: { d: 2 } };
  expect(withValueAt(root, ['a', 'b'], 3).c).toBe(root.c);
  expect(root.a.b).toBe(1);
});
