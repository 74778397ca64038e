import { z } from 'zod';
import type { EntryKey } from '../schedule/fields/table';
import { recurrenceKinds } from '../schedule/recurrence';
import { machineTypes, operatingSystems, scheduleKinds, services, tagOperators } from '../schedule/services';
import { unique } from '../support/collections';
import { matchSpelling } from '../support/spelling';
import { listInWords } from '../support/words';
import { weekdays } from '../time/calendar';

// The schema holds only the file's shape. A value that Azure would refuse must still open, as a finding.

// Compiling parsers with `new Function` would break the page's content security policy.
z.config({ jitless: true });

export const formatVersion = 2;
export const projectFileName = 'patchwindow.json';
export const exportFormats = ['terraform', 'azapi', 'arm'] as const;
export const exportLayouts = ['root', 'embed'] as const;
export const adoptionWays = ['moved', 'import'] as const;

const text = (description: string, examples?: readonly string[]): z.ZodString =>
  z.string().meta({ description, ...(examples && { examples: [...examples] }) });
const texts = (description: string, examples?: readonly string[]): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z
    .array(examples ? z.string().meta({ examples: [...examples] }) : z.string())
    .describe(description)
    .optional();
const scalar = z.union([z.string(), z.number(), z.boolean()], { error: 'must be text' });
const pairs = z.record(z.string(), scalar);
const patching = Object.values(services).flatMap((service) => service.patching ?? []);

const recurrence = z.object({
  kind: text('How the schedule repeats.', recurrenceKinds),
  interval: z.number().describe('Every how many hours, days, weeks or months. Default 1.').optional(),
  weekdays: texts('For weekly: English day names.', weekdays),
  days: z.array(z.number()).describe('For monthDays: 1 to 31, or -1 for the last day.').optional(),
  week: z.number().describe('For monthWeekday: 1 to 5, or -1 for the last.').optional(),
  weekday: text('For monthWeekday: an English day name.', weekdays).optional(),
  offsetDays: z.number().describe('For monthWeekday: days after that weekday. Default 0.').optional(),
});

const filterList = z.array(z.union([z.string(), z.number()], { error: 'must be text' }));
const updates = z.object({
  classifications: texts(
    'Default Critical and Security.',
    unique(patching.flatMap(({ classifications }) => Object.values(classifications).flat())),
  ),
  include: filterList.describe('KB numbers or package masks to add.').optional(),
  exclude: filterList.describe('KB numbers or package masks to leave out. These win.').optional(),
});

const adopt = z
  .object({
    by: z.enum(adoptionWays).describe('The blocks that export writes, where Terraform allows both.'),
    from: text('The Terraform address that manages it now. Without one, it is imported.').optional(),
    name: text('Its name in Azure.').optional(),
    machine: text("For a machine's assignment: the machine's ID or expression.").optional(),
    subscriptionId: z.string().optional(),
    resourceGroup: z.string().optional(),
    automationAccount: z.string().optional(),
    location: z.string().optional(),
  })
  .describe('The resource exists already, and this is where. Remove the key once the export is applied.');

const machine = z.object({
  id: text('The resource ID of an Azure VM or an Arc machine.').optional(),
  key: text('With expression: a name for the machine that never changes.').optional(),
  expression: text('A Terraform reference to its ID.', ['module.server_1.id']).optional(),
  type: text('With expression: what the machine is. Default vm.', machineTypes).optional(),
  location: text("The machine's region. Default azure.location.").optional(),
  adopt: adopt.optional(),
});

const scope = z.object({
  name: text('Its assignment is named after the schedule and this.').optional(),
  assignmentName: text("Its assignment's whole name, for one that exists under another.").optional(),
  subscriptions: texts("Subscription IDs. Default the schedule's own."),
  resourceGroups: texts('Resource group names.'),
  locations: texts('Regions.'),
  osTypes: texts('Operating systems.', operatingSystems),
  machineTypes: texts('Azure VMs, Arc machines, or both. Default both.', machineTypes),
  tags: z
    .record(z.string(), z.union([z.array(scalar), scalar, z.null()], { error: 'must be a list of text' }))
    .describe('Tag names, each with a list of values.')
    .optional(),
  tagOperator: text('Whether all tags must match, or any. Default All.', tagOperators).optional(),
  adopt: adopt.optional(),
});

const runbook = z.object({
  name: text('A published runbook in the same Automation account.'),
  parameters: pairs.optional(),
  runOn: text('A hybrid worker group. Default: run in Azure.').optional(),
  adopt: adopt.optional(),
});

const place = z
  .object({
    resourceGroup: z.string().optional(),
    location: z.string().optional(),
    automationAccount: z.string().optional(),
  })
  .describe("Where this schedule is deployed, if that is not where the project's azure block says.");

const event = z.object({
  name: text('Names its subscription, and the variable that holds a webhook URL.'),
  when: text('Before the window, after it, or both. Default both.', ['pre', 'post', 'both']).optional(),
  functionId: text(
    'The resource ID of an Azure Function. Without one, the event goes to a webhook.',
  ).optional(),
});

