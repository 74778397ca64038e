import type { Origin } from '../../diagnostics/origin';
import type { Pair } from '../../schedule/model';
import type { MachineType, OperatingSystem } from '../../schedule/services';
import type { Place } from '../../support/place';

/** A machine from a list, from code, or that only a schedule names. A fact that is null is unknown. */
export interface ListedMachine {
  readonly name: string;
  readonly origin: Origin;
  readonly source: 'list' | 'code' | 'schedule';
  readonly id: string | null;
  readonly type: MachineType | null;
  /** The ID, in lower case. Where neither the list nor the source has one, the list's only name stands for it. */
  readonly subscription: string | null;
  readonly subscriptionName?: string;
  readonly resourceGroup: string | null;
  readonly location: string | null;
  readonly os: OperatingSystem | null;
  /** One with an empty value is as good as absent. */
  readonly tags: readonly Pair[];
  /** The tags whose values are unknown, or `rest` if it may have any besides `tags`. */
  readonly unknownTags: readonly string[] | 'rest';
  /** Empty where it is not set. */
  readonly patchMode: string | null;
  readonly bypassesSafetyChecks: boolean | null;
  /** The resource that creates it. */
  readonly resource?: {
    readonly address: string;
    readonly place: Place;
    /** `legacy` is azurerm_virtual_machine, which has no patch settings. */
    readonly form: 'azurerm' | 'legacy' | 'arm';
  };
}

export const noFacts = {
  id: null,
  type: null,
  subscription: null,
  resourceGroup: null,
  location: null,
  os: null,
  tags: [],
  unknownTags: 'rest',
  patchMode: null,
  bypassesSafetyChecks: null,
} as const satisfies Partial<ListedMachine>;

type Whereabouts = Pick<ListedMachine, 'subscription' | 'resourceGroup' | 'type'>;

/** Whether nothing that is known tells two machines of one name apart. */
export function mayBeSame(a: Whereabouts, b: Whereabouts): boolean {
  return (['subscription', 'resourceGroup', 'type'] as const).every(
    (fact) => !a[fact] || !b[fact] || a[fact].toLowerCase() === b[fact].toLowerCase(),
  );
}

/** Whether an ID means the one machine of its name that may be the same. A name alone is enough only for code. */
export function isCertainlyMeant([first, second]: readonly ListedMachine[], where: Whereabouts): boolean {
  return (
    !!first && !second && (first.source === 'code' || Boolean(first.resourceGroup && where.resourceGroup))
  );
}
