import type { CheckRule } from '../rule';

export const notPatching: CheckRule = {
  code: 'not-patching',
  severity: 'info',
  summary: 'A maintenance configuration is for something other than guest patching, so it is not listed.',
  checkCodeSchedules: ({ leftOut }) =>
    leftOut.map(({ message, place }) => ({ message, origin: { kind: 'code', ...place } })),
};
