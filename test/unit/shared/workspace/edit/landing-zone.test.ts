import { expect, it } from 'vitest';
import { readFiles } from '../../../../support/folders';
import { line, rewritten } from '../../../../support/rewrite';

const files = readFiles('test/fixtures/reading/landing-zone');

it('edits a scope that one value deploys to two subscriptions', () => {
  const { diff, notes } = rewritten(files, 'scopes.1.locations+=northeurope', 'mc-prod-weu');
  expect(diff).toEqual(line('locations: [westeurope«→, northeurope»]'));
  expect(notes.join()).toContain('so it changes in each');
});

it('says that the scopes of a copy follow its key, and so refuses an extra run', () => {
  const { notes } = rewritten(files, { kind: 'duplicate', name: 'mc-prod-neu' }, 'mc-prod-weu');
  expect(notes).toEqual([expect.stringContaining('those of a copy differ')]);
  expect(() => rewritten(files, 'extraRuns+=2027-01-20T10:00', 'mc-prod-weu')).toThrow(
    'those of a copy differ',
  );
});
