import { formatPath, type JsonPath } from '../support/json';
import type { Place } from '../support/place';
import { Unknown, type Datum, type UnknownCause } from './datum';

export type SecretCause = Extract<UnknownCause, { kind: 'secret' }>;

/** What a secret keeps to itself. Only a comparison, and `nonsensitive`, may look at it. */
export interface HiddenFacts {
  /** Unknown where the files give no value. */
  readonly value: () => Datum;
  /** It is known to be neither null nor empty. */
  readonly isPresent?: boolean;
  /** The expression that computes it from another secret. */
  readonly code?: string;
  /** That other secret. Of several, it is the first. */
  readonly from?: Unknown | undefined;
}

/** A secret, or a value that is computed from one. Two uses of one secret share one of these. */
export class HiddenValue extends Unknown {
  // A private field is in no JSON, no log and no message to another thread.
  readonly #facts: HiddenFacts;

  constructor(
    reason: string,
    place: Place,
    override readonly cause: SecretCause,
    facts: HiddenFacts,
  ) {
    super(reason, place, cause);
    this.#facts = facts;
  }

  get facts(): HiddenFacts {
    return this.#facts;
  }
}

/** It is a secret as the code is given it, with nothing done to it. */
export const isPlainSecret = (value: unknown): value is HiddenValue =>
  value instanceof HiddenValue && value.facts.code === undefined;

/** The cause of what lies at a path inside a secret. */
export function secretAt({ name, source }: SecretCause, path: JsonPath): SecretCause {
  return { kind: 'secret', name: [name, ...path].join('_'), source: formatPath([source, ...path]) };
}
