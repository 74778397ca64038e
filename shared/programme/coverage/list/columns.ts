/** The columns of our query, each with the other names that it goes by, as `squashed` spells them. */
const otherNames = {
  id: ['resourceid', 'resourcelink', 'azureresourceid'],
  name: [
    'vmname',
    'machinename',
    'resourcename',
    'virtualmachine',
    'machine',
    'vm',
    'servername',
    'server',
    'computername',
    'hostname',
    'host',
  ],
  type: ['resourcetype'],
  subscriptionId: [],
  subscription: [],
  subscriptionName: ['subscriptiondisplayname'],
  resourceGroup: ['resourcegroupname', 'rg'],
  location: ['region'],
  osType: ['os', 'operatingsystem', 'osname'],
  patchMode: ['patchorchestration'],
  bypassSafetyChecks: [
    'bypassplatformsafetychecksonuserschedule',
    'bypassplatformsafetychecksonuserscheduleenabled',
    'bypassplatformsafetychecks',
    'bypass',
  ],
  tags: ['azuretags', 'resourcetags', 'tag'],
  properties: [],
} as const;

export type Column = keyof typeof otherNames;

/** What a list says of one machine. A column that it lacks is undefined. */
export type Cells = Partial<Record<Column, unknown>>;

const squashed = (heading: string): string => heading.toLowerCase().replace(/[\s_-]/g, '');
const isColumn = (name: string): name is Column => Object.hasOwn(otherNames, name);
const columns = Object.keys(otherNames)
  .filter(isColumn)
  .map((column) => ({ column, spellings: [squashed(column), ...otherNames[column]] }));

/** The position of each column among the headings. Of two names for one column, the earlier above wins. */
export function findColumns(headings: readonly string[]): Map<Column, number> {
  const names = headings.map(squashed);
  return new Map(
    columns.flatMap(({ column, spellings }) => {
      const name = spellings.find((each) => names.includes(each));
      return name === undefined ? [] : [[column, names.indexOf(name)] as const];
    }),
  );
}

const markedTag = /^tags?[\s:._/-]+(.+)$|^(.+?)\s*\(tag\)$/i;
const noTags = new Set<string>([
  ...columns.flatMap(({ spellings }) => spellings),
  // The portal's other columns.
  ...'status size publicipaddress privateipaddress disks kind updatestatus'.split(' '),
]);

export interface TagColumn {
  readonly name: string;
  readonly position: number;
  readonly isMarked: boolean;
}

/** The columns that each hold one tag: those marked as such or, failing that, all that mean nothing else. */
export function findTagColumns(headings: readonly string[]): TagColumn[] {
  const marked = headings.flatMap((heading, position) => {
    const [, after, before] = markedTag.exec(heading) ?? [];
    const name = after ?? before;
    return name ? [{ name, position, isMarked: true }] : [];
  });
  // Whole resources have many more columns, such as `plan` and `zones`.
  if (marked.length > 0 || findColumns(headings).has('properties')) return marked;
  return headings.flatMap((name, position) =>
    !name || noTags.has(squashed(name)) ? [] : [{ name, position, isMarked: false }],
  );
}

export const machineQuery = `resources
| where type in~ ('microsoft.compute/virtualmachines', 'microsoft.hybridcompute/machines')
| extend patching = iff(isnull(properties.osProfile.windowsConfiguration),
    properties.osProfile.linuxConfiguration.patchSettings,
    properties.osProfile.windowsConfiguration.patchSettings)
| project id, name, type, subscriptionId, resourceGroup, location,
    osType = coalesce(tostring(properties.storageProfile.osDisk.osType), tostring(properties.osType)),
    patchMode = tostring(patching.patchMode),
    bypassSafetyChecks = tostring(patching.automaticByPlatformSettings.bypassPlatformSafetyChecksOnUserSchedule),
    tags
| order by id asc`;
