import { resourceTypes, type MachineType, type ScheduleKind } from './services';

export const guidPattern = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;
export const resourceGroupPattern = /^[\p{L}\p{N}_().-]{0,89}[\p{L}\p{N}_()-]$/u;
export const regionPattern = /^[a-z][a-z0-9]+$/;
export const automationAccountPattern = /^[a-z0-9][a-z0-9-]{4,48}[a-z0-9]$/i;
export const runbookPattern = /^[a-z0-9][\w-]{0,62}$/i;
// Azure documents no rule of its own for these names. This is Resource Manager's general one.
export const maintenanceNamePattern = /^(?!\s)[^<>%&:\\?/#\p{Cc}]{1,127}(?<![\s.])$/u;

/** Update Manager counts the name of the resource group in. */
export function longestName(kind: ScheduleKind, resourceGroup?: string | null): number {
  return kind === 'update-manager' ? 127 - (resourceGroup?.length ?? 0) : 128;
}

/** The nearest name that every service takes. It is empty if nothing is left. */
export function plainName(name: string): string {
  return name
    .replace(/[^\w-]+/g, '-')
    .slice(0, 64)
    .replace(/^-+|-+$/g, '');
}

/** "West Europe" is "westeurope". The display name makes an assignment fail inside Azure. */
export function regionName(text: string): string {
  return text.toLowerCase().replace(/\s+/g, '');
}

export interface MachineId {
  /** With the fixed segments in the letter case that the azurerm provider insists on. */
  readonly id: string;
  readonly type: MachineType;
  readonly subscription: string;
  readonly resourceGroup: string;
  readonly name: string;
}

const machineIdPattern =
  /^\/?subscriptions\/([^/\s]+)\/resourceGroups\/([^/\s]+)\/providers\/(Microsoft\.Compute\/virtualMachines|Microsoft\.HybridCompute\/machines)\/([^/\s]+)\/?$/i;

export function parseMachineId(text: string): MachineId | null {
  const [, subscriptionText, resourceGroup, typeText, name] = machineIdPattern.exec(text.trim()) ?? [];
  if (!subscriptionText || !resourceGroup || !typeText || !name || !guidPattern.test(subscriptionText))
    return null;
  const subscription = subscriptionText.toLowerCase();
  const type = typeText.toLowerCase() === resourceTypes.arc.toLowerCase() ? 'arc' : 'vm';
  const id = `/subscriptions/${subscription}/resourceGroups/${resourceGroup}/providers/${resourceTypes[type]}/${name}`;
  return { id, type, subscription, resourceGroup, name };
}

/** The regions that the forms suggest. */
export const commonRegions: readonly string[] = `australiaeast australiasoutheast austriaeast
  belgiumcentral brazilsouth canadacentral canadaeast centralindia centralus chilecentral
  denmarkeast eastasia eastus eastus2 francecentral germanywestcentral indonesiacentral
  israelcentral italynorth japaneast japanwest koreacentral malaysiawest mexicocentral
  newzealandnorth northcentralus northeurope norwayeast polandcentral qatarcentral southafricanorth
  southcentralus southeastasia southindia spaincentral swedencentral switzerlandnorth uaenorth
  uksouth ukwest westcentralus westeurope westus westus2 westus3`.split(/\s+/);
