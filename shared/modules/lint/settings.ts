import type { Node } from 'jsonc-parser';
import { nearestSpelling } from '../../support/spelling';
import { UserError } from '../../support/user-error';
import { listInWords, quoted } from '../../support/words';
import { applyEdits, editsFor, nodeAt } from '../../syntax/json/edit';
import { JsonSource, keyOf } from '../../syntax/json/source';
import { optionalCodes } from './all-rules';
import { refusalOf } from './codes';
import { lintSettingsName } from './settings-name';

export { lintSettingsName };

export interface LintSettings {
  /** Codes of the rules that are turned off. */
  readonly off: readonly string[];
  /** Paths of `types.json` files, from the settings file's folder. */
  readonly azapiTypes: readonly string[];
}

const keys = ['off', 'azapiTypes'] as const;

function readJson(text: string, label: string): JsonSource {
  try {
    return new JsonSource(text);
  } catch (error) {
    if (error instanceof RangeError) throw new UserError(`${label} is nested too deeply to be read.`);
    throw error;
  }
}

/** No file, or an empty one, leaves every rule on. */
export function parseLintSettings(text: string | null, label: string = lintSettingsName): LintSettings {
  if (!text?.trim()) return { off: [], azapiTypes: [] };
  const source = readJson(text, label);
  const refusal = ({ offset }: Pick<Node, 'offset'>, cause: string): UserError =>
    new UserError(cause, { file: label, ...source.positionAt(offset) });
  if (source.problem) throw refusal(source.problem, `${source.problem.cause}.`);
  if (source.root?.type !== 'object')
    throw refusal({ offset: 0 }, 'Write an object, such as { "off": ["variable-prefix"] }.');

  const lists = new Map<string, string[]>();
  for (const property of source.root.children ?? []) {
    const key = keyOf(property);
    if (!keys.some((each) => each === key)) {
      const near = nearestSpelling(key, keys);
      const advice = near ? `Did you mean ${quoted(near)}?` : `Use ${listInWords(keys.map(quoted), 'or')}.`;
      throw refusal(property, `There is no setting ${quoted(key)}. ${advice}`);
    }
    if (lists.has(key)) throw refusal(property, `${quoted(key)} is there twice.`);
    const list = property.children?.[1];
    const items = list?.children ?? [];
    if (list?.type !== 'array' || items.some(({ type }) => type !== 'string'))
      throw refusal(property, `${quoted(key)} must be a list in [ ] of text in double quotes.`);
    for (const item of key === 'off' ? items : []) {
      const cause = refusalOf(String(item.value), optionalCodes);
      if (cause) throw refusal(item, cause);
    }
    lists.set(
      key,
      items.map(({ value }) => String(value)),
    );
  }
  return { off: lists.get('off') ?? [], azapiTypes: lists.get('azapiTypes') ?? [] };
}

/** The settings file's new text, with its comments. */
export function withRuleOff(text: string | null, code: string, isOff: boolean): string {
  const cause = refusalOf(code, optionalCodes);
  if (cause) throw new UserError(cause);
  const before = text?.trim() ? text : '{\n}\n';
  if (parseLintSettings(before).off.includes(code) === isOff) return before;
  const { root } = new JsonSource(before);
  if (!root) return before;
  const list = nodeAt(root, ['off']);
  if (!list) return applyEdits(before, editsFor(before, root, { kind: 'put', key: 'off', json: [code] }));
  const items = list.children ?? [];
  const key = isOff ? items.length : items.findIndex(({ value }) => value === code);
  const edits = editsFor(before, list, { kind: 'put', key, json: isOff ? code : undefined });
  // The list may name the rule more than once.
  return withRuleOff(applyEdits(before, edits), code, isOff);
}
