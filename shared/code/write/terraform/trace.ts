import { decodeWithTrails } from '../../../evaluate/terraform/decode';
import { caught, Failure } from '../../../evaluate/terraform/failure';
import { flatText } from '../../../evaluate/terraform/text';
import type { Seat, Value } from '../../../evaluate/terraform/value-model';
import type { JsonKey, JsonPath } from '../../../support/json';
import type { Place } from '../../../support/place';
import { placeIn } from '../../read/terraform/documents';
import { offsetInFile } from './written-text';

// Where a value, or a part of it, is written.

export function memberAt(value: Value, key: JsonKey): Value | undefined {
  if ('items' in value) return value.items[Number(key)];
  return 'entries' in value ? value.entries.get(String(key)) : undefined;
}

/** What a string holds as JSON. Any other value, and a string that is not JSON, is given back. */
export function opened(value: Value): Value {
  if (value.type.kind !== 'string' || value.kind === 'null') return value;
  const decoded = caught(() => decodeWithTrails(value, 'loose').value ?? value);
  return decoded instanceof Failure || decoded.kind === 'unknown' ? value : decoded;
}

/** The written member that puts a value in a collection. A function such as `zipmap` loses track of it. */
export function seatIn({ site, trail }: Value, { seat }: Value): Seat | undefined {
  const isTracked = trail
    ? trail.kind === 'gathered'
    : site?.node === seat?.collection || site?.node.kind === 'for';
  return isTracked ? seat : undefined;
}

export const isLiteralText = ({ site, trail }: Value): boolean => !trail && site?.node.kind === 'text';

export function placeInText(text: Value, offset: number, near: Place): Place {
  const { site, trail, parts } = text;
  if (!trail && site?.node.kind === 'text')
    return placeIn(site.file, { start: offsetInFile(site.file, site.node, offset) ?? site.node.start });
  let start = 0;
  for (const part of parts ?? []) {
    const { length } = flatText(part);
    if (offset < start + length) return placeInText(part, offset - start, placeOfValue(text, [], near));
    start += length;
  }
  return placeOfValue(text, [], near);
}

/** Of the longest start of the path that is there. */
export function placeOfValue(value: Value, path: JsonPath, near: Place): Place {
  const { site, trail } = value;
  const [key, ...rest] = path;
  const own = site ? placeIn(site.file, site.node) : near;
  const member = key === undefined ? undefined : memberAt(opened(value), key);
  if (member) return placeOfValue(member, rest, own);
  if (trail?.kind === 'reversible') return placeOfValue(trail.from, [], own);
  if (trail?.kind !== 'decoded') return own;
  return placeInText(trail.from, trail.node.textStart, own);
}
