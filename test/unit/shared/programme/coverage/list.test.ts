import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { machinesAsCsv } from '../../../../../shared/programme/coverage/list/csv';
import { readMachineList } from '../../../../../shared/programme/coverage/list/read';
import { arcId, subscription, vmId } from '../../../../support/projects';

const read = (list) =>
  readMachineList(typeof list === 'string' ? list : JSON.stringify(list, null, 2), 'list');
const facts = (machines) => machines.map((machine) => ({ ...machine, origin: null }));

const id = vmId('web-1');
const web = {
  name: 'web-1',
  id,
  type: 'vm',
  subscription,
  resourceGroup: 'rg-app',
  location: 'westeurope',
  os: 'Linux',
  tags: [{ name: 'ring', value: 'prod' }],
  unknownTags: [],
  patchMode: 'AutomaticByPlatform',
  bypassesSafetyChecks: true,
};
const top = { id, name: 'web-1', location: 'westeurope', tags: { ring: 'prod' } };
const patchSettings = {
  patchMode: 'AutomaticByPlatform',
  automaticByPlatformSettings: { bypassPlatformSafetyChecksOnUserSchedule: true },
};
const properties = {
  vmId: 'x',
  storageProfile: { osDisk: { osType: 'Linux' } },
  osProfile: { windowsConfiguration: null, linuxConfiguration: { patchSettings } },
};
const row = { ...top, osType: 'Linux', patchMode: 'AutomaticByPlatform', bypassSafetyChecks: 'true' };

