import { describe, expect, it } from 'vitest';
import { readType } from '../../../../shared/evaluate/terraform/type';
import { expressionOf } from './support';

const [any, string, number] = ['any', 'string', 'number'].map((kind) => ({ kind }));

describe('readType', () => {
  it.each([
    [undefined, any],
    ['"string"', string],
    ['"list"', { kind: 'list', element: string }],
    ['map', { kind: 'map', element: any }],
    ['set(tuple([string, number]))', { kind: 'set', element: { kind: 'tuple', items: [string, number] } }],
  ])('reads %s', (code, type) => {
    expect(readType(code && expressionOf(code))).toEqual(type);
  });

  it('keeps the order of attributes, and the expression of a default', () => {
    const type = readType(expressionOf('object({ z = string, b = optional(any), a = optional(number, 5) })'));
    expect([...type.attributes]).toMatchObject([
      ['z', { type: string, isOptional: false, default: undefined }],
      ['b', { type: any, isOptional: true, default: undefined }],
      ['a', { type: number, isOptional: true, default: { kind: 'number', value: 5 } }],
    ]);
  });

  it.each([
    'text',
    '"number"',
    'list()',
    'list(list)',
    'map(string, string)',
    'tuple(string)',
    'optional(string)',
    'object({ a = optional() })',
    'object({ a = optional(number, 1, 2) })',
  ])('finds %s malformed', (code) => {
    expect(readType(expressionOf(code))).toBeUndefined();
  });
});
