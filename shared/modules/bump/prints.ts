import type { Value } from '../../evaluate/terraform/value-model';
import { sortedBy } from '../../support/collections';
import type { Json, JsonKey } from '../../support/json';

/** Stands for a piece of code. Two pieces that say the same have the same print. */
export type Print = number;

/** Hands out prints, to both of the versions that are compared. */
export class Prints {
  private readonly known = new Map<string, Print>();
  private readonly entries = new Map<Print, ReadonlyMap<string, Print>>();
  private readonly values = new Map<Print, Value>();

  of(...description: readonly Json[]): Print {
    const key = JSON.stringify(description);
    const print = this.known.get(key) ?? this.known.size;
    this.known.set(key, print);
    return print;
  }

  ofObject(entries: ReadonlyMap<string, Print>, kind = 'object'): Print {
    const print = this.of(
      kind,
      sortedBy(entries, ([key]) => key),
    );
    this.entries.set(print, entries);
    return print;
  }

  /** The value is wholly known. */
  ofValue(value: Value): Print {
    const print = this.describe(value);
    this.values.set(print, value);
    return print;
  }

  ofText(text: string): Print {
    return this.of('string', text.replaceAll('\r\n', '\n'));
  }

  /** `target.key` and `target["key"]` alike. */
  ofStep(target: Print, key: JsonKey): Print {
    return this.entries.get(target)?.get(String(key)) ?? this.of('step', target, key);
  }

  /** Of an object, a map or a set of strings whose keys are all known. */
  entriesOf(print: Print): ReadonlyMap<string, Print> | undefined {
    return this.entries.get(print);
  }

  valueOf(print: Print): Value | undefined {
    return this.values.get(print);
  }

  private describe(value: Value): Print {
    if ('entries' in value)
      return this.ofObject(new Map(Array.from(value.entries, ([key, part]) => [key, this.ofValue(part)])));
    if (value.kind === 'string') return this.ofText(value.value);
    if (!('items' in value)) return this.of(value.kind, 'value' in value ? value.value : null);
    const texts = value.items.flatMap((item) => (item.kind === 'string' ? item.value : []));
    return value.kind === 'set' && texts.length === value.items.length
      ? this.ofObject(new Map(texts.map((text) => [text, this.ofText(text)])), 'set')
      : this.of(
          'tuple',
          value.items.map((item) => this.ofValue(item)),
        );
  }
}
