import type { Json } from '../support/json';
import type { Origin } from './origin';

export const severities = ['error', 'warning', 'info'] as const;
export type Severity = (typeof severities)[number];

/** Sets a value, spelled as in the project file. Undefined removes it. */
export interface Edit {
  readonly origin: Origin;
  readonly value: Json | undefined;
}

/** What can be done to the start of a schedule in code, apart from giving it a value. */
export const startActions = ['ignoreStartChanges', 'startOffset', 'replaceStart', 'moveStart'] as const;
export type StartAction = (typeof startActions)[number];

export interface Fix {
  readonly label: string;
  readonly edits: readonly Edit[];
  /** It is done together with the edits, to the schedule in code that has this key. */
  readonly action?: { readonly kind: StartAction; readonly schedule: string };
}

export interface Finding {
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly schedule?: string;
  readonly machine?: string;
  /** The time of the one run that it is about. */
  readonly at?: number;
  /** A sentence that it shares with the other findings of its code that have the same cause. */
  readonly cause?: string;
  readonly origin: Origin | null;
  readonly fixes: readonly Fix[];
}

export function setTo(label: string, origin: Origin, value: Json): Fix {
  return { label, edits: [{ origin, value }] };
}

export function remove(label: string, origin: Origin): Fix {
  return { label, edits: [{ origin, value: undefined }] };
}

export function actOn(label: string, schedule: string, kind: StartAction): Fix {
  return { label, edits: [], action: { kind, schedule } };
}

export function isError(finding: Finding): boolean {
  return finding.severity === 'error';
}

/** Errors first, so that style notes never bury them. Otherwise the order stays. */
export function worstFirst<T extends Pick<Finding, 'severity'>>(findings: readonly T[]): T[] {
  return [...findings].sort((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
}
