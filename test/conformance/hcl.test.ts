import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { unique } from '../../shared/support/collections';
import { compareWithHashiCorp, terraformFormat, wordsOf } from '../support/hcl-agreement';
import { checkEdit, editRequest } from '../support/hcl-edits';
import { mutatedFile, validFile } from '../support/hcl-generate';
import { lacks } from '../support/needs';

const suite = 'HCL beside hcl2json and terraform fmt';

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('is accepted, read and laid out alike', async () => {
    const texts = [...fc.sample(validFile, 200), ...fc.sample(mutatedFile, 400)];
    const results = await compareWithHashiCorp(texts);
    const disagreements = results.filter(({ agrees }) => !agrees);
    expect(disagreements.map((each) => ({ ...each, text: texts[each.index] }))).toEqual([]);
    expect(unique(results.map(({ check }) => check))).toEqual(
      expect.arrayContaining([
        'refused as by terraform fmt',
        'structure and literal values',
        'decoded string',
        'expression tree',
        'scrambled layout',
      ]),
    );
  });

  it('stays formatted through an edit', () => {
    const requests = fc.sample(editRequest, 500);
    // Terraform turns `a[true]` into `a[]`, so only what it leaves alone the next time counts as formatted.
    const once = terraformFormat(fc.sample(validFile, requests.length));
    const before = terraformFormat(once).filter((text, index) => text === once[index]);
    const edited = before
      .map((text, index) => checkEdit(text, requests[index]))
      .filter((text, index) => text !== before[index]);
    // New code may hold a "${x}", which Terraform would unwrap.
    const pairs = terraformFormat(edited)
      .map((theirs, index) => ({ theirs, ours: edited[index] }))
      .filter(({ theirs, ours }) => isDeepStrictEqual(wordsOf(theirs), wordsOf(ours)));
    expect(pairs.filter(({ theirs, ours }) => theirs !== ours)).toEqual([]);
    expect(pairs.length).toBeGreaterThan(250);
  });
});