const freeze = z.object({
  name: z.string().optional(),
  from: text(
    "Its first day, or the time at which it begins. A time with Z or an offset is an instant; else it is on each schedule's own clock.",
    ['2027-12-18', '2027-12-18T18:00', '2027-12-18T17:00Z'],
  ),
  to: text('Its last day, or the time at which it ends. A window may start at that time.', [
    '2028-01-04',
    '2028-01-04T06:00',
  ]),
  yearly: z.boolean().describe('It comes again in each later year.').optional(),
  enforce: z
    .boolean()
    .describe('The schedules pause for it. Default true. With false it is only shown and checked.')
    .optional(),
  rings: texts('The rings that it holds for. Default all schedules.'),
});

const schedule = z
  .object({
    name: text('The Azure resource name.'),
    kind: text('The service. Default update-manager.', scheduleKinds)
      .refine((kind) => matchSpelling(kind, scheduleKinds), `must be ${listInWords(scheduleKinds, 'or')}`)
      .optional(),
    ring: z.string().optional(),
    description: z.string().optional(),
    timeZone: text('An IANA or Windows zone name.', ['Europe/Berlin', 'W. Europe Standard Time']),
    start: text('A wall-clock time in that zone. Every run starts at its time of day.', ['2027-01-01T22:00']),
    end: text('A wall-clock time in that zone. No run starts at or after it.').nullish(),
    durationMinutes: z.number().describe('Required unless the kind is automation.').optional(),
    recurrence,
    reboot: text('Default IfRequired.', unique(patching.flatMap(({ reboots }) => reboots))).optional(),
    patchMode: text("Update Manager's InGuestPatchMode. Default User.", ['User']).nullish(),
    windows: updates.nullish(),
    linux: updates.nullish(),
    machines: z
      .array(z.union([z.string(), machine], { error: 'must be a resource ID or an object' }))
      .optional(),
    scopes: z.array(scope).optional(),
    assignedElsewhere: z
      .boolean()
      .describe('A policy, the portal or another repository assigns its machines, so it needs none here.')
      .optional(),
    runbook: runbook.nullish(),
    tags: pairs.describe('Added to azure.tags for this schedule.').optional(),
    skipRuns: texts('Runs to leave out, by their date or their date and time.', ['2027-03-20']),
    extraRuns: texts('Runs to add. A moved run is one of each.', ['2027-03-27T22:00']),
    movedRuns: z
      .record(z.string(), z.string())
      .describe('For each skipped run that was moved, the extra run that takes its place.')
      .optional(),
    applyHours: z
      .number()
      .describe('The least time to apply each pause in. The runs in that time may not happen.')
      .optional(),
    events: z.array(event).describe('Pre and post events, for update-manager.').optional(),
    azure: place.optional(),
    adopt: adopt.optional(),
  } satisfies Record<EntryKey, z.ZodType>)
  .refine((entry) => entry.durationMinutes !== undefined || kindOf(entry) === 'automation', {
    path: ['durationMinutes'],
  });

const inCode = z.object({
  name: text("The schedule's name in the code."),
  root: text("Its root module or template, from this file's folder. Default every root.").optional(),
  address: text('Its address, where its root has another schedule of that name.').optional(),
  environment: text(
    'Its var-file or parameter file, where another one gives a schedule of that name too.',
  ).optional(),
  skipRuns: schedule.shape.skipRuns,
  movedRuns: schedule.shape.movedRuns,
  applyHours: schedule.shape.applyHours,
  movedStart: z
    .object({ from: z.string(), to: z.string() })
    .describe('Written by Patchwindow: the start before a pause moved it, and the start that it wrote.')
    .optional(),
});

const azure = z.object({
  subscriptionId: z.string().optional(),
  resourceGroup: z.string().optional(),
  resourceGroupExpression: text('For the embed layout: a group that your own Terraform makes.', [
    'azurerm_resource_group.main',
  ]).optional(),
  location: text("Default: the resource group's.").optional(),
  automationAccount: z.string().optional(),
  tags: pairs.describe('Tags for the exported resources.').optional(),
});

const providers = z
  .record(z.string(), z.string().meta({ examples: ['azurerm.apps'] }))
  .describe(
    'For the embed layout: your own azurerm provider for each subscription ID that has scopes. "home" is the one that deploys the schedules.',
  )
  .optional();

const exportRoot = z.object({
  folder: text('Within the export folder, or "." for that folder itself.', ['envs/prod']),
  rings: texts('It takes the schedules of these rings.'),
  schedules: texts('It takes these schedules, whatever their ring.'),
  subscriptionId: text('The subscription that holds its schedules. Default azure.subscriptionId.').optional(),
  providers,
});

