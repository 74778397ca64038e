import type { CodeSchedule } from '../code/code-schedule';
import { idPart, lastSegmentOf } from '../code/dialects/ids';
import { runbookHolding } from '../code/read/terraform/inline-links';
import type { ResourceInstance } from '../code/resource-instance';
import { datumAt } from '../evaluate/datum-paths';
import { scheduleAddress } from '../export/terraform/addresses';
import { adoptionsIn } from '../project/adoption';
import type { AdoptEntry, AdoptionWay, ScheduleEntry } from '../project/schema';
import { blockOf, isAddress, leadingResource } from '../project/terraform-address';
import { regionName } from '../schedule/azure-names';
import type { Machine, Scope } from '../schedule/model';
import { groupBy, unique } from '../support/collections';
import { UserError } from '../support/user-error';
import { listInWords } from '../support/words';
import { subscriptionOf } from './providers';
import type { Carried } from './roots';

// Records where the resources of existing code are, so that an export can take them over.

function textAt({ body }: ResourceInstance, key: string): string | undefined {
  const datum = datumAt(body, [key]);
  return typeof datum === 'string' && datum ? datum : undefined;
}

/** What Terraform would destroy to be rid of it. For a resource in a template, that is the deployment. */
function holderOf(resource: ResourceInstance): string | undefined {
  // The runbook stays in the old code.
  if (runbookHolding(resource)) return undefined;
  return resource.kind === 'module' ? resource.address : leadingResource(resource.address);
}

/** Why a schedule has to stay in its old code. */
export function obstacleToAdopting({
  resource,
  root,
  unknowns,
  schedule,
  dialect,
}: CodeSchedule): string | undefined {
  const unknown = resource.doubt ?? unknowns.get('name');
  if (unknown) return `Which resource it is cannot be worked out. ${unknown.reason}`;
  if (schedule.kind === 'automation-update') return 'Its service has been shut down. Migrate it instead.';
  if (dialect === 'own-wrapper' && resource.address !== scheduleAddress(schedule))
    return 'It was exported before, and its module call is not where an export puts it.';
  return root.language === 'terraform' && !isAddress(holderOf(resource) ?? '')
    ? `${resource.address} cannot be written as an address.`
    : undefined;
}

export class Adopter {
  constructor(
    private readonly by: AdoptionWay,
    private readonly code: CodeSchedule,
    /** Its root is a module, which can be given moved and removed blocks. */
    private readonly isInRootModule: boolean,
  ) {}

  private record(resource: ResourceInstance, facts: Omit<AdoptEntry, 'by' | 'from'>): AdoptEntry {
    return {
      by: this.by,
      from: this.isInRootModule ? holderOf(resource) : undefined,
      ...facts,
    };
  }

  schedule(): AdoptEntry {
    const { resource, schedule, azure } = this.code;
    const subscriptionId = subscriptionOf(this.code);
    const { resourceGroup, location, automationAccount } = azure;
    const own =
      schedule.kind === 'automation' ? { automationAccount } : { location: location && regionName(location) };
    return this.record(resource, { name: schedule.name, subscriptionId, resourceGroup, ...own });
  }

  machine(resource: ResourceInstance | undefined, machine: Machine): AdoptEntry | undefined {
    if (!resource) return undefined;
    const written =
      machine.by === 'id' ? (textAt(resource, 'virtual_machine_id') ?? machine.id) : machine.expression;
    const name = lastSegmentOf(textAt(resource, 'name') ?? this.code.schedule.name);
    return this.record(resource, { name, machine: written, location: machine.location ?? undefined });
  }

  scope(
    resource: ResourceInstance | undefined,
    { subscriptions: [subscription] }: Scope,
  ): AdoptEntry | undefined {
    const name = resource && textAt(resource, 'name');
    if (!resource || !name) return undefined;
    const home = datumAt(resource.body, ['parent_id']) ?? datumAt(resource.body, ['id']);
    return this.record(resource, {
      name: lastSegmentOf(name),
      subscriptionId: idPart(home, 'subscriptions') ?? subscription,
      resourceGroup: idPart(home, 'resourceGroups'),
    });
  }

  runbook(resource: ResourceInstance | undefined, name: string): AdoptEntry | undefined {
    return resource && this.record(resource, { name });
  }
}

/** Resources of the old code that no schedule adopts, though a block that must be deleted makes them. */
function strandedBy(entries: readonly ScheduleEntry[], everything: readonly ResourceInstance[]): string[] {
  const adopted = new Set(entries.flatMap(adoptionsIn).flatMap(({ adopt }) => adopt.from ?? []));
  const blocks = new Set(Array.from(adopted, blockOf));
  const holders = unique(everything.flatMap((resource) => holderOf(resource) ?? []));
  return holders.filter((address) => !adopted.has(address) && blocks.has(blockOf(address)));
}

/** Refuses an adoption that would destroy something, and names what one would leave without code. */
export function checkAdoptable(by: AdoptionWay, carried: readonly Carried[]): string[] {
  const byRoot = groupBy(carried, ({ code }) => code.root.path);
  const stranded = [...byRoot.values()].flatMap((own) => {
    const roots = unique(own.map(({ code }) => code.root));
    const environments = roots.flatMap(({ environment }) => environment ?? []);
    if (roots.length > 1)
      throw new UserError(
        `One project can adopt from one environment only. Choose ${listInWords(environments, 'or')} with --var-file.`,
      );
    return strandedBy(
      own.map(({ entry }) => entry),
      roots.flatMap(({ language, resources }) => (language === 'terraform' ? resources : [])),
    );
  });
  if (by === 'import' || stranded.length === 0) return stranded;
  throw new UserError(
    `${listInWords(stranded)} cannot be adopted, and would be destroyed with the block that makes the others. Import without adopting to see why, or adopt by import, which leaves it in Azure.`,
  );
}
