import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { exportProject } from '../../../../shared/export/export';
import { applyEdits } from '../../../../shared/project/edit';
import { targetOf } from '../../../../shared/project/export-formats';
import { parseProject } from '../../../../shared/project/parse';
import { writeProject } from '../../../../shared/project/write';
import { findingsOf, read } from '../../../support/core';
import { covering } from '../../../support/coverage';
import { machineRow } from '../../../support/machines';
import { now, project, schedule } from '../../../support/projects';

const text = readFileSync('test/fixtures/changes/misspelt-scope/patchwindow.json', 'utf8');
const { file } = parseProject(text);
const tags = { ring: ['prod'] };

it('stops the export at a misspelt filter, and renames it in one fix', () => {
  const { files, findings } = exportProject(read(file), targetOf(file), now);
  expect(files).toBeNull();
  expect(findings[0]).toMatchObject({
    code: 'scope-invalid',
    severity: 'error',
    origin: { path: ['schedules', 0, 'scopes', 0, 'tag'] },
  });
  expect(applyEdits(file, findings[0].fixes[0].edits).schedules[0].scopes).toEqual([
    { name: 't', osTypes: ['Windows'], tags },
  ]);
});

it('keeps the key in a save', () => {
  const saved = JSON.parse(writeProject({ ...file, name: 'other' }, text));
  expect(saved.schedules[0].scopes[0].tag).toEqual(tags);
});

it('counts no machine as covered by such a scope', () => {
  const statesWith = (scope) =>
    covering({
      schedules: [schedule({ linux: {}, scopes: [{ osTypes: ['Linux', 'Windows'], ...scope }] })],
      rows: [machineRow('a')],
    }).states;
  expect([statesWith({ tags }), statesWith({ tag: tags })]).toEqual([{ a: 'covered' }, { a: 'uncovered' }]);
});

it.each([
  [{ resourceGroup: 'rg-app' }, [{ resourceGroups: ['rg-app'] }]],
  [{ Regions: ['westeurope'] }, [{ locations: ['westeurope'] }]],
  [{ owner: 'ops' }, [{}]],
  [{ adopt: { by: 'import', nme: 'old', form: 'x' } }, [{ adopt: { by: 'import', form: 'x' } }]],
  [{ adopt: { by: 'import', resourceGroups: 'rg' } }, [{ adopt: { by: 'import', resourceGroup: 'rg' } }]],
  // Renaming these would lose a filter, or leave a file that cannot be opened.
  [{ tags, tag: { app: ['web'] } }, []],
  [{ tag: 'prod' }, []],
])('gives an error on %j, and only fixes that lose no filter', (keys, results) => {
  const osTypes = ['Windows'];
  const faulty = project([schedule({ scopes: [{ osTypes, ...keys }] })]);
  const findings = findingsOf(faulty);
  expect(findings).toMatchObject([{ code: 'scope-invalid', severity: 'error' }]);
  expect(
    findings[0].fixes.map(({ edits }) => applyEdits(read(faulty).file, edits).schedules[0].scopes[0]),
  ).toEqual(results.map((result) => ({ osTypes, ...result })));
});
