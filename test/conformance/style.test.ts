import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { attributes, block } from '../../shared/syntax/hcl/nodes';
import { printHcl } from '../../shared/syntax/hcl/print';
import { filesOf } from '../support/core';
import { largeProject, yearEnd } from '../support/large-project';
import { lacks } from '../support/needs';
import { everything, project } from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = 'exported Terraform under fmt, validate and TFLint';
const recommended = 'plugin "terraform" {\n  enabled = true\n  preset  = "recommended"\n}\n';
const withoutAzure = () => ({ ...everything({ withEvents: true }), azure: undefined });
const withChanges = () => {
  const file = everything({ arc: true, withEvents: true });
  const [prod, once, ...others] = file.schedules;
  const changed = [prod, others[0], others.at(-1)].map((each) => ({
    ...each,
    extraRuns: ['2027-05-03T22:00'],
  }));
  const elsewhere = { ...once, azure: { resourceGroup: 'rg-other', location: 'eastus2' } };
  const freezes = [...yearEnd.freezes, { name: '漢 "é"', from: '2027-01-01', to: '2027-01-31' }];
  return { ...file, ...yearEnd, freezes, schedules: [...changed, elsewhere] };
};

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it.each([
    ['terraform', 'with Arc machines, pauses and extra runs', withChanges()],
    ['terraform', 'with six subscriptions', largeProject()],
    ['terraform', 'with no azure block', withoutAzure()],
    ['azapi', 'with Arc machines, pauses and extra runs', withChanges()],
    ['azapi', 'with no azure block', withoutAzure()],
  ])('%s %s is formatted and passes TFLint', async (format, _, file) => {
    const { attempt } = await rigForTest();
    const folder = scratch(new Map([...filesOf(file, format), ['.tflint.hcl', recommended]]));
    expect(await attempt(folder, 'terraform', 'fmt', '-check', '-diff', '-recursive')).toMatchObject({
      status: 0,
      output: '',
    });
    expect(await attempt(folder, 'tflint', '--recursive', `--config=${folder}/.tflint.hcl`)).toMatchObject({
      status: 0,
      output: '',
    });
  });

  it.each([
    ['terraform', 'every feature', everything()],
    ['tofu', 'every feature', everything({ withEvents: true })],
    ['terraform', 'no azure block', withoutAzure()],
    ['terraform', 'no schedules', project([])],
  ])('%s validates a project with %s', async (tool, _, file) => {
    const { run } = await rigForTest();
    const folder = scratch(filesOf(file));
    await run(folder, tool, 'init', '-backend=false');
    expect(JSON.parse(await run(folder, tool, 'validate', '-json')).diagnostics).toEqual([]);
  });

  it('reads any text back as that text, in values and in keys', async () => {
    const unit = fc.constantFrom(
      '$',
      '%',
      '{',
      '}',
      '"',
      '\\',
      '\n',
      '\r',
      '\t',
      '\u0000',
      '\u2028',
      '~',
      '#',
      '/*',
      'n',
      'for',
      ' ',
      'é',
      '漢',
      '😀',
      '👩‍👩‍👧',
    );
    const texts = ['null', 'true', ...fc.sample(fc.string({ unit, maxLength: 8 }), 600)];
    const value = Object.fromEntries(texts.map((text) => [text, [text]]));
    const { run } = await rigForTest();
    const folder = scratch({ 'main.tf': printHcl([block('output', ['texts'], attributes({ value }))]) });
    await run(folder, 'terraform', 'fmt', '-check', '-diff');
    await run(folder, 'terraform', 'apply', '-auto-approve');
    expect(JSON.parse(await run(folder, 'terraform', 'output', '-json', 'texts'))).toEqual(value);
  });
});
