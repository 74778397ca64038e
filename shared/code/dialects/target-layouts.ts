import type { JsonPath } from '../../support/json';

// Where the things that belong to a schedule keep their fields.

/** From the filter or query itself. Null is a field that it lacks. */
export interface FilterLayout {
  /** The IDs of subscriptions and resource groups, which a legacy query has in place of the next two. */
  readonly ids: JsonPath | null;
  readonly subscriptions: JsonPath | null;
  readonly resourceGroups: JsonPath | null;
  readonly locations: JsonPath;
  readonly osTypes: JsonPath | null;
  readonly resourceTypes: JsonPath | null;
  readonly tags: JsonPath;
  /** Each tag is a block with `tag` and `values`, rather than an entry of a map. */
  readonly hasTagBlocks: boolean;
  readonly tagOperator: JsonPath;
}

/** From the top of the assignment's body. */
export interface AssignmentLayout {
  readonly configuration: JsonPath;
  /** The first of these that is set names the machine. */
  readonly machine: readonly JsonPath[];
  readonly filter: JsonPath;
  readonly inFilter: FilterLayout;
}

export interface RunbookLayout {
  readonly name: JsonPath;
  readonly parameters: JsonPath;
  readonly runOn: JsonPath;
}

const azurermFilter: FilterLayout = {
  ids: null,
  subscriptions: null,
  resourceGroups: ['resource_groups'],
  locations: ['locations'],
  osTypes: ['os_types'],
  resourceTypes: ['resource_types'],
  tags: ['tags'],
  hasTagBlocks: true,
  tagOperator: ['tag_filter'],
};

const armFilter: FilterLayout = {
  ids: null,
  subscriptions: null,
  resourceGroups: ['resourceGroups'],
  locations: ['locations'],
  osTypes: ['osTypes'],
  resourceTypes: ['resourceTypes'],
  tags: ['tagSettings', 'tags'],
  hasTagBlocks: false,
  tagOperator: ['tagSettings', 'filterOperator'],
};

const asQuery = { ids: ['scope'], resourceGroups: null, osTypes: null, resourceTypes: null };

/** By the kind of the schedule's resource. The only module with queries is our own Wrapper. */
export const queryLayouts: Readonly<Record<'terraform' | 'arm' | 'module', FilterLayout>> = {
  terraform: { ...azurermFilter, ...asQuery },
  arm: { ...armFilter, ...asQuery },
  module: {
    ...azurermFilter,
    subscriptions: ['subscriptions'],
    osTypes: null,
    resourceTypes: null,
    hasTagBlocks: false,
    tagOperator: ['tag_operator'],
  },
};

export const azurermAssignment: AssignmentLayout = {
  configuration: ['maintenance_configuration_id'],
  machine: [['virtual_machine_id']],
  filter: ['filter', 0],
  inFilter: azurermFilter,
};

export const armAssignment: AssignmentLayout = {
  configuration: ['properties', 'maintenanceConfigurationId'],
  machine: [['properties', 'resourceId'], ['scope'], ['parentId']],
  filter: ['properties', 'filter'],
  inFilter: armFilter,
};

/** By the kind of the resource that holds the link: a job schedule, or our own Wrapper. */
export const runbookLayouts: Readonly<Record<'terraform' | 'arm' | 'module', RunbookLayout>> = {
  terraform: { name: ['runbook_name'], parameters: ['parameters'], runOn: ['run_on'] },
  arm: {
    name: ['properties', 'runbook', 'name'],
    parameters: ['properties', 'parameters'],
    runOn: ['properties', 'runOn'],
  },
  module: {
    name: ['schedule_runbook', 'name'],
    parameters: ['schedule_runbook', 'parameters'],
    runOn: ['schedule_runbook', 'run_on'],
  },
};
