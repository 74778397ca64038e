import { expect, it } from 'vitest';
import { checkProject } from '../../../../shared/checks/check';
import { applyEdits } from '../../../../shared/project/edit';
import { formatPath } from '../../../../shared/support/json';
import { findingsOf, read } from '../../../support/core';
import { azure, now, project, schedule, vmId } from '../../../support/projects';

const scoped = (scope) => project([schedule({ scopes: [{ name: 'all', ...scope }] })]);
const fixed = (file) => applyEdits(file, findingsOf(file)[0].fixes[0].edits);
const found = (file) =>
  findingsOf(file).map(({ code, severity, origin }) => `${severity} ${code} ${formatPath(origin.path)}`);

it('stops at a misspelt region wherever it is, and corrects it', () => {
  const file = scoped({ locations: ['uksouth', 'westeurop'] });
  expect(found(file)).toEqual(['error region-unknown schedules[0].scopes[0].locations']);
  expect(fixed(file)).toEqual(scoped({ locations: ['uksouth', 'westeurope'] }));
  const machines = [{ id: vmId('a'), location: 'North Euorpe' }];
  expect(found(project([schedule({ machines })], { azure: { ...azure, location: 'eastuss' } }))).toEqual([
    'error region-unknown schedules[0].machines[0].location',
    'error region-unknown azure.location',
  ]);
});

it.each(['eastus3', 'taiwannorth', 'southeastus'])('only warns of %s, which may be new', (region) => {
  expect(found(scoped({ locations: [region, 'US Gov Virginia'] }))).toEqual([
    'warning region-unknown schedules[0].scopes[0].locations',
  ]);
});

it.each([
  [{ 'env ': ['prod'] }, { env: ['prod'] }],
  [{ env: ['prod '] }, { env: ['prod'] }],
  [{ env: ['dev', 'prod, test'] }, { env: ['dev', 'prod', 'test'] }],
])('offers to mend the tag filter %j', (typed, meant) => {
  expect(findingsOf(scoped({ tags: typed })).map(({ code }) => code)).toEqual(['tag-mistyped']);
  expect(fixed(scoped({ tags: typed }))).toEqual(scoped({ tags: meant }));
});

it('takes a comma for granted where a listed machine has that very tag', () => {
  const listed = [{ tags: [{ name: 'Team', value: 'Sales, EMEA' }] }];
  const findings = checkProject(read(scoped({ tags: { team: ['Sales, EMEA'] } })), now, { listed });
  expect(findings.filter(({ code }) => code === 'tag-mistyped')).toEqual([]);
});

it('offers to rename either of two schedules with one name', () => {
  const file = project([schedule(), schedule({ name: 'PROD' })]);
  const renamed = findingsOf(file)
    .filter(({ code }) => code === 'name-invalid')
    .map(({ fixes }) => applyEdits(file, fixes[0].edits).schedules.map(({ name }) => name));
  expect(renamed).toEqual([
    ['prod-2', 'PROD'],
    ['prod', 'PROD-2'],
  ]);
});
