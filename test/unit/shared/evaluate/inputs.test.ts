import { describe, expect, it } from 'vitest';
import { checkInput } from '../../../../shared/evaluate/inputs';
import { inputScope } from './support';

const rule = (condition, message = '"No."') =>
  `validation {\ncondition = ${condition}\nerror_message = ${message}\n}\n`;
const check = (body, given, rest = '') =>
  checkInput('x', inputScope(`variable "x" {\n${body}\n}\n${rest}`, given === undefined ? {} : { x: given }));

describe('checkInput', () => {
  it('gives the evaluated message of each validation that refuses', () => {
    const body = rule('var.x > 5', '"${var.x} is small."') + rule('var.x > 0') + rule('var.x > 9', '"Tiny."');
    expect(check(body, '3')).toEqual({ outcome: 'refused', messages: ['3 is small.', 'Tiny.'] });
    expect(check(body, '10')).toEqual({ outcome: 'accepted', messages: [] });
  });

  it.each([
    ['type = string', undefined, 'x needs a value.'],
    ['nullable = false', 'null', 'x must not be null.'],
    ['type = number', '"many"', 'x must be a number, not a string.'],
    [
      'type = map(object({ days = list(bool) }))',
      '{ web = { days = [true, 2] } }',
      'x.web.days[1] must be true or false, not a number.',
    ],
    ['type = list(object({ a = string, b = string }))', '[{}]', 'x[0] needs "a" and "b".'],
    ['type = tuple([string])', '[]', 'x must have 1 item, not 0.'],
    ['type = list(any)', '[1, {}]', 'x must hold items that are all of one type.'],
    ['type = number\ndefault = []', '1', 'The default of x must be a number, not a tuple.'],
  ])('with %j refuses %s and says why', (body, given, message) => {
    expect(check(body, given)).toEqual({ outcome: 'refused', messages: [message] });
  });
});
