import type { Origin } from '../../../diagnostics/origin';
import { guidPattern, parseMachineId, regionName, regionPattern } from '../../../schedule/azure-names';
import type { Pair } from '../../../schedule/model';
import type { MachineType, OperatingSystem } from '../../../schedule/services';
import { isRecord, valueAt } from '../../../support/json';
import { switchIn } from '../../../support/switches';
import { UserError } from '../../../support/user-error';
import { hasWords, quoted } from '../../../support/words';
import type { ListedMachine } from '../machine';
import { scheduledPatchMode } from '../patch-settings';
import type { Cells } from './columns';
import { agreedTags, jsonIn, readTags, textOf } from './tags';

/** One entry of a list, whatever its format. */
export interface ListRow {
  readonly line: number;
  /** For messages, where it is one sheet of several. */
  readonly label?: string;
  readonly cells: Cells;
  /** From a column for each tag. */
  readonly tags?: readonly Pair[];
}

/** What a kept list has in a cell whose being empty would mean "not set". */
export const unknownCell = 'unknown';

export function machineTypeIn(text: string): MachineType | null {
  if (
    /^microsoft\.hybridcompute\/machines$|^(azure )?arc([ -](enabled )?(machine|server)s?)?$|^(machine|server)s? - azure arc$/i.test(
      text,
    )
  )
    return 'arc';
  return /^(microsoft\.compute\/virtualmachines|(azure )?(vm|virtual ?machine)s?)$/i.test(text) ? 'vm' : null;
}

export function systemIn(text: string): OperatingSystem | null {
  if (/^win|windows/i.test(text)) return 'Windows';
  if (/linux|ubuntu|debian|red ?hat|rhel|centos|suse|sles|rocky|alma|mariner|flatcar/i.test(text))
    return 'Linux';
  // Only Windows Server goes by a year alone, as in "Server 2019", "WS2022" or "2016-Datacenter".
  return /^(ms |microsoft )?(server|srv|ws?)[ -]?(20|2k)\d\d?\b|^20\d\d[ -]?(r2|datacenter|standard)/i.test(
    text,
  )
    ? 'Windows'
    : null;
}

function settingIn(cell: unknown): boolean | null {
  const text = textOf(cell).trim();
  return cell !== undefined && /^(null|-|)$/i.test(text) ? false : switchIn(text);
}

function patchSettingsIn(cells: Cells): Pick<ListedMachine, 'patchMode' | 'bypassesSafetyChecks'> {
  const mode = textOf(cells.patchMode).trim();
  // The portal has one name for the two settings.
  if (/^(customer|azure)[ -]managed/i.test(mode))
    return { patchMode: scheduledPatchMode, bypassesSafetyChecks: /^customer/i.test(mode) };
  return {
    patchMode: cells.patchMode === undefined || mode.toLowerCase() === unknownCell ? null : mode,
    bypassesSafetyChecks: settingIn(cells.bypassSafetyChecks),
  };
}

/** Azure leaves out of a whole resource what is not set. A query that picks `vmId` alone says nothing of the rest. */
export function isWholeResource(properties: unknown): boolean {
  const has = (key: string): boolean => isRecord(properties) && key in properties;
  return has('hardwareProfile') || (has('vmId') && has('osProfile'));
}

/** The columns that a resource's own properties give. */
function cellsInProperties(cell: unknown): Cells {
  const properties = typeof cell === 'string' ? jsonIn(cell) : cell;
  if (!isRecord(properties)) return {};
  const showsSettings = 'osProfile' in properties || isWholeResource(properties);
  const at = (...path: string[]): unknown => valueAt(properties, path);
  const system = ['windows', 'linux'].find((name) => at('osProfile', `${name}Configuration`));
  const setting = (...path: string[]): unknown =>
    at('osProfile', `${system}Configuration`, 'patchSettings', ...path) ?? (showsSettings ? null : undefined);
  return {
    osType: at('storageProfile', 'osDisk', 'osType') ?? at('osType') ?? at('osName') ?? system,
    patchMode: setting('patchMode'),
    bypassSafetyChecks: setting('automaticByPlatformSettings', 'bypassPlatformSafetyChecksOnUserSchedule'),
  };
}

