import { folderOf, joinPath } from '../../../support/paths';
import { rememberingAll } from '../../../support/remember';
import { parseBicep } from '../../../syntax/bicep/parse';
import type { BicepFile } from '../../../syntax/bicep/syntax';
import { nodeAt } from '../../../syntax/json/edit';
import { parseTemplateText } from '../../../syntax/json/template-text';
import type { CodeFiles } from '../files';

// What three Azure Verified Modules deploy, as far as it bears on patching, for when they have not been restored.

const naming = (symbol: string): string => `
param name string
param location string = resourceGroup().location
output name string = name
output location string = location
output resourceId string = ${symbol}.id
output resourceGroupName string = resourceGroup().name`;

const configuration = `${naming('schedule')}
param maintenanceScope string = 'Host'
param maintenanceWindow object = {}
param extensionProperties object = {}
param installPatches object = {}
param tags object?
resource schedule 'Microsoft.Maintenance/maintenanceConfigurations@2023-04-01' = {
  name: name, location: location, tags: tags
  properties: {
    maintenanceScope: maintenanceScope, maintenanceWindow: maintenanceWindow
    extensionProperties: extensionProperties, installPatches: installPatches
  }
}`;

// The call's own scope must be the machine's group. So join() keeps an edit from changing the machine alone.
const assignment = `${naming('link')}
param maintenanceConfigurationResourceId string
param resourceId string?
param filter object?
resource link 'Microsoft.Maintenance/configurationAssignments@2023-04-01' = {
  name: name, location: location
  properties: {
    maintenanceConfigurationId: maintenanceConfigurationResourceId
    resourceId: resourceId == null ? null : join([resourceId], '')
    filter: resourceId == null ? filter : null
  }
}`;

const machine = (bypasses: boolean): string => `${naming('vm')}
param osType string
param tags object?
param provisionVMAgent bool = true
param patchMode string = ''
param bypassPlatformSafetyChecksOnUserSchedule bool = ${bypasses}
param maintenanceConfigurationResourceId string = ''
var patching = {
  patchSettings: !provisionVMAgent || empty(patchMode) ? null : {
    patchMode: patchMode
    automaticByPlatformSettings: patchMode =~ 'AutomaticByPlatform'
      ? { bypassPlatformSafetyChecksOnUserSchedule: bypassPlatformSafetyChecksOnUserSchedule }
      : null
  }
}
resource vm 'Microsoft.Compute/virtualMachines@2024-07-01' = {
  name: name, location: location, tags: tags
  properties: {
    storageProfile: { osDisk: { osType: osType } }
    osProfile: {
      windowsConfiguration: osType == 'Windows' ? patching : null
      linuxConfiguration: osType == 'Linux' ? patching : null
    }
  }
}
resource link 'Microsoft.Maintenance/configurationAssignments@2023-04-01' = if (!empty(maintenanceConfigurationResourceId)) {
  name: '\${name}assignment', location: location, scope: vm
  properties: { maintenanceConfigurationId: maintenanceConfigurationResourceId, resourceId: vm.id }
}`;

const standIns: readonly (readonly [RegExp, string])[] = [
  [/^avm\/res\/maintenance\/maintenance-configuration:/, configuration],
  [/^avm\/res\/maintenance\/configuration-assignment:/, assignment],
  [/^avm\/res\/compute\/virtual-machine:0\.[0-2]\./, machine(false)],
  [/^avm\/res\/compute\/virtual-machine:/, machine(true)],
];

const parsed = rememberingAll((text: string) => parseBicep(text, ''));

/** The registry and the path that the nearest `bicepconfig.json` gives an alias. */
function aliasFrom(files: CodeFiles, folder: string, alias: string): string | undefined {
  const text = files.read(joinPath(folder, 'bicepconfig.json'));
  if (text === undefined)
    return /^\.\.?$|\/\.\.$/.test(folder) ? undefined : aliasFrom(files, folderOf(folder), alias);
  const entry = nodeAt(parseTemplateText(text).root, ['moduleAliases', 'br', alias]);
  return (
    entry &&
    ['registry', 'modulePath'].flatMap((key) => String(nodeAt(entry, [key])?.value ?? '') || []).join('/')
  );
}

/** The path and the version of a module in Microsoft's public registry. Undefined for any other. */
export function publicNameOf(files: CodeFiles, caller: BicepFile, source: string): string | undefined {
  const address = source.replace(/^br(?:\/([\w-]+))?:/, (_, alias?: string) => {
    if (alias === undefined) return '';
    return `${aliasFrom(files, folderOf(caller.path), alias) ?? (alias === 'public' ? 'mcr.microsoft.com/bicep' : alias)}/`;
  });
  return /^mcr\.microsoft\.com\/bicep\/(.*)/.exec(address)?.[1];
}

export function standInFor(publicName: string | undefined): BicepFile | undefined {
  const text = standIns.find(([pattern]) => pattern.test(publicName ?? ''))?.[1];
  return text === undefined ? undefined : parsed(text);
}
