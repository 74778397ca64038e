import { numberSpelledBy } from '../../../evaluate/terraform/marks';
import { flatText, gapMark } from '../../../evaluate/terraform/text';
import { toJson } from '../../../evaluate/terraform/to-json';
import { gapIn } from '../../../evaluate/terraform/value';
import type { Document, Sequence, Trail, Value } from '../../../evaluate/terraform/value-model';
import { assertNever } from '../../../support/assert-never';
import { isList, isRecord, withValueAt, type Json, type JsonKey, type JsonPath } from '../../../support/json';
import type { Place } from '../../../support/place';
import { UserError } from '../../../support/user-error';
import type { TextEdit } from '../../../syntax/hcl/edit';
import type { Range } from '../../../syntax/hcl/syntax';
import { applyEdits, type JsonChange } from '../../../syntax/json/edit';
import { fit } from './fit';
import { isSame, withoutNulls } from './plain-values';
import { isLiteralText, memberAt, opened, placeInText, seatIn } from './trace';
import { isMadeOfText, notACollection, refusalAt, wayToExtend, wayToReplace, whyComputed } from './ways';
import { addArgument, addTo, occupantOf, replaceNode, vacate, type Write } from './writes';
import { editText } from './written-text';

/** A number stays a number and a string a string, where Terraform would convert the one to the other. */
function spelledLike(isString: boolean, isNumber: boolean, json: Json): Json {
  if (isString && (typeof json === 'number' || typeof json === 'boolean')) return String(json);
  return (isNumber ? numberSpelledBy(json) : undefined) ?? json;
}

/** Each edit of a data file minds the commas and margins of its neighbours, so those must stay. */
function isRemade(read: Value, wanted: object): boolean {
  const old = 'entries' in read ? [...read.entries.keys()] : [];
  const going = old.filter((key) => !Object.hasOwn(wanted, key)).length;
  const coming = Object.keys(wanted).length - (old.length - going);
  return going + coming > 1 && (going > 0 || old.length === 0);
}

/** Works out what to write so that a value becomes another. `near` is the place to name when a value has none. */
export class Assigner {
  constructor(private readonly near: Place) {}

  assign(given: Value, path: JsonPath, wanted: Json | undefined): Write[] {
    const [key, ...rest] = path;
    if (key === undefined) return this.replace(given, wanted ?? null);
    const value = opened(given);
    const member = memberAt(value, key);
    if (member && (rest.length > 0 || wanted !== undefined)) return this.assign(member, rest, wanted);
    if (value.kind === 'unknown') return this.computed(value);
    if (wanted === undefined) return member ? this.remove(value, key, member) : [];
    if (value.kind === 'null') return this.replace(value, withValueAt(undefined, path, wanted));
    return 'gap' in value
      ? this.add(value, key, withValueAt(undefined, rest, wanted))
      : this.refuse(value, notACollection);
  }

  /** For a value that is handed to `holder`: it goes if it is made there, and else its source becomes null. */
  unset(value: Value, file: Document, holder: Range, removal: () => Write[]): Write[] {
    const { site, trail } = value;
    const isMadeThere = site?.file === file && holder.start <= site.node.start && site.node.end <= holder.end;
    return isMadeThere && trail?.kind !== 'default' ? removal() : this.nullify(value);
  }

  /** Offsets are into the string's flat text. */
  rewrite(text: Value, edits: readonly TextEdit[]): Write[] {
    const { site, trail, parts } = text;
    if (!trail && site?.node.kind === 'text') return editText(site.file, site.node, edits);
    if (trail || !parts) return this.replace(text, applyEdits(flatText(text), edits));
    const byPart = parts.map((): TextEdit[] => []);
    for (const edit of edits) {
      let offset = 0;
      const touched = parts.flatMap((part, index) => {
        const whole = flatText(part);
        const [start, end] = [Math.max(0, edit.start - offset), Math.min(whole.length, edit.end - offset)];
        offset += whole.length;
        const isLiteral =
          isLiteralText(part) ||
          (part.trail?.kind === 'reversible' &&
            part.site === part.trail.from.site &&
            part.trail.from.kind === 'string');
        return start <= end ? [{ index, start, end, text: whole.slice(start, end), isLiteral }] : [];
      });
      const texts =
        fit(touched, edit.text) ??
        this.refuse(
          text,
          'This is put together from parts, and more than one would change. Change it by hand.',
        );
      for (const [at, { index, start, end, text: old }] of touched.entries())
        if (texts[at] !== old) byPart[index]?.push({ start, end, text: texts[at] ?? old });
    }
    return parts.flatMap((part, index) => (byPart[index]?.length ? this.rewrite(part, byPart[index]) : []));
  }

  /** Terraform takes a null for absent, and whatever reads the value still finds something there. */
  private nullify(value: Value): Write[] {
    if (value.kind !== 'null' && value.trail?.kind === 'default' && value.trail.path.length === 0)
      this.refuse(value, 'This is a default, so it applies whenever no value is given.');
    return this.replace(value, null);
  }

  private refuse(value: Value, reason: string): never {
    throw new UserError(reason, refusalAt(value, this.near, reason).place);
  }

  private computed(value: Value): never {
    const { reason, place } = whyComputed(value, this.near);
    throw new UserError(reason, place);
  }

