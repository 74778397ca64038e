import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { describe, expect, it } from 'vitest';
import { parseProject } from '../../../../shared/project/parse';
import { projectJsonSchema } from '../../../../shared/project/schema';
import { emptyProject, templates, withTemplate } from '../../../../shared/project/templates';
import { zoneNamed } from '../../../../shared/time/zone-names';
import { filesOf, findingsOf, startsOf } from '../../../support/core';
import { azure, monthWeekday, now, project, schedule, vmId, weekly } from '../../../support/projects';

const pretty = (value) => JSON.stringify(value, null, 2);
const load = (path) => JSON.parse(readFileSync(path, 'utf8'));
const bare = (schedules) => ({ formatVersion: 2, name: 'x', schedules });

it.each([
  ['', 'patchwindow.json: the file is empty.'],
  ['{\n  "formatVersion": 1\n  "name": "x"\n}', 'patchwindow.json:3:3: a comma is missing.'],
  ['{\n<<<<<<< HEAD\n', 'patchwindow.json:2:1: a Git merge conflict is not resolved.'],
  ['{\n  "name": "a",\n  "name": "b"\n}', 'patchwindow.json:3:3: the key "name" is there twice.'],
  ['[]', 'patchwindow.json:1:1: the file must be an object in { }.'],
  ['['.repeat(100_000), 'nested deeper than the limit of 400 levels'],
  [
    '{ "formatVersion": 3, "things": [] }',
    'patchwindow.json:1:20: formatVersion 3 is newer than this Patchwindow',
  ],
  [
    pretty(bare([schedule({ durationMinutes: '120' })])),
    'patchwindow.json:9:26: schedules[0].durationMinutes must be a number',
  ],
  [
    pretty(bare([schedule({ durationMinutes: undefined })])),
    'patchwindow.json:5:5: schedules[0].durationMinutes is missing.',
  ],
  [
    pretty(bare([schedule({ timeZone: undefined, timezone: 'UTC' })])),
    'timeZone is missing (is "timezone" a misspelling of it?)',
  ],
  [
    pretty(bare([schedule({ kind: 'cron' })])),
    'kind must be update-manager, automation or automation-update',
  ],
])('refuses a broken file with the place and the cause: %#', (text, message) => {
  expect(() => parseProject(text)).toThrow(message);
});

it('opens a file with a byte order mark, CRLF, comments and trailing commas', () => {
  const text = '\ufeff{\r\n// ours\r\n"formatVersion": 1, "name": "x", "schedules": [],\r\n}';
  expect(parseProject(text).file).toEqual(bare([]));
});

it('exports the same from loose spellings as from clean ones', () => {
  const clean = schedule({
    recurrence: weekly(1, 'Monday', 'Saturday'),
    reboot: 'Always',
    windows: { classifications: ['Critical', 'UpdateRollup'], exclude: ['5034439'] },
    machines: [{ id: vmId('db-1'), location: 'northeurope' }],
    scopes: [
      { name: 's', osTypes: ['Windows'], locations: ['eastus2'], tags: { tier: ['1'] }, tagOperator: 'Any' },
    ],
  });
  const loose = schedule({
    kind: 'Update Manager',
    timeZone: 'w. europe standard time',
    start: '2027-01-01 22:00:00',
    end: '',
    recurrence: { kind: 'Weekly', weekdays: ['sat', 'MONDAY', 'Saturday', ''] },
    reboot: 'AlwaysReboot',
    windows: { classifications: ['critical', 'Update Rollup'], exclude: ['KB5034439', 5034439] },
    machines: ['', { id: ` ${vmId('db-1').toLowerCase()}`, location: 'North Europe' }],
    scopes: [
      { name: 's', osTypes: ['windows'], locations: ['EAST US 2'], tags: { tier: [1] }, tagOperator: 'any' },
    ],
  });
  expect(filesOf(project([loose], { azure: { ...azure, location: 'West Europe' } }))).toEqual(
    filesOf(project([clean])),
  );
});

it('opens format version 1 whole', () => {
  const file = load('test/fixtures/format-1/patchwindow.json');
  expect(findingsOf(file).map(({ code }) => code)).toEqual(['service-retired']);
  expect(file.schedules.flatMap((entry) => startsOf(entry, 1))).toEqual([
    '2027-01-16T22:00:00+01:00',
    '2027-01-02T05:00:00-05:00',
    '2027-01-31T03:00:00+00:00',
  ]);
  const code = filesOf(file, 'terraform', 'embed').get('patching.tf');
  for (const part of [
    'azurerm_resource_group.main',
    '5034441',
    'uksouth',
    'module.server_1.id',
    '"erp"',
    '"workers"',
    '2046-01-01',
  ]) {
    expect(code).toContain(part);
  }
});

describe('the published JSON Schema', () => {
  const published = load('docs/patchwindow.schema.json');

  it('is current (npm run generate:schema)', () => {
    expect(published).toEqual(projectJsonSchema());
  });

  it('takes real projects and unknown keys, and refuses a wrong shape', () => {
    const validate = new Ajv({ allowUnionTypes: true }).compile(published);
    expect(validate(load('examples/contoso/patchwindow.json'))).toBe(true);
    expect(validate({ ...load('test/fixtures/format-1/patchwindow.json'), ours: 1 })).toBe(true);
    expect(validate(project([schedule({ recurrence: monthWeekday('second', 'Tuesday') })]))).toBe(false);
  });
});

describe('templates', () => {
  const add = (file, template) => withTemplate(file, template, zoneNamed('America/New_York'), now);

  it.each(templates)('$title is clean, also when added twice', (template) => {
    const codes = findingsOf(add(add(emptyProject('x'), template), template)).map(({ code }) => code);
    expect(codes).toEqual(template.group === 'Legacy' ? ['service-retired', 'service-retired'] : []);
  });

  it('the example is clean', () => {
    expect(findingsOf(load('examples/contoso/patchwindow.json'))).toEqual([]);
  });
});
