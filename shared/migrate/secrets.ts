import type { CodeSchedule, CodeSecret } from '../code/code-schedule';
import type { Unknown } from '../evaluate/datum';
import { isPlainSecret } from '../evaluate/hidden-value';
import { freeTextsIn, freeTextsOf, withFreeTexts } from '../project/free-texts';
import type { ProjectFile, ScheduleEntry } from '../project/schema';
import { namesReferredTo, referenceTo, replaceReferences } from '../schedule/secrets';
import { unique } from '../support/collections';
import { fileAndLine } from '../support/place';
import { firstFreeName } from '../support/words';

function noteOn(name: string, { value, usedAt }: CodeSecret, { environment }: CodeSchedule): string {
  const source = value.cause.kind === 'secret' ? value.cause.source : 'a secret';
  const what = isPlainSecret(value)
    ? `the value of ${source} at ${fileAndLine(value.place)}`
    : `what the code at ${fileAndLine(usedAt)} computes from ${source}`;
  const where = environment === undefined ? '' : `, with ${environment}`;
  return `The project holds only the name of the secret ${name}. When you deploy the export, give it ${what}${where}.`;
}

const namesIn = (entry: ScheduleEntry): string[] =>
  freeTextsOf(entry).flatMap(([, text]) => namesReferredTo(text));

/** Names the secrets of an import. Two roots may each have a `password`, and those must not become one. */
export class ImportedSecrets {
  readonly notes: string[] = [];
  private readonly given = new Map<Unknown, string>();
  private readonly taken: Set<string>;

  /** With `skipsHeld`, a schedule that the project has already keeps the names that it has there. */
  constructor(
    private readonly into: ProjectFile,
    carried: readonly CodeSchedule[],
    private readonly skipsHeld: boolean,
  ) {
    // Listing a name would turn plain text that looks like a reference into one.
    this.taken = new Set([
      ...(into.secrets ?? []),
      ...freeTextsIn(into).flatMap(([, text]) => namesReferredTo(text)),
      ...carried.flatMap(({ entry, secrets }) => namesIn(entry).filter((name) => !secrets.has(name))),
    ]);
  }

  get names(): string[] {
    return unique([...(this.into.secrets ?? []), ...[...this.given.values()].sort()]);
  }

  /** The entry, with the project's name for each secret. */
  carry(code: CodeSchedule, entry: ScheduleEntry): ScheduleEntry {
    if (code.secrets.size === 0) return entry;
    return withFreeTexts(entry, (text) =>
      replaceReferences(text, (own) => {
        const secret = code.secrets.get(own);
        return secret ? referenceTo(this.given.get(secret.value) ?? this.add(own, secret, code)) : null;
      }),
    );
  }

  private add(own: string, secret: CodeSecret, code: CodeSchedule): string {
    const { schedules, secrets = [] } = this.into;
    const held = this.skipsHeld ? schedules.find(({ name }) => name === code.schedule.name) : undefined;
    const isHeld =
      held && namesIn(held).includes(own) && secrets.includes(own) && ![...this.given.values()].includes(own);
    const name = isHeld ? own : firstFreeName(own, (each) => this.taken.has(each));
    this.taken.add(name);
    this.given.set(secret.value, name);
    this.notes.push(noteOn(name, secret, code));
    return name;
  }
}