const exportDefaults = z.object({
  out: text('A folder, relative to this file.').optional(),
  format: z.enum(exportFormats).optional(),
  layout: z.enum(exportLayouts).optional(),
  providers,
  roots: z
    .array(exportRoot)
    .describe('Several root modules, which share one modules folder. Each schedule goes to one.')
    .optional(),
});

const rootInputs = z.object({
  varFiles: texts("Var-files or parameter files, from this file's folder."),
  values: z.record(z.string(), z.string()).describe('Inputs, as --var gives them.').optional(),
});

const rootChoices = rootInputs.extend({
  environments: z
    .record(z.string(), rootInputs)
    .describe(
      "The files and inputs that are deployed together, by a name of your choice. The root's own come before each.",
    )
    .optional(),
});

export const projectSchema = z
  .object({
    $schema: z.string().optional(),
    formatVersion: z.literal(formatVersion),
    name: z.string(),
    azure: azure.optional(),
    rings: texts('Ring names, first to be patched first.'),
    ringOf: z
      .record(z.string(), z.string())
      .describe('The ring of each schedule in code, by its name or by environment:name.')
      .optional(),
    schedulesInCode: z.array(inCode).describe('What schedules in code have no place for.').optional(),
    soakHours: z
      .number()
      .describe("The least time from one ring's first start to the next ring's. Default 0.")
      .optional(),
    maxGapDays: z
      .number()
      .describe('How long a freeze or a skipped run may leave machines unpatched. Default 45.')
      .optional(),
    inventory: text("A machine list as CSV, JSON or .xlsx, from this file's folder.", [
      'machines.csv',
    ]).optional(),
    subscriptionNames: z
      .record(z.string(), z.string())
      .describe('The ID of each subscription that a machine list gives by name.')
      .optional(),
    roots: z
      .record(z.string(), rootChoices)
      .describe("The inputs chosen for each root of existing code, by its path from this file's folder.")
      .optional(),
    secrets: texts(
      'The names of secrets. A description, a tag or a runbook parameter refers to one as ${secret:name}.',
    ),
    freezes: z.array(freeze).optional(),
    pausesUntil: text('A yearly freeze is enforced each time that it begins by this date.', [
      '2029-12-31',
    ]).optional(),
    horizonYear: z.number().describe('The last year of exported zone data. Default 2050.').optional(),
    export: exportDefaults.optional(),
    schedules: z.array(schedule),
  })
  .meta({ title: 'Patchwindow project' });

export { schedule as scheduleSchema };

export type ProjectFile = z.infer<typeof projectSchema>;
export type AzureEntry = z.infer<typeof azure>;
export type ScheduleEntry = z.infer<typeof schedule>;
export type InCodeEntry = z.infer<typeof inCode>;
export type RecurrenceEntry = z.infer<typeof recurrence>;
export type UpdatesEntry = z.infer<typeof updates>;
export type MachineEntry = z.infer<typeof machine>;
export type ScopeEntry = z.infer<typeof scope>;
export type RunbookEntry = z.infer<typeof runbook>;
export type PlaceEntry = z.infer<typeof place>;
export type AdoptEntry = z.infer<typeof adopt>;
export type AdoptionWay = (typeof adoptionWays)[number];
export type EventEntry = z.infer<typeof event>;
export type FreezeEntry = z.infer<typeof freeze>;
export type ExportRootEntry = z.infer<typeof exportRoot>;

export type PairsEntry = z.infer<typeof pairs>;
export type ExportFormat = (typeof exportFormats)[number];
export type ExportLayout = (typeof exportLayouts)[number];

export const knownKeys = {
  project: Object.keys(projectSchema.shape),
  azure: Object.keys(azure.shape),
  place: Object.keys(place.shape),
  export: Object.keys(exportDefaults.shape),
  exportRoot: Object.keys(exportRoot.shape),
  schedule: Object.keys(schedule.shape),
  recurrence: Object.keys(recurrence.shape),
  updates: Object.keys(updates.shape),
  machine: Object.keys(machine.shape),
  scope: Object.keys(scope.shape),
  adopt: Object.keys(adopt.shape),
  runbook: Object.keys(runbook.shape),
  event: Object.keys(event.shape),
  freeze: Object.keys(freeze.shape),
  inCode: Object.keys(inCode.shape),
} as const;

export const isScopeEntry = (value: unknown): value is ScopeEntry => scope.validate(value);

export function kindOf(entry: { readonly kind?: string | undefined }): (typeof scheduleKinds)[number] {
  return matchSpelling(entry.kind ?? '', scheduleKinds) ?? 'update-manager';
}

/** The published JSON Schema. Unknown keys are allowed, because saves keep them and `check` reports those that matter. */
export function projectJsonSchema(): unknown {
  // A format 1 file is not rewritten until it changes, and has the same shape.
  const readable = projectSchema
    .extend({ formatVersion: z.literal([1, formatVersion]) })
    .meta(projectSchema.meta() ?? {});
  return z.toJSONSchema(readable, { io: 'input', target: 'draft-7' });
}
