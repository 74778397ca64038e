import type { Provider, Target } from '../../project/export-formats';
import { finishOf, scopesBySubscription } from '../../schedule/azure-values';
import type { CompleteSchedule } from '../../schedule/complete';
import { assignmentName } from '../../schedule/model';
import { unique } from '../../support/collections';
import { quote } from '../../syntax/hcl/print';
import type { Instant } from '../../time/calendar';
import type { Deployment } from '../deployment';
import {
  assignmentCall,
  eventsLabel,
  instanceOf,
  providerOf,
  scheduleAddress,
  scopeCall,
} from '../terraform/addresses';
import { scopeResourceOf } from '../terraform/brick';

/** A module instance or a scope: what Terraform moves as one. */
export interface Holding {
  /** What it is in Azure, wherever the code keeps it. It ends in its name. */
  readonly identity: string;
  readonly address: string;
  readonly provider: Provider;
  /** Of a scope outside the project's subscription. */
  readonly subscription?: string;
  /** Of an extra run: when it drops out of the code. */
  readonly until?: Instant;
}

export function identityOf(what: string, name: string): string {
  return `${what}/${name}`.toLowerCase();
}

/** Null is whichever subscription Terraform is logged in to. */
export const scopeIdentity = (subscription: string | null, name: string): string =>
  identityOf(`scope/${subscription ?? 'own'}`, name);

export const isScopeIdentity = (identity: string): boolean => identity.startsWith('scope/');

/** Of an azurerm scope: the resource that replaces it when its tags change. Any other address is its own. */
export const triggerOf = (address: string): string =>
  address.replace(/\.azurerm_maintenance_assignment_dynamic_scope\.\w+\[/, '.terraform_data.tag_filter[');

/** A move, and that of the trigger which must go along. */
export function withTrigger(from: string, to: string): [from: string, to: string][] {
  return triggerOf(from) === from
    ? [[from, to]]
    : [
        [from, to],
        [triggerOf(from), triggerOf(to)],
      ];
}

function scopesOf(schedule: CompleteSchedule, deployment: Deployment, target: Target): Holding[] {
  const { azure } = deployment;
  const { own, others } = scopesBySubscription(schedule, azure.subscriptionId);
  return [[null, own] as const, ...others].flatMap(([subscription, scopes]) =>
    scopes.map((scope) => {
      const name = assignmentName(schedule.name, scope);
      const { label, provider } = scopeCall(subscription, deployment, target);
      return {
        identity: scopeIdentity(subscription ?? azure.subscriptionId, name),
        address: `module.${label}.${scopeResourceOf(provider, scope.tags.length)}[${quote(name)}]`,
        provider,
        ...(subscription !== null && { subscription }),
      };
    }),
  );
}

function* holdingsOfSchedule(
  schedule: CompleteSchedule,
  deployment: Deployment,
  target: Target,
): Generator<Holding> {
  const { name, kind, machines, events } = schedule;
  const provider = providerOf(target);
  yield { identity: identityOf(kind, name), address: scheduleAddress(schedule), provider };
  if (kind !== 'update-manager') return;
  for (const call of unique(machines.map(({ type }) => type)).map((type) => assignmentCall(type, target))) {
    const what = call.provider === provider ? 'machines' : 'arc-machines';
    yield {
      identity: identityOf(what, name),
      address: instanceOf(call.label, schedule),
      provider: call.provider,
    };
  }
  if (events.length > 0)
    yield { identity: identityOf('events', name), address: instanceOf(eventsLabel, schedule), provider };
  yield* scopesOf(schedule, deployment, target);
}

/** All that a root's state will hold. */
export function holdingsOf(deployment: Deployment, target: Target): Holding[] {
  return deployment.schedules.flatMap((schedule) => {
    const extra = schedule.extraOf !== undefined && { until: finishOf(schedule) };
    return Array.from(holdingsOfSchedule(schedule, deployment, target), (holding) => ({
      ...holding,
      ...extra,
    }));
  });
}
