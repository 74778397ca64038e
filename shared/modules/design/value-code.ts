import { UserError } from '../../support/user-error';
import { quoted } from '../../support/words';
import { addMember, removeMembers, replaceCode, replaceText } from '../../syntax/hcl/edit';
import { liftedCode } from '../../syntax/hcl/layout';
import { printKey, quote } from '../../syntax/hcl/print';
import { plainText } from '../../syntax/hcl/query';
import { editedFragment, fragmentOf } from './code';
import { shapeOf } from './type-code';

// A value is held as its code, one level at a time, as a type is.

export interface ValueMember {
  /** Null in a list. */
  readonly key: string | null;
  readonly code: string;
}

/** The text of a plain string. */
export function textOf(code: string | undefined): string | undefined {
  const expression = code === undefined ? undefined : fragmentOf(code)?.expression;
  return expression?.kind === 'template' && expression.parts.every(({ kind }) => kind === 'text')
    ? plainText(expression)
    : undefined;
}

/** A heredoc stays one, and keeps the line end that the form does not show. */
export function withText(code: string | undefined, text: string): string {
  const fragment = code?.startsWith('<<') ? fragmentOf(code) : undefined;
  return fragment
    ? editedFragment(fragment, replaceText(fragment.file, fragment.expression, `${text}\n`))
    : quote(text);
}

/** `textOf` without the line end that every heredoc has. */
export function shownTextOf(code: string | undefined): string | undefined {
  return code?.startsWith('<<') ? textOf(code)?.replace(/\n$/, '') : textOf(code);
}

/** Undefined unless the code is a list, or an object with plain keys, that is written out. */
export function membersOf(code: string, kind: 'tuple' | 'object'): ValueMember[] | undefined {
  const { file, expression } = fragmentOf(code) ?? {};
  if (!file || expression?.kind !== kind) return undefined;
  if (expression.kind === 'tuple')
    return expression.items.map((item) => ({ key: null, code: liftedCode(file, item) }));
  if (expression.kind !== 'object') return undefined;
  const members = expression.entries.map(({ key, value }) => ({
    key: plainText(key) ?? null,
    code: liftedCode(file, value),
  }));
  return members.every(({ key }) => key !== null) ? members : undefined;
}

export function withNewMember(code: string, member: ValueMember): string {
  const fragment = fragmentOf(code);
  const collection = fragment?.expression;
  if (!fragment || (collection?.kind !== 'tuple' && collection?.kind !== 'object')) return code;
  // A list of objects is easier to read, and to extend, with each on lines of its own.
  if (code === '[]' && member.code.startsWith('{')) return withNewMember('[\n]', member);
  const added = member.key === null ? member.code : `${printKey(member.key)} = ${member.code}`;
  return editedFragment(fragment, addMember(fragment.file, collection, added));
}

/** Undefined removes the member. */
export function withMember(code: string, index: number, value: string | undefined): string {
  const fragment = fragmentOf(code);
  const collection = fragment?.expression;
  if (!fragment || (collection?.kind !== 'tuple' && collection?.kind !== 'object')) return code;
  const member = collection.kind === 'tuple' ? collection.items[index] : collection.entries[index];
  if (!member) return code;
  if (value === undefined)
    return editedFragment(fragment, removeMembers(fragment.file, collection, [member])).replace(
      /^([[{])\s+([\]}])$/,
      '$1$2',
    );
  const range = collection.kind === 'object' ? collection.entries[index]?.value : member;
  return editedFragment(fragment, replaceCode(fragment.file, range ?? member, value));
}

export function withKey(code: string, index: number, key: string): string {
  const fragment = fragmentOf(code);
  const entry = fragment?.expression.kind === 'object' ? fragment.expression.entries[index] : undefined;
  if (!fragment || !entry || plainText(entry.key) === key) return code;
  if (membersOf(code, 'object')?.some((member) => member.key === key))
    throw new UserError(`The key ${quoted(key)} is taken.`);
  return editedFragment(fragment, replaceCode(fragment.file, entry.key, printKey(key)));
}

export function withEntry(code: string, key: string, value: string | undefined): string {
  const index = membersOf(code, 'object')?.findLastIndex((member) => member.key === key) ?? -1;
  if (index >= 0) return withMember(code, index, value);
  return value === undefined ? code : withNewMember(code, { key, code: value });
}

/** What a new value of the type starts as. */
export function blankOf(type: string | undefined): string {
  const { kind } = shapeOf(type);
  return {
    string: '""',
    any: '""',
    number: '0',
    bool: 'false',
    list: '[]',
    set: '[]',
    map: '{}',
    object: '{}',
    code: 'null',
  }[kind];
}
