import { addBelow, blockOf, valuesNamed } from '../../../code/write/blocks';
import { EditedSchedule, type Revision } from '../../../code/write/revision';
import { scheduleAndTrigger } from '../../../code/write/start-trigger';
import { isSet, masked } from '../../../evaluate/datum-paths';
import type { Placed } from '../../../modules/tree/module';
import type { JsonPath } from '../../../support/json';
import { firstFreeName } from '../../../support/words';
import { removeItem, removeMembers, replaceCode, type TextEdit } from '../../../syntax/hcl/edit';
import { quote } from '../../../syntax/hcl/print';
import {
  allAttributesOf,
  argumentOf,
  attributeOf,
  blocksOf,
  codeOf,
  descendantsOf,
  entryOf,
} from '../../../syntax/hcl/query';
import type { Expression } from '../../../syntax/hcl/syntax';

// A pause or an extra run needs dates of its own, which the code may have in one place for many schedules.

function freeLocal({ tree }: Revision, wanted: string): string {
  const isTaken = (name: string): boolean =>
    [...tree.source.files.values()].some((text) => text.includes(name));
  return firstFreeName(wanted, isTaken);
}

/**
 * Puts an empty table by name in front of a value. What is set later goes into the table, and every other
 * schedule keeps the old value. A time of day that comes from elsewhere stays there.
 */
function withTable(placed: Placed, value: Expression, old: string, table: string, name: string): TextEdit[] {
  const lookUp = (fallback: string): string => `lookup(local.${table}, ${name}, ${fallback})`;
  const [, date, rest] = /^"(\d{4}-\d\d-\d\d)([ T].*\$\{.*)$/.exec(old) ?? [];
  return [
    ...replaceCode(placed.file, value, date ? `"\${${lookUp(quote(date))}}${rest}` : lookUp(old)),
    ...addBelow(
      placed,
      `locals {\n  # For a schedule that is paused, or is an extra run.\n  ${table} = {\n  }\n}`,
    ),
  ];
}

interface Written {
  readonly placed: Placed;
  readonly value: Expression;
  /** The code that gives the schedule's name. */
  readonly name: string | undefined;
}

function writtenAt({ revision, body, layout, current }: EditedSchedule, key: string): Written | undefined {
  const placed = blockOf(revision, body.resource);
  const [value, other] = placed ? valuesNamed(placed, key) : [];
  if (!placed || !value || other) return undefined;
  const named = argumentOf(placed.block, String(layout.name[0]));
  const name = named && codeOf(placed.file, named);
  const [, trigger] = key === layout.start.at(-1) ? scheduleAndTrigger(revision, current) : [];
  return trigger?.start ? { placed: trigger, value: trigger.start, name } : { placed, value, name };
}

/**
 * Lets the schedule's value at this path be set without moving any other's. It means the same afterwards.
 * With `forGood`, a block that makes only this schedule needs no way back to the shared value.
 */
export function giveOwnValue(revision: Revision, path: JsonPath, forGood: boolean): void {
  const subject = new EditedSchedule(revision, revision.original);
  const { body } = subject;
  const old = isSet(body.get(path)) ? masked(body.get(path)) : null;
  if (revision.original.root.language === 'arm') {
    body.set(path, undefined);
    return body.set(path, old ?? undefined);
  }
  const key = String(path.at(-1));
  // Setting a value finds the place for an argument that is not there yet.
  const isMissing = old === null && !writtenAt(subject, key);
  if (isMissing) body.set(path, 'none');
  const at = writtenAt(subject, key);
  if (!at?.name) throw body.refusal(path, 'Other schedules share this value. Make it an input.');

  const { placed, value, name } = at;
  const isAlone = forGood && !body.resource.parent && !body.resource.address.endsWith(']');
  const edits = isAlone
    ? replaceCode(placed.file, value, old === null ? 'null' : quote(old))
    : withTable(
        placed,
        value,
        isMissing ? 'null' : codeOf(placed.file, value),
        freeLocal(revision, `${key}_by_name`),
        name,
      );
  revision.perform((editor) => editor.edit(placed.file, edits));
}

/** Takes the schedule out of the table in front of a value, and the table away with its last entry. */
export function dropOwnValue(revision: Revision, path: JsonPath): void {
  const key = String(path.at(-1));
  const at = writtenAt(new EditedSchedule(revision, revision.original), key);
  if (!at) return;
  const { file } = at.placed;
  for (const call of descendantsOf(at.value)) {
    const [table, , fallback] = call.kind === 'call' && call.name === 'lookup' ? call.args : [];
    const name = table && new RegExp(`^local\\.(${key}_by_name(?:_\\d+)?)$`).exec(codeOf(file, table))?.[1];
    const locals = name && blocksOf(file, 'locals').find((block) => attributeOf(block, name));
    const object = locals && argumentOf(locals, name);
    if (!locals || !object || object.kind !== 'object' || !fallback) continue;
    const entry = entryOf(object, revision.original.schedule.name);
    if (!entry) continue;
    const isUsedOnce = file.text.split(new RegExp(`\\b${name}\\b`)).length === 3;
    const isLast = object.entries.length === 1 && locals.items.length === 1 && isUsedOnce;
    const plain = codeOf(file, at.value)
      .replace(codeOf(file, call), () => codeOf(file, fallback))
      .replace(/^"\$\{"([\d-]+)"\}/, '"$1');
    const attribute =
      plain === 'null' && allAttributesOf(at.placed.block).find(({ value }) => value === at.value);
    const unwrapping = attribute ? removeItem(file, attribute) : replaceCode(file, at.value, plain);
    const edits = isLast
      ? [...unwrapping, ...removeItem(file, locals)]
      : removeMembers(file, object, [entry]);
    return revision.perform((editor) => editor.edit(file, edits));
  }
}