  private replace(value: Value, wanted: Json): Write[] {
    if (!gapIn(value) && isSame(toJson(value), wanted)) return [];
    const way = wayToReplace(value);
    switch (way.kind) {
      case 'default': {
        const whole = withValueAt(withoutNulls(toJson(way.whole)), way.path, wanted);
        return this.assign(way.holder, way.key === undefined ? [] : [way.key], whole);
      }
      case 'reversible': {
        const source = way.undo(wanted);
        return source === undefined
          ? this.refuse(value, 'The code here cannot give that value. Change it by hand.')
          : this.replace(way.from, source);
      }
      case 'computed':
        return this.computed(value);
    }
    if ('items' in value && isList(wanted)) return this.replaceItems(value, wanted);
    if ('entries' in value && isRecord(wanted) && !(way.kind === 'decoded' && isRemade(way.read, wanted)))
      return [...new Set([...value.entries.keys(), ...Object.keys(wanted)])].flatMap((key) =>
        this.assign(value, [key], Object.hasOwn(wanted, key) ? wanted[key] : undefined),
      );
    if (way.kind === 'decoded') {
      const json = spelledLike(way.node.spelling === 'string', way.node.spelling === 'number', wanted);
      return this.changeDecoded(way, { kind: 'write', json });
    }
    if (way.kind === 'written' && !JSON.stringify(wanted).includes(gapMark))
      return replaceNode(
        way.site,
        spelledLike(way.site.node.kind === 'template', value.kind === 'number', wanted),
      );
    if (isMadeOfText(value) && typeof wanted !== 'object')
      return this.rewrite(value, [{ start: 0, end: flatText(value).length, text: String(wanted) }]);
    return this.computed(value);
  }

  /** Items that stay are left as they are written. */
  private replaceItems(list: Sequence, wanted: readonly Json[]): Write[] {
    const missing = [...wanted];
    const surplus = [...list.items.entries()].filter(([, item]) => {
      const matches = (json: Json): boolean => !gapIn(item) && isSame(toJson(item), json);
      const index = (list.kind === 'set' ? missing : missing.slice(0, 1)).findIndex(matches);
      if (index >= 0) missing.splice(index, 1);
      return index < 0;
    });
    const changes = surplus.length + missing.length;
    if (changes === 1) {
      const [index] = surplus[0] ?? [wanted.length - 1];
      return this.assign(list, [index], missing[0]);
    }
    if (wanted.length === list.items.length && list.kind !== 'set')
      return wanted.flatMap((item, index) => this.assign(list, [index], item));
    if (list.trail?.kind === 'decoded')
      return this.changeDecoded(list.trail, { kind: 'write', json: wanted });
    if (list.site?.node.kind === 'tuple' && !list.trail)
      return changes > 0 ? replaceNode(list.site, wanted) : [];
    return this.computed(list);
  }

  changeDecoded(
    { from, node }: Pick<Extract<Trail, { kind: 'decoded' }>, 'from' | 'node'>,
    change: JsonChange,
  ): Write[] {
    const edits = node.editsFor(change);
    if (typeof edits === 'string') throw new UserError(edits, placeInText(from, node.textStart, this.near));
    return this.rewrite(from, edits);
  }

  private add(collection: Value, key: JsonKey, json: Json): Write[] {
    const way = wayToExtend(collection);
    const index = 'items' in collection ? collection.items.length : key;
    switch (way.kind) {
      case 'arguments':
        return addArgument(way.file, way.container, String(key), json);
      case 'decoded':
        return this.changeDecoded(way, { kind: 'put', key: index, json });
      case 'default':
      case 'reversible':
        return this.replace(collection, withValueAt(withoutNulls(toJson(collection)), [index], json));
      case 'gathered':
        return this.addToFirst(collection, way.from, key, json);
      case 'written':
        return addTo(way.file, way.node, index, json);
      case 'computed':
        return this.computed(collection);
      default:
        return assertNever(way);
    }
  }

  private addToFirst(collection: Value, homes: readonly Value[], key: JsonKey, json: Json): Write[] {
    for (const home of homes) {
      try {
        return this.assign(home, ['items' in home ? home.items.length : key], json);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }
    return this.computed(collection);
  }

  private remove(collection: Value, key: JsonKey, member: Value): Write[] {
    const removal = (): Write[] => this.removeMember(collection, key, member);
    const isMadeOfSeats = !collection.trail || collection.trail.kind === 'gathered';
    if ('items' in collection || !isMadeOfSeats) return removal();
    if (member.seat && occupantOf(member.seat)?.kind === 'conditional' && 'entries' in member)
      this.refuse(member, 'A condition decides on this, so it cannot be removed. Change its input by hand.');
    return member.seat
      ? this.unset(member, member.seat.file, member.seat.member, removal)
      : this.nullify(member);
  }

  removeMember(collection: Value, key: JsonKey, member: Value): Write[] {
    const { trail } = collection;
    if (trail?.kind === 'decoded') return this.changeDecoded(trail, { kind: 'put', key, json: undefined });
    if (trail?.kind === 'default' || trail?.kind === 'reversible')
      return this.replace(
        collection,
        withValueAt(withoutNulls(toJson(collection)), [key], undefined) ?? null,
      );
    const seat = seatIn(collection, member);
    return seat ? vacate(seat) : this.computed(collection);
  }
}