describe('a machine list', () => {
  it.each([
    ['az vm list', [{ ...top, ...properties, powerState: 'VM running' }]],
    ['az vm show', { ...top, ...properties }],
    [
      'whole resources from Resource Graph',
      { total_records: 1, skip_token: null, data: [{ ...top, properties }] },
    ],
    ['the rows of our query', [row]],
    ['our query as CSV', Papa.unparse([{ ...row, tags: '{"ring":"prod"}' }])],
    [
      'whole resources as CSV',
      Papa.unparse([
        { ID: id, LOCATION: 'West Europe', TAGS: '{"ring":"prod"}', PROPERTIES: JSON.stringify(properties) },
      ]),
    ],
    [
      'a spreadsheet',
      `Virtual machine\r\n\r\nResource ID;Region;OS;Tags;Patch orchestration\r\n;;\r\n---;---\r\n${id.replace('resourceGroups', 'resourcegroups')};(Europe) West Europe;Ubuntu 22.04;ring=prod;Customer Managed Schedules\r\n`,
    ],
  ])('is read from %s', (_, list) => {
    expect(read(list)).toMatchObject([web]);
  });

  it("leaves unknown what the portal's list lacks", () => {
    const list =
      'SEP=,\nNAME,SUBSCRIPTION,RESOURCE GROUP,LOCATION,STATUS,OPERATING SYSTEM,SIZE,\n"a","Prod","RG","East US 2","Running","Windows","B2s"';
    expect(read(list)).toMatchObject([
      {
        id: null,
        subscription: null,
        location: 'eastus2',
        os: 'Windows',
        tags: [],
        unknownTags: 'rest',
        patchMode: null,
        bypassesSafetyChecks: null,
        origin: { line: 3 },
      },
    ]);
  });

  it('takes what a whole resource lacks as off, and what a part of one lacks as unknown', () => {
    expect(
      read([
        { id, vmId: 'x', osProfile: null },
        { id: vmId('b'), storageProfile: properties.storageProfile },
      ]),
    ).toMatchObject([
      { patchMode: '', bypassesSafetyChecks: false, unknownTags: [] },
      { patchMode: null, bypassesSafetyChecks: null, unknownTags: 'rest', os: 'Linux' },
    ]);
  });

  it('has each machine once, at its line, and no other resources', () => {
    const others = [`${id}/extensions/agent`, id.replace('virtualMachines', 'disks')].map((id) => ({ id }));
    const data = [{ id }, { id: id.toUpperCase() }, ...others, { id: arcId('edge'), osName: 'windows' }];
    expect(read({ facets: [{}], data })).toMatchObject([
      { name: 'web-1', origin: { line: 6 } },
      { name: 'edge', type: 'arc', os: 'Windows', origin: { line: 18 } },
    ]);
    expect(read('NAME,TYPE\na,Disk\nb,Machine - Azure Arc')).toMatchObject([{ name: 'b', type: 'arc' }]);
  });

  it('knows neither tags nor settings from a query that picks only the IDs', () => {
    expect(read([{ id, vmId: 'x' }])).toMatchObject([
      { unknownTags: 'rest', patchMode: null, bypassesSafetyChecks: null },
    ]);
  });

  it.each([
    ['Virtual machines', '', ['vm']],
    ['Azure Arc', '', ['arc']],
    ['Arc-enabled servers', '', ['arc']],
    ['Physical server', '', [null]],
    ['On-prem', 'Windows', [null]],
    ['SQL virtual machine', '', []],
    ['Virtual machine scale set', 'Linux', []],
    ['microsoft.compute/disks', 'Linux', []],
  ])('reads a row of type %j and system %j as %j', (type, os, types) => {
    const machines = read(`name,type,os\na,VM,Linux\nb,${type},${os}`);
    expect(machines.map((machine) => machine.type)).toEqual(['vm', ...types]);
  });

  it.each([
    'name,tags\nx,"a=1,2; b=3"',
    'name,tags\nx,"a: 1,2, b: 3"',
    'name,tags\nx,"""a"": ""1,2"", ""b"": 3"',
    'name,tag:a,b (tag),owner\nx,"1,2",3,me',
    'name,tags\nx,"a=1,2|b=3"',
    'name,tags\nx,"a=1,2 b=3"',
    'name,tags\nx,"a:1,2 b:3"',
    'name,tags\nx,"a=1,2&b=3"',
    'name,tags\nx,"a => 1,2, b => 3"',
    'name,tags\nx,"a=1,2\r\nb=3;"',
    'name,tags,b\nx,"a=1,2",3',
    'name,tags,tag:a,tag:b\nx,"a=1,2",,3',
    'name,a,b,size\nx,"1,2",3,B2s',
  ])('finds the tags in %j', (list) => {
    expect(read(list)[0].tags).toEqual([
      { name: 'a', value: '1,2' },
      { name: 'b', value: '3' },
    ]);
  });

  it.each([
    [{ data: [row], total_records: 140, skip_token: 'x' }, '1 of 140'],
    [{ value: [row], nextLink: 'x' }, 'one page'],
    ['[{"name": "a"},', 'not valid JSON'],
    [[['a']], 'must be an object'],
    [[], 'no machines'],
    ['Type,OS\nVM,Linux\nVM,Linux', 'heading "name" or "id"'],
    ['a,b\n1,2', 'heading "name" or "id"'],
    ['name,tags\na,prod', ':2: The tags "prod"'],
    ['name,tags\na,"{""ring"": ""pr"', ':2: The tags'],
    ['name,tags\na,a=1,b=2', ':2: This row has more cells'],
    ['name,os\n,Linux', ':2: This machine has neither'],
    ['id\n/subscriptions/1/resourceGroups/x', 'is not the resource ID'],
    [`name\n${'a\n'.repeat(100_001)}`, 'limit of 100,000'],
  ])('is refused with the cause (%#)', (list, cause) => {
    expect(() => read(list)).toThrow(cause);
  });

  it.each([
    ['Patch Group=Ring 1', 'Patch Group', 'Ring 1'],
    ['window: Sat 22:00', 'window', 'Sat 22:00'],
    ['window: 20:00, 22:00', 'window', '20:00, 22:00'],
    ['wiki: see https://example.com/a', 'wiki', 'see https://example.com/a'],
    ['team=R&D | web', 'team', 'R&D | web'],
  ])('takes %j for one tag', (cell, name, value) => {
    expect(read(`name;tags\nx;${cell}`)[0].tags).toEqual([{ name, value }]);
  });

  it('is kept as a CSV that reads back the same and holds no formula', () => {
    const text = fc.stringMatching(/^[a=+@'-][a-z,;"'= ]{0,5}[a-z]$/);
    const machine = fc.record(
      { name: text, resourceGroup: text, patchMode: text, ring: text },
      { requiredKeys: ['name', 'ring'] },
    );
    const property = fc.property(fc.array(machine, { minLength: 1 }), fc.boolean(), (rows, hasAllTags) => {
      const machines = read(
        hasAllTags ? rows.map(({ ring, ...rest }) => ({ ...rest, tags: { ring } })) : Papa.unparse(rows),
      );
      const csv = machinesAsCsv(machines);
      expect(facts(read(csv))).toEqual(facts(machines));
      expect(
        Papa.parse<string[]>(csv, { delimiter: ',' })
          .data.flat()
          .filter((cell) => /^[=+@-]/.test(cell)),
      ).toEqual([]);
    });
    fc.assert(property, { seed: 5, numRuns: 60 });
  });
});
