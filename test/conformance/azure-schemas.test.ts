import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { automationNameOf, windowsNameOf, zoneChoices, zoneNamed } from '../../shared/time/zone-names';
import { plain } from '../support/arm';
import { standInsIn, withAzapiStandIn } from '../support/azapi-stand-in';
import { azureValidator } from '../support/azure-schemas';
import { codeIn } from '../support/code';
import { filesOf } from '../support/core';
import { expectedEvents, webhookUrl } from '../support/events';
import { lacks, tools } from '../support/needs';
import { arcId, awkwardText, everything, otherSubscription, subscription } from '../support/projects';
import { rigForTest } from '../support/rig';
import { scratch } from '../support/scratch';

const suite = "exports against Microsoft's schemas and type data";
const guid = '00000000-0000-0000-0000-000000000009';

const unnested = (template) =>
  template.resources.flatMap((resource) =>
    resource.properties.template ? unnested(resource.properties.template) : [resource],
  );
const typesOf = (resources) => new Set(resources.map(({ type }) => type.split('/').at(-1)));
const allTypes = new Set([
  'maintenanceConfigurations',
  'configurationAssignments',
  'schedules',
  'jobSchedules',
  'softwareUpdateConfigurations',
]);

describe.skipIf(lacks(suite, 'azureData'))(suite, () => {
  it('can fail', () => {
    const problems = azureValidator()({
      type: 'Microsoft.Maintenance/maintenanceConfigurations',
      apiVersion: '2023-04-01',
      name: 'x',
      properties: {
        installPatches: { rebootSetting: 'AlwaysReboot' },
        maintenanceWindow: { recurEvry: 'Day' },
      },
    });
    expect(problems).toEqual([
      expect.stringContaining('rebootSetting'),
      expect.stringContaining('recurEvry is unknown'),
    ]);
  });

  it('ARM agrees with them', () => {
    const files = filesOf(everything({ arc: true }), 'arm');
    // Automation's rule is in a variable, so those resources are checked as a deployment sends them.
    const isAutomation = ({ type }) => type.startsWith('Microsoft.Automation/');
    const [{ resources: read }] = codeIn(files, { now: '2027-01-01T00:00:00Z' }).roots;
    const withoutNulls = (body) => JSON.parse(JSON.stringify(plain(body), (_, value) => value ?? undefined));
    const resources = [
      ...unnested(JSON.parse(files.get('azuredeploy.json'))).filter((each) => !isAutomation(each)),
      ...read.filter(isAutomation).map(({ body }) => withoutNulls(body)),
    ];
    expect(typesOf(resources)).toEqual(allTypes);
    // Both describe a child's own name, without its account's, and a link's is a GUID once evaluated.
    const named = resources.map((each) => ({
      ...each,
      name: each.type.endsWith('jobSchedules') ? guid : each.name.split('/').at(-1),
    }));
    expect(named.flatMap(azureValidator())).toEqual([]);
  });

  it('every zone maps to names that the newest azurerm accepts', () => {
    const accepted = (service) =>
      readFileSync(join(tools.azureData, `time-zones/azurerm-${service}-zones.txt`), 'utf8').split('\n');
    const zones = zoneChoices.map(({ name }) => zoneNamed(name));
    expect(accepted('maintenance')).toEqual(expect.arrayContaining(zones.map(windowsNameOf)));
    expect(accepted('automation')).toEqual(expect.arrayContaining(zones.map(automationNameOf)));
  });
});

describe.skipIf(lacks(`azapi ${suite}`, 'azureData', 'terraform'))(`azapi ${suite}`, () => {
  it('bodies agree with them, and hold the right values', async () => {
    const files = [...filesOf(everything({ arc: true, withEvents: true }), 'azapi')];
    const folder = scratch(new Map(files.map(([path, text]) => [path, withAzapiStandIn(text)])));
    const { run } = await rigForTest();
    await run(folder, 'terraform', 'init');
    const output = await run(
      folder,
      'terraform',
      'apply',
      '-auto-approve',
      `-var=webhook_prod__start_vms=${webhookUrl}`,
    );
    // To Azure, a null is a property that is not set.
    const all = standInsIn(folder).map(({ type, body, ...rest }) => ({
      ...rest,
      ...JSON.parse(JSON.stringify(body, (_, value) => value ?? undefined)),
      type: type.split('@')[0],
      apiVersion: type.split('@')[1],
    }));

    const isEventGrid = ({ type }) => type.startsWith('Microsoft.EventGrid/');
    const resources = all.filter((resource) => !isEventGrid(resource));
    expect(
      Object.fromEntries(all.filter(isEventGrid).map(({ name, properties }) => [name, properties])),
    ).toEqual(expectedEvents());
    expect(output).not.toContain(new URL(webhookUrl).host);
    expect(typesOf(resources)).toEqual(allTypes);
    expect(resources.flatMap(azureValidator())).toEqual([]);
    const named = (name) => resources.filter((resource) => resource.name === name);
    expect(named('prod').map((resource) => resource.parent_id)).toContain(arcId('edge-1'));
    expect(named('prod').find((resource) => resource.tags).properties.maintenanceWindow.recurEvery).toBe(
      'Month Third Tuesday Offset4',
    );
    expect(new Set(named('prod-wide').map((resource) => resource.parent_id))).toEqual(
      new Set([subscription, otherSubscription].map((id) => `/subscriptions/${id}`)),
    );
    expect(named('single')[0].properties).toEqual({
      description: '',
      frequency: 'OneTime',
      startTime: '2049-07-01T09:00:00+02:00',
      timeZone: 'Europe/Berlin',
    });
    expect(named('old')[0].properties.scheduleInfo.description).toBe(awkwardText);
  });
});