/** A cell can hold an ID, a name, or both, as in "Production (0000…)". */
function subscriptionIn(cells: Cells): { id: string | null; name: string | undefined } {
  const texts = [cells.subscriptionId, cells.subscriptionName, cells.subscription].map((cell) =>
    textOf(cell).trim(),
  );
  const id = texts.flatMap((text) => text.split(/[\s()[\]/]/)).find((word) => guidPattern.test(word));
  const name = texts.find((text) => hasWords(text) && !(id && text.includes(id)));
  return { id: id?.toLowerCase() ?? null, name };
}

/** Told of each cell that is filled and still gives no fact, as in `the system "AIX"`. */
type Puzzled = (what: string) => void;

function tagsOf(
  { cells, tags: inColumns = [] }: ListRow,
  puzzled: Puzzled,
): Pick<ListedMachine, 'tags' | 'unknownTags'> {
  const isWhole = cells.tags !== undefined;
  const given = [
    ...(isWhole ? readTags(cells.tags) : []),
    ...inColumns.filter(({ value }) => !isWhole || value),
  ];
  const { tags, disputed } = agreedTags(given);
  for (const name of disputed) puzzled(`two values for the tag ${quoted(name)}`);
  return { tags, unknownTags: isWhole && disputed.length === 0 ? [] : 'rest' };
}

/** Null for the ID of a resource that is no machine. */
export function machineIn(entry: ListRow, origin: Origin, puzzled: Puzzled): ListedMachine | null {
  const cells = { ...cellsInProperties(entry.cells.properties), ...entry.cells };
  const text = (cell: unknown): string => textOf(cell).trim();
  // The portal gives a link that holds the ID.
  const written = /(^|\/)subscriptions\/.*/i.exec(text(cells.id))?.[0] ?? '';
  const id = parseMachineId(written.replace(/\/overview$/, '')) ?? parseMachineId(written);
  if (!id && written) {
    const type = /\/providers\/([^/]+\/[^/]+)(\/[^/]+\/.)?/i.exec(written);
    if (type?.[1] && (type[2] || !machineTypeIn(type[1]))) return null;
    throw new UserError(`${quoted(written)} is not the resource ID of an Azure VM or an Arc machine.`);
  }
  const name = id?.name ?? text(cells.name);
  if (!name) throw new UserError('This machine has neither a name nor a resource ID.');
  const subscription = subscriptionIn(cells);
  const region = regionName(text(cells.location).replace(/^\(.*?\)/, ''));
  const machine: ListedMachine = {
    name,
    origin,
    source: 'list',
    id: id?.id ?? null,
    type: id?.type ?? machineTypeIn(text(cells.type)),
    subscription: id?.subscription ?? subscription.id,
    ...(subscription.name && { subscriptionName: subscription.name }),
    resourceGroup: id?.resourceGroup ?? (text(cells.resourceGroup) || null),
    location: regionPattern.test(region) ? region : null,
    os: systemIn(text(cells.osType)),
    ...tagsOf({ ...entry, cells }, puzzled),
    ...patchSettingsIn(cells),
  };
  const readings = [
    ['the type', cells.type, machine.type],
    ['the system', cells.osType, machine.os],
    ['the region', cells.location, machine.location],
    ['the bypass setting', cells.bypassSafetyChecks, machine.bypassesSafetyChecks],
  ] as const;
  for (const [what, cell, fact] of readings) {
    if (fact === null && hasWords(text(cell)) && text(cell).toLowerCase() !== unknownCell)
      puzzled(`${what} ${quoted(text(cell))}`);
  }
  return machine;
}
