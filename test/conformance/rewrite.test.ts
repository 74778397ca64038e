import { describe, expect, it } from 'vitest';
import { assignment, automation, dynamicScope, maintenance, update, vm } from '../support/dialect-samples';
import { lacks } from '../support/needs';
import { rewritten } from '../support/rewrite';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = 'edited code under terraform fmt and validate';

const edits = [
  [
    'prod',
    ['end=2029-01-01T00:00', 'timeZone=Europe/Berlin', 'tags.owner="a ${b}"', 'ignoreStartChanges=true'],
  ],
  ['prod', ['linux={"classifications":["Other"],"exclude":["kernel*"]}', 'windows=']],
  [
    'prod',
    [`machines+=${vm('web')}`, 'scopes.0.tags=', 'scopes+={"name":"db","tags":{"a":["1"],"b":["2"]}}'],
  ],
  ['prod', { kind: 'duplicate', name: '2nd' }],
  ['inner', [`machines+=${vm('db')}`, 'scopes+={"name":"web","tags":{"a":["3"]}}']],
  [
    'nightly',
    ['recurrence={"kind":"monthWeekday","interval":2,"week":-1,"weekday":"Friday"}', 'timeZone=Asia/Tokyo'],
  ],
  ['nightly', ['runbook={"name":"Patch","parameters":{"Ring":"prod"}}', 'ignoreStartChanges=true']],
  [
    'linux',
    ['recurrence={"kind":"monthDays","days":[1,15]}', 'windows={}', 'linux=', 'scopes.0.tags.ring=prod'],
  ],
];

describe.skipIf(lacks(suite, 'terraform'))(suite, () => {
  it('stays formatted and valid', async () => {
    const { attempt, run } = await rigForTest();
    const start = {
      'main.tf': [
        maintenance + assignment + dynamicScope,
        automation,
        update,
        'module "m" {\n  source = "./m"\n}\n',
      ].join('\n'),
      'm/main.tf': maintenance
        .replace('{\n', '{\n  for_each = toset(["a"])\n\n')
        .replace(/(name += )"prod"/, '$1"inner"'),
    };
    const folder = scratch(edits.reduce((files, [name, edit]) => rewritten(files, edit, name).after, start));
    expect(await attempt(folder, 'terraform', 'fmt', '-check', '-diff', '-recursive')).toMatchObject({
      status: 0,
      output: '',
    });
    await run(folder, 'terraform', 'init', '-backend=false');
    const { diagnostics } = JSON.parse((await attempt(folder, 'terraform', 'validate', '-json')).output);
    expect(diagnostics.filter(({ severity }) => severity === 'error')).toEqual([]);
  });
});
