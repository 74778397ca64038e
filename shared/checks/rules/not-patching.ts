import type { Rule } from '../rule';

export const notPatching: Rule = {
  code: 'not-patching',
  severity: 'info',
  summary: 'A maintenance configuration is for something other than guest patching, so it is not listed.',
  checkEstate: ({ leftOut }) =>
    leftOut.map(({ message, place }) => ({ message, origin: { kind: 'code', ...place } })),
};
