import type { JsonPath } from '../support/json';
import type { Place } from '../support/place';

/** What tells one Terraform state from others: its backend's type, and settings such as `key`. */
export type StateLocation = Readonly<Record<string, string>>;

/** What the code says of the thing that a reference stands for. */
export interface Referent {
  /** Its Azure ID, with a gap for each part that is unknown. */
  readonly id?: string;
  /** It is an output of another root. */
  readonly remote?: { readonly state: StateLocation; readonly output: JsonPath };
}

export type UnknownCause =
  /** A root's variable or a template's parameter that has no value. The user can supply it. */
  | { readonly kind: 'input'; readonly name: string }
  /** An attribute that only Azure or a provider knows, as `module.a.azurerm_x.y["k"].id`, from the root. */
  | ({ readonly kind: 'reference'; readonly address: string; readonly attribute: string } & Referent)
  /** The current time, read on every run, or read once and kept in the state. */
  | { readonly kind: 'clock'; readonly isStored: boolean }
  /** A value that the code marks as secret, or one that is computed from it. `source` is as code refers to it. */
  | { readonly kind: 'secret'; readonly name: string; readonly source: string }
  | { readonly kind: 'other' };

/** A value that cannot be worked out from the files. */
export class Unknown {
  constructor(
    /** A sentence for the user. */
    readonly reason: string,
    /** Where the knowledge ends. */
    readonly place: Place,
    readonly cause: UnknownCause,
    /** Of a string that is known in part: "tomorrow" followed by `T18:00:00Z`. */
    readonly parts?: readonly (string | Unknown)[],
  ) {}
}

/** A value of Terraform or ARM, as the readers of schedules see it. */
export type Datum = null | boolean | number | string | Unknown | readonly Datum[] | DatumObject;

export interface DatumObject {
  readonly [key: string]: Datum;
}
