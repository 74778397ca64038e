import type { Datum, DatumObject, StateLocation, Unknown } from '../evaluate/datum';
import type { Operation } from '../modules/tree/editor';
import type { Json, JsonPath } from '../support/json';
import type { Place } from '../support/place';
import type { Refusal } from '../support/user-error';
import type { ArmObject, Text } from '../syntax/arm/template';

export interface ProviderBlock {
  /** Its block has no alias. */
  readonly isDefault: boolean;
  /** What the root module calls it, such as `azurerm.apps`. The default has none, nor has a block inside a module. */
  readonly alias?: string | undefined;
  /** If the code says so. */
  readonly subscriptionId: string | undefined;
  /** It has a `subscription_id` that cannot be worked out, so the login does not decide. */
  readonly isUnsettled?: boolean;
  /** In place of that, if it is a secret. */
  readonly secret?: Unknown;
  /** For azapi, which names a subscription in each resource: that of the root's default azurerm provider. */
  readonly azurermSubscriptionId?: string | undefined;
}

/** What a resource's `lifecycle` says about replacing it. */
export interface Replacing {
  /** The setting under which it cannot be destroyed and then created again. */
  readonly barredBy: string | undefined;
  readonly hasTriggers: boolean;
}

/** How the rest of a template speaks of one of its resources. */
export interface TemplateMention {
  readonly id: Text;
  readonly location: Text;
  /** It is one copy of a loop, and so goes by the name that it has in this deployment. */
  readonly isSingledOut: boolean;
}

/** `above` is a management group or the tenant. */
export type DeploymentLevel = 'group' | 'subscription' | 'above';

/** One instance of a resource or a module call, with its arguments worked out. */
export interface ResourceInstance {
  /**
   * `terraform`: `body` has the arguments, and each kind of nested block as a list.
   * `module`: `type` is the source, and `body` has the inputs.
   * `arm`: `type` has no API version, and `body` is the resource as Azure gets it. azapi resources and
   * the contents of template deployments are of this kind too.
   */
  readonly kind: 'terraform' | 'module' | 'arm';
  readonly type: string;
  /** Unique in its root. In Terraform it is the instance's address; a resource inside a template has its name after that. */
  readonly address: string;
  /** The module call or the deployment that holds it. */
  readonly parent: ResourceInstance | null;
  readonly body: DatumObject;
  /** Why it may not exist, or exist several times: its `count`, `for_each`, `copy` or `condition` is unknown. */
  readonly doubt: Unknown | null;
  /** Of a resource in Terraform, and of a call that gives its module an aliased one. */
  readonly provider?: ProviderBlock;
  /** Of a resource at the top of a root template: what that is deployed to. */
  readonly templateLevel?: DeploymentLevel;
  /** Of a module call whose code was there to read. */
  readonly isAtHand?: boolean;
  /** The dotted paths in `ignore_changes`, or `all`. */
  readonly ignoredChanges: readonly string[];
  /** Of a block in Terraform. */
  readonly replacing?: Replacing;
  /** Where the value at a path of the body is written in the end. The empty path gives the resource itself. */
  readonly placeOf: (path: JsonPath) => Place;
  /**
   * Changes the value at a path of the body where it is written, and nothing else. Undefined removes it,
   * and the index after a list's last adds an item. A computed value is refused with the reason and the line.
   * In a string, U+FFFF stands for an unknown part that stays. Read the source again before the next change.
   */
  readonly assign: (path: JsonPath, value: Json | undefined) => Operation;
  /** Why `assign` refuses every value at a path. Null if it takes some, though it may refuse a particular one. */
  readonly whyFixed: (path: JsonPath) => Refusal | null;
  /** Removes the block, or the literal `for_each` entry, that makes this instance and no other. */
  readonly remove: () => Operation;
  /** Adds another instance like it: a block, a module call or a `for_each` entry with this label or key. */
  readonly duplicate: (label: string) => Operation;
  /** Of a resource in a template: adds another, which is deployed whenever this one is. */
  readonly addBeside?:
    | ((label: string, resourceOf: (own: TemplateMention) => ArmObject) => Operation)
    | undefined;
}

/** The values that a root is read with. Paths are from the top of the source. */
export interface RootInputs {
  readonly varFiles: readonly string[];
  /** As `--var` gives them, for variables and for a template's parameters. */
  readonly values: Readonly<Record<string, string>>;
  /** Each variable that is unknown, with the file that sets it and may or may not be deployed too. */
  readonly doubts?: Readonly<Record<string, string>>;
}

/** What the user has chosen for one root, by flags and in the project file. */
export interface RootChoices extends RootInputs {
  /** Those that the project file puts together, by name. */
  readonly environments?: ReadonlyMap<string, RootInputs> | undefined;
}

export interface ReadProblem {
  readonly message: string;
  readonly place: Place;
  /** What is missing. Of several problems with one cause, the first is listed and the others are counted. */
  readonly missing?: string;
}

/** One way in which a root module, a template, or a file saved from Azure is deployed. */
export interface RootEnvironment {
  /** Its folder or file. */
  readonly path: string;
  readonly language: 'terraform' | 'arm';
  /** The path of its var-file or parameter file, or its name in the project file. Undefined if it has no such file. */
  readonly environment: string | undefined;
  readonly inputs: RootInputs;
  /** The root has other environments too. */
  readonly isOneOfSeveral: boolean;
}

/** Tells a root in one environment from all others. */
export const rootKeyOf = ({ path, environment }: RootEnvironment): string =>
  environment === undefined ? path : `${path}@${environment}`;

/** A root as it reads in one environment. */
export interface Root extends RootEnvironment {
  readonly key: string;
  /** The var-files or parameter files that were read, with those that Terraform loads by itself. */
  readonly varFiles: readonly string[];
  /** The files, read or in doubt, that set a variable which its schedules need. */
  readonly consulted: readonly string[];
  /** It is a Terragrunt unit, and its code may lie elsewhere. */
  readonly isUnit?: boolean;
  /** The templates that it links to, which are no roots of their own. */
  readonly linked?: ReadonlySet<string>;
  /** Whether it has a variable or parameter of this name. */
  readonly takes?: (name: string) => boolean;
  readonly resources: readonly ResourceInstance[];
  /** Whatever may hide a schedule: a broken file, a module whose code is missing, a limit that was reached. */
  readonly problems: readonly ReadProblem[];
  /** The modules that are not at hand, show no sign of patching, and are not of a kind that is known to have none. */
  readonly unseen?: readonly ResourceInstance[];
  /** What `terraform_remote_state` in another root reads. */
  readonly state?: { readonly location: StateLocation; readonly outputAt: (path: JsonPath) => Datum };
  /** Read apart from the schedules and on first use, so that machines never slow or spoil the reading of those. */
  readonly machines?: () => RootMachines;
}

export interface RootMachines {
  readonly resources: readonly ResourceInstance[];
  /** The limit that may have hidden some. */
  readonly limit?: string;
  /** Works out an expression as if it stood in the root module. */
  readonly evaluate?: (expression: string) => Datum;
}

/** Says which resources are of interest, so that the others are never worked out. */
export type Wants = (kind: ResourceInstance['kind'], type: string) => boolean;

/** The block of the root that makes it. */
export const outermost = (resource: ResourceInstance): ResourceInstance =>
  resource.parent ? outermost(resource.parent) : resource;
