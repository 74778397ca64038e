import { z } from 'zod';
import { HiddenValue } from '../../hidden-value';
import { fail } from '../expression';
import { computedFrom } from '../secrets';
import { joinText, partsOf, segmentsOf, withGaps, type TextPart } from '../text';
import { isItems, type TemplateValue } from '../value';
import { known, type FunctionCall, type Functions } from './call';
import { checkLength } from './joining';

function recased(text: TextPart, change: (text: string) => string): TextPart {
  return joinText(
    partsOf(text).map((part) => {
      if (!(part instanceof HiddenValue)) return typeof part === 'string' ? change(part) : part;
      // In another letter case, a secret is another secret.
      return computedFrom(part, part.cause, change(`Recased ${part.facts.code ?? ''}`), () => {
        const value = part.facts.value();
        return typeof value === 'string' ? change(value) : value;
      });
    }),
  );
}

export function parseJson(text: string): z.core.util.JSONType | undefined {
  try {
    return z.json().parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

function fromJson(call: FunctionCall, text: string): TemplateValue {
  // Azure also takes single quotes.
  const json = [text, text.replaceAll("'", '"')].map(parseJson).find((each) => each !== undefined);
  return json === undefined ? call.misfit(0, 'JSON') : call.resultOf(json);
}

function split(call: FunctionCall): TemplateValue[] {
  const second = call.known(1);
  const marks = isItems(second) ? second.map(known) : [second];
  const escaped = marks.flatMap((mark) => {
    if (typeof mark !== 'string') call.misfit(1, 'a string or an array of strings');
    return mark ? [mark.replace(/[^\w]/g, '\\$&')] : [];
  });
  const id = call.part(0);
  // The names in an ID have no slash, whether they are known or not.
  if (second === '/' && withGaps(id).startsWith('/subscriptions/'))
    return segmentsOf(id).map((segment) => call.result(segment));
  const text = call.text(0);
  return (escaped.length > 0 ? text.split(new RegExp(escaped.join('|'))) : [text]).map((item) =>
    call.result(item),
  );
}

function substring(call: FunctionCall): string {
  const text = call.text(0);
  const start = call.args[1] ? call.integer(1) : 0;
  const end = call.args[2] ? start + call.integer(2) : text.length;
  if (start < 0 || end < start || end > text.length) fail('substring() reaches outside its string.');
  return text.slice(start, end);
}

function replace(call: FunctionCall): string {
  const pieces = call.text(0).split(call.text(1) || call.misfit(1, 'a string that is not empty'));
  checkLength(pieces.length * call.text(2).length);
  return pieces.join(call.text(2));
}

function padLeft(call: FunctionCall): string {
  checkLength(call.integer(1));
  const text = typeof call.known(0) === 'number' ? String(call.integer(0)) : call.text(0);
  return text.padStart(call.integer(1), call.args[2] ? call.text(2) : ' ');
}

const lower = (call: FunctionCall, index: number): string => call.text(index).toLowerCase();

export const strings: Functions = {
  split,
  substring,
  replace,
  padLeft,
  toLower: (call) => recased(call.part(0), (text) => text.toLowerCase()),
  toUpper: (call) => recased(call.part(0), (text) => text.toUpperCase()),
  trim: (call) => call.text(0).trim(),
  startsWith: (call) => lower(call, 0).startsWith(lower(call, 1)),
  endsWith: (call) => lower(call, 0).endsWith(lower(call, 1)),
  json: (call) => fromJson(call, call.text(0)),
};
