import type { Origin } from '../../diagnostics/origin';
import { Unknown, type Datum, type DatumObject } from '../../evaluate/datum';
import { datumAt, isDatumList, pathAsWritten, piecesOf } from '../../evaluate/datum-paths';
import type { Reader } from '../../project/read/values';
import { invalid, isKnown, known, type Field, type UnknownField } from '../../schedule/field';
import type { JsonPath } from '../../support/json';
import type { Place } from '../../support/place';
import type { CodeSecret } from '../code-schedule';
import { isDownloaded } from '../read/files';
import type { ResourceInstance } from '../resource-instance';
import { lacksOnlySecrets, withReferences } from './secret-names';

/** What is gathered about one schedule, from every resource that has a part of it. */
interface Notes {
  readonly key: string;
  readonly unknowns: Map<string, Unknown>;
  readonly secrets: Map<string, CodeSecret>;
  readonly extras: string[];
}

/** Of a string with several unknown pieces, an input is the one that the user can do something about. */
function blamed(whole: Unknown, resource: ResourceInstance): Unknown {
  const pieces = piecesOf(whole).filter((piece) => piece instanceof Unknown);
  const { reason, place, cause } =
    pieces.find((piece) => piece.cause.kind === 'input') ??
    pieces.find((piece) => piece.cause.kind !== 'clock') ??
    whole;
  return new Unknown(reason, ownPlace(place, resource), cause, whole.parts);
}

/** A downloaded module is not in the repository, so the call that leads to it stands for its lines. */
export function ownPlace(place: Place, { parent }: ResourceInstance): Place {
  return parent && isDownloaded(place.file) ? ownPlace(parent.placeOf([]), parent) : place;
}

/** Takes fields out of a body. `field` is a path in the project file's spelling, and `path` is one in the body. */
export class FieldReader {
  constructor(
    readonly notes: Notes,
    readonly resource: ResourceInstance,
    /** For a module, its inputs with its defaults. */
    readonly body: DatumObject = resource.body,
  ) {}

  /** The provider refuses spellings that Azure itself would take. */
  get isAzurerm(): boolean {
    return this.resource.kind === 'terraform';
  }

  of(other: ResourceInstance): FieldReader {
    return new FieldReader(this.notes, other);
  }

  at(path: JsonPath | null): Datum {
    return datumAt(this.body, path);
  }

  placeOf(path: JsonPath | null): Place {
    return ownPlace(this.resource.placeOf(pathAsWritten(this.body, path ?? [])), this.resource);
  }

  origin(field: JsonPath, path: JsonPath | null): Origin {
    return this.originAt(field, this.placeOf(path));
  }

  private originAt(field: JsonPath, place: Place): Origin {
    return { kind: 'code', ...place, of: { schedule: this.notes.key, field } };
  }

  unknown(field: JsonPath, whole: Unknown): UnknownField {
    const unknown = blamed(whole, this.resource);
    const name = String(field[0]);
    if (!this.notes.unknowns.has(name)) this.notes.unknowns.set(name, unknown);
    return { state: 'unknown', reason: unknown.reason, origin: this.originAt(field, unknown.place) };
  }

  /** For a value that is there to read, and still does not settle the field. */
  unsettled(field: JsonPath, path: JsonPath | null, reason: string): UnknownField {
    return this.unknown(field, new Unknown(reason, this.placeOf(path), { kind: 'other' }));
  }

  /** Trimmed, and empty where nothing is written. */
  text(field: JsonPath, path: JsonPath | null, written: Datum = this.at(path)): Field<string> {
    const datum = written ?? '';
    if (datum instanceof Unknown) return this.unknown(field, datum);
    const origin = this.origin(field, path);
    if (typeof datum !== 'object') return known(String(datum).trim(), origin);
    return invalid('', origin, `${path?.at(-1)} must be one value, not a list or an object.`);
  }

  /** For free text: what is written there, with a reference for each secret if nothing else is unknown. */
  referring(path: JsonPath | null): Datum {
    const datum = this.at(path);
    if (!(datum instanceof Unknown) || !lacksOnlySecrets(datum)) return datum;
    return withReferences(datum, String(path?.at(-1)), this.placeOf(path), this.notes.secrets);
  }

  read<T>(field: JsonPath, path: JsonPath | null, read: Reader<T>): Field<T> {
    const text = this.text(field, path);
    return isKnown(text) ? read(text.value, text.origin) : text;
  }

  /** The paths of a list's items. Anything else that is written there counts as one item. */
  itemsOf(path: JsonPath | null): JsonPath[] {
    const datum = this.at(path);
    if (!path || datum === null) return [];
    return isDatumList(datum) ? datum.map((_, index) => [...path, index]) : [path];
  }

  /** Blank items are left out. */
  readEach<T>(field: JsonPath, path: JsonPath | null, read: Reader<T>): Field<T>[] {
    return this.itemsOf(path).flatMap((item, index) =>
      (this.at(item) ?? '') === '' ? [] : [this.read([...field, index], item, read)],
    );
  }

  /** Only if it is known. */
  plain(path: JsonPath | null, datum: Datum = this.at(path)): string | undefined {
    return typeof datum === 'object' ? undefined : String(datum).trim() || undefined;
  }
}
