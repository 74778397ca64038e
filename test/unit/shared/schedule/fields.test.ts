import { describe, expect, it } from 'vitest';
import { copyOfSchedule } from '../../../../shared/project/copy';
import { readProject } from '../../../../shared/project/read/project';
import { fieldChanges, whyUnknown } from '../../../../shared/schedule/fields/compare';
import { fieldNames } from '../../../../shared/schedule/fields/table';

const [subA, subB] = ['a', 'b'].map((digit) => `${digit.repeat(8)}-0000-0000-0000-000000000000`);
const vm = (name) =>
  `/subscriptions/${subA}/resourceGroups/rg/providers/Microsoft.Compute/virtualMachines/${name}`;
const scope = { name: 'web', resourceGroups: ['rg-a', 'rg-b'], tags: { ring: ['dev'] } };
const server = { key: 'db', expression: 'module.db.id' };
const base = {
  name: 'prod',
  timeZone: 'Europe/Berlin',
  start: '2027-01-16T22:00',
  durationMinutes: 120,
  recurrence: { kind: 'monthWeekday', week: 2, weekday: 'Tuesday', offsetDays: 11 },
  windows: {},
  linux: {},
  machines: [vm('web-1'), server],
  scopes: [scope],
};
const read = (entry, project = {}) =>
  readProject({ formatVersion: 2, name: 'p', schedules: [{ ...base, ...entry }], ...project }).schedules[0];
const said = (before, after) => fieldChanges(before, after).flatMap(({ sentences }) => sentences);

const changes = {
  name: [{ name: 'live' }, 'Name changes from prod to live'],
  ring: [{ ring: 'Prod' }, 'Ring changes from none to Prod'],
  description: [{ description: 'Web' }, 'Description changes from none to Web'],
  timeZone: [{ timeZone: 'Europe/London' }, 'Time zone changes from Europe/Berlin to Europe/London'],
  start: [{ start: '2027-02-01T22:00' }, 'Start date changes from Sat 16 Jan 2027 to Mon 1 Feb 2027'],
  localTime: [{ start: '2027-01-16T19:40' }, 'Start time changes from 22:00 to 19:40'],
  end: [{ end: '2028-01-01T00:00' }, 'End date changes from none to Sat 1 Jan 2028 00:00'],
  durationMinutes: [{ durationMinutes: 235 }, 'Maintenance window changes from 2 h to 3 h 55 min'],
  recurrence: [
    { recurrence: { kind: 'daily' } },
    'Recurrence changes from every month, 11 days after Patch Tuesday to every day',
  ],
  reboot: [{ reboot: 'Always' }, 'Reboot setting changes from IfRequired to Always'],
  patchMode: [{ patchMode: 'Platform' }, 'Patch mode changes from User to Platform (not valid)'],
  'windows.classifications': [
    { windows: { classifications: ['Security'] } },
    'No longer installs Windows updates classified as Critical',
  ],
  'windows.include': [{ windows: { include: [1] } }, 'Includes KB1'],
  'windows.exclude': [{ windows: { exclude: ['KB5034439'] } }, 'Excludes KB5034439'],
  'linux.classifications': [
    { linux: { classifications: ['Critical', 'Security', 'Other'] } },
    'Installs Linux updates classified as Other',
  ],
  'linux.include': [{ linux: { include: ['curl'] } }, 'Includes curl'],
  'linux.exclude': [{ linux: { exclude: ['kernel*'] } }, 'Excludes kernel*'],
  machines: [{ machines: [server] }, 'No longer assigns web-1 (rg)'],
  'machines.location': [
    { machines: [{ id: vm('web-1'), location: 'uksouth' }, server] },
    'Now has the region uksouth for web-1 (rg)',
  ],
  'machines.type': [
    { machines: [vm('web-1'), { ...server, type: 'arc' }] },
    'Now has the type arc for module.db.id',
  ],
  'machines.key': [
    { machines: [vm('web-1'), { ...server, key: 'sql' }] },
    'Now has the key sql for module.db.id',
  ],
  scopes: [
    { scopes: [{ ...scope, tags: { ring: ['prod'] } }] },
    'Adds the dynamic scope web (resource group rg-a or rg-b; tag ring = prod)',
  ],
  'scopes.subscriptions': [
    { scopes: [{ ...scope, subscriptions: [subB] }] },
    `Now has subscription ${subB} in the scope web`,
  ],
  'scopes.name': [{ scopes: [{ ...scope, name: 'www' }] }, 'Now has a scope named www'],
  'scopes.assignmentName': [
    { scopes: [{ ...scope, assignmentName: 'old' }] },
    'Now has an assignment named old',
  ],
  tags: [{ tags: { owner: 'ops' } }, 'Adds the tag owner = ops'],
  events: [
    { events: [{ name: 'drain', when: 'pre' }] },
    'Adds the event drain (before each run, to a webhook)',
  ],
  skipRuns: [{ skipRuns: ['2027-03-20'] }, 'Skips 2027-03-20'],
  extraRuns: [{ extraRuns: ['2027-03-27T22:00'] }, 'Also runs on Sat 27 Mar 2027 22:00'],
  movedRuns: [{ movedRuns: { '2027-03-20': '2027-03-27T22:00' } }, 'Moves 2027-03-20 to 2027-03-27 22:00'],
  assignedElsewhere: [{ assignedElsewhere: true }, 'Machines assigned elsewhere changes from none to yes'],
  applyHours: [{ applyHours: 24 }, 'Time to apply a pause changes from none to 24 h'],
  azure: [{ azure: { resourceGroup: 'rg-2' } }, 'Is deployed to resource group rg-2'],
  adopt: [{ adopt: { by: 'import' } }, 'Adopts schedule = by import'],
};

