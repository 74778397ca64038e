import type { JsonKey, JsonPath } from '../../support/json';
import { argumentOf, entryOf, plainText, unwrapped } from '../../syntax/hcl/query';
import { asTraversal, keysOf } from '../../syntax/hcl/references';
import type { ObjectEntry, Expression, HclFile } from '../../syntax/hcl/syntax';
import { named, type Module, type Resource } from '../tree/module';

// These stand in a path for a key and an index that are computed.
export const anyKey = '*';
export const anyItem = -1;

/** A value inside a body. One path has several where the code has alternatives. */
export interface BodyPart {
  readonly parent: BodyPart | undefined;
  readonly steps: JsonPath;
  readonly file: HclFile;
  /** Where the value is a property that is written out. */
  readonly written?: { readonly object: Expression<'object'>; readonly entry: ObjectEntry };
  /** The locals through which the body reaches it. */
  readonly locals: readonly string[];
}

interface Code {
  readonly file: HclFile;
  readonly expression: Expression;
  readonly locals: readonly string[];
  /** The keys whose values a later argument of `merge` replaces. */
  readonly replaced?: ReadonlySet<string | undefined>;
  readonly dropsNulls?: boolean;
  /** Its items are joined with others, so their places are unknown. */
  readonly isJoined?: boolean;
}

/** Locals that each use the next twice would otherwise make a body of any size. */
const mostLocalsFollowed = 2000;
const passingFunctions = new Set(['coalesce', 'nonsensitive', 'sensitive', 'tolist', 'try']);

export const dotted = (steps: JsonPath): string =>
  steps.map((step) => (step === anyItem ? '*' : step)).join('.');
export const isItem = (step: JsonKey): step is number => typeof step === 'number';

const isName = (expression: Expression | null, name: string | null): boolean =>
  expression?.kind === 'variable' && expression.name === name;
const isNull = (expression: Expression): boolean =>
  expression.kind === 'literal' && expression.value === null;

/** `{ for key, value in … : key => value }`, perhaps with `if value != null`. */
function copiesEntries({ key, keyName, value, valueName, groups, condition }: Expression<'for'>): boolean {
  const keepsWhatIsSet =
    !condition ||
    (condition.kind === 'binary' &&
      condition.operator === '!=' &&
      isName(condition.left, valueName) &&
      isNull(condition.right));
  return !groups && isName(key, keyName) && isName(value, valueName) && keepsWhatIsSet;
}

/** What `local.a` or `local.a.b` stands for, if that is written out. */
function throughLocal(module: Module, code: Code): Code | undefined {
  const [root, name, ...keys] = keysOf(asTraversal(code.expression));
  if (root !== 'local' || typeof name !== 'string' || code.locals.includes(name)) return undefined;
  const local = named(module.locals, name);
  const expression = keys.reduce<Expression | undefined>(
    (outer, key) => (typeof key === 'string' ? entryOf(outer, key)?.value : undefined),
    local?.attribute.value,
  );
  return local && expression && { ...code, file: local.file, expression, locals: [...code.locals, name] };
}

function mergedArguments(code: Code, args: readonly Expression[]): Code[] {
  const keysIn = (argument: Expression): (string | undefined)[] =>
    argument.kind === 'object' ? argument.entries.map(({ key }) => plainText(key)) : [];
  return args.map((expression, index) => ({
    ...code,
    expression,
    replaced: new Set([...(code.replaced ?? []), ...args.slice(index + 1).flatMap(keysIn)]),
  }));
}

/** The expressions whose content becomes that of this one. */
function sourcesOf(code: Code, isTop: boolean): Code[] {
  const node = unwrapped(code.expression);
  const each = (expressions: readonly Expression[], change?: Partial<Code>): Code[] =>
    expressions.map((expression) => ({ ...code, ...change, expression }));
  if (node.kind === 'conditional') return each([node.whenTrue, node.whenFalse]);
  if (node.kind === 'for' && copiesEntries(node))
    return each([node.collection], { dropsNulls: code.dropsNulls || node.condition !== null });
  if (node.kind !== 'call' || node.expandsLast) return [];
  if (node.name === 'merge') return mergedArguments(code, node.args);
  if (node.name === 'concat' || node.name === 'toset') return each(node.args, { isJoined: true });
  // Further in, `jsonencode` makes a string, whose content the provider does not check.
  return passingFunctions.has(node.name) || (isTop && node.name === 'jsonencode') ? each(node.args) : [];
}

interface Pending {
  readonly code: Code;
  readonly part: BodyPart | undefined;
}

function membersOf({ code, part: parent }: Pending): { part: BodyPart; value?: Expression }[] {
  const { file, locals } = code;
  const node = unwrapped(code.expression);
  const at = (step: JsonKey): BodyPart => ({ parent, steps: [...(parent?.steps ?? []), step], file, locals });
  if (node.kind === 'tuple')
    return node.items.map((value, index) => ({ part: at(code.isJoined ? anyItem : index), value }));
  if (node.kind === 'for' && !node.groups && !copiesEntries(node))
    return [{ part: at(node.key ? anyKey : anyItem), value: node.value }];
  if (node.kind !== 'object') return [];
  return node.entries
    .filter(({ value }) => !(code.dropsNulls && isNull(value)))
    .map((entry) => {
      const key = plainText(entry.key) ?? anyKey;
      const part = { ...at(key), written: { object: node, entry } };
      return { part, value: code.replaced?.has(key) ? undefined : entry.value };
    });
}

/** What is written in a resource's body, parents before children. What comes from a variable is not seen. */
export function partsOf(module: Module, { file, block }: Resource): BodyPart[] {
  const body = argumentOf(block, 'body');
  const parts: BodyPart[] = [];
  const pending: Pending[] = body ? [{ code: { file, expression: body, locals: [] }, part: undefined }] : [];
  let followed = 0;
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { code, part } = next;
    const local = followed < mostLocalsFollowed ? throughLocal(module, code) : undefined;
    if (local) followed++;
    const sources = local ? [local] : sourcesOf(code, !part);
    const members = membersOf(next);
    for (const member of members) parts.push(member.part);
    for (const source of sources.toReversed()) pending.push({ code: source, part });
    for (const { part: inner, value: expression } of members.toReversed())
      if (expression)
        pending.push({ code: { file: code.file, expression, locals: code.locals }, part: inner });
  }
  return parts;
}

/** True where the body is certainly JSON text, which azapi 2 refuses. */
export function hasTextBody(module: Module, { file, block }: Resource): boolean {
  const body = argumentOf(block, 'body');
  let code: Code | undefined = body && { file, expression: body, locals: [] };
  for (let followed = 0; code && followed < mostLocalsFollowed; followed++) {
    const node = unwrapped(code.expression);
    if (node.kind === 'template') return true;
    if (node.kind === 'call') return ['jsonencode', 'file', 'templatefile'].includes(node.name);
    code = node.kind === 'conditional' ? { ...code, expression: node.whenTrue } : throughLocal(module, code);
  }
  return false;
}
