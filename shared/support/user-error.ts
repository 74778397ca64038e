import { formatPlace, type Place } from './place';

/** Why something is not done, and where the cause is written. It is plain data, so it can pass between threads. */
export interface Refusal {
  readonly reason: string;
  readonly place?: Place | undefined;
}

/** As in `main.tf:12: This value is computed.` */
export function describeRefusal({ reason, place }: Refusal): string {
  return place ? `${formatPlace(place)}: ${reason}` : reason;
}

/** A failure that the user can mend. Its message is shown with no stack trace; code reads `reason` and `place`. */
export class UserError extends Error implements Refusal {
  override readonly name = 'UserError';

  constructor(
    readonly reason: string,
    readonly place?: Place,
  ) {
    super(describeRefusal({ reason, place }));
  }
}

/** The error names only the line, because a value in code seldom has one column that is at fault. */
export function refusal({ file, line }: Place, reason: string): UserError {
  return new UserError(reason, { file, line });
}

export function refuse(place: Place, reason: string): never {
  throw refusal(place, reason);
}

/** The same as plain data, for an answer that is given and not thrown. */
export function refusedAt({ file, line }: Place, reason: string): Refusal {
  return { reason, place: { file, line } };
}

/** One way is enough, so this is null if any answer is. Otherwise the first refusal stands. */
export function unlessAnyIsFree(
  answers: readonly (Refusal | null)[],
  whyNone: () => Refusal | null,
): Refusal | null {
  return answers.includes(null) ? null : (answers[0] ?? whyNone());
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function asRefusal(error: unknown): Refusal {
  if (!(error instanceof UserError)) return { reason: messageOf(error) };
  return { reason: error.reason, ...(error.place && { place: error.place }) };
}

/** Puts a sentence that names the file before an error that has no place to name it. */
export function withContext(context: string, error: unknown): unknown {
  return error instanceof UserError && !error.place ? new UserError(`${context} ${error.reason}`) : error;
}