describe('the changes between two schedules', () => {
  it.each(Object.entries(changes))('has %s, and that alone', (field, [entry, sentence]) => {
    const found = fieldChanges(read({}), read(entry));
    expect(found.map((change) => change.field)).toEqual([field]);
    expect(found[0].sentences[0]).toBe(sentence);
  });

  it('has the fields that take more than one key to change', () => {
    const others = ['kind', 'disabled', 'systems', 'runbook', 'freezes'];
    expect(fieldNames.filter((name) => !(name in changes)).sort()).toEqual(others.toSorted());
    const job = (Ring) => read({ kind: 'automation', runbook: { name: 'Patch', parameters: { Ring } } });
    const freezes = [{ name: 'Year end', from: '2027-12-18', to: '2028-01-04' }];
    expect(said(read({}), job('dev'))).toContain('Service changes from Update Manager to Automation');
    expect(said(read({}), { ...read({}), isDisabled: true })).toEqual([
      'Status changes from enabled to disabled',
    ]);
    expect(said(read({}), read({ linux: undefined }))).toContain('No longer patches Linux');
    expect(said(job('dev'), job('prod'))).toEqual([
      'Runs with parameter ring = prod',
      'No longer runs with parameter ring = dev',
    ]);
    expect(said(read({}), read({}, { freezes }))).toEqual([
      'Pauses for Year end (Sat 18 Dec 2027 to Tue 4 Jan 2028)',
    ]);
  });

  it('ignores spelling, order, and whether the project or the schedule gives a value', () => {
    const azure = { resourceGroup: 'rg-1' };
    const respelled = {
      timeZone: 'W. Europe Standard Time',
      recurrence: { kind: 'monthWeekday', week: 3, weekday: 'Tuesday', offsetDays: 4 },
      reboot: 'ifrequired',
      windows: { classifications: ['security', 'Critical'] },
      machines: [server, vm('WEB-1')],
      scopes: [{ ...scope, resourceGroups: ['RG-B', 'rg-a'], tagOperator: 'Any' }],
    };
    const own = read({ azure, tags: { a: 1 } });
    expect(said(own, read(respelled, { azure: { ...azure, tags: { a: '1' } } }))).toEqual([]);
  });

  it("sees a tag value's case, and a second scope with the same filter in another subscription", () => {
    const fields = (scopes) => fieldChanges(read({}), read({ scopes })).map(({ field }) => field);
    expect(fields([{ ...scope, tags: { ring: ['Dev'] } }])).toEqual(['scopes']);
    expect(fields([scope, { ...scope, name: 'b', subscriptions: [subB] }])).toContain('scopes.subscriptions');
  });

  it('says which changes reach Azure', () => {
    const found = fieldChanges(read({}), read({ ring: 'prod', description: 'Web', reboot: 'Never' }));
    expect(found.filter(({ reachesAzure }) => reachesAzure).map(({ field }) => field)).toEqual(['reboot']);
  });

  it('keeps an unknown apart from a value', () => {
    const hidden = { ...read({}), reboot: { state: 'unknown', reason: 'It is a variable.', origin: null } };
    expect(fieldChanges(read({}), hidden)).toMatchObject([{ after: 'an unknown value', isCertain: false }]);
    expect(whyUnknown('reboot', hidden)).toEqual(['It is a variable.']);
  });
});

it('copies a schedule without its claims on existing resources', () => {
  const adopt = { by: 'import' };
  const original = {
    ...base,
    note: 'An unknown key stays.',
    adopt,
    machines: [vm('web-1'), { ...server, adopt }],
    scopes: [{ ...scope, assignmentName: 'old', adopt }],
    runbook: { name: 'Patch', adopt },
  };
  expect(copyOfSchedule(original, 'copy')).toEqual({
    ...base,
    name: 'copy',
    note: original.note,
    runbook: { name: 'Patch' },
  });
});
