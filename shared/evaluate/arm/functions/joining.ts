import { unlessAnyIsFree } from '../../../support/user-error';
import { hasWords } from '../../../support/words';
import { Unknown } from '../../datum';
import { azureLimits } from '../budget';
import { fail } from '../expression';
import { joinText, partsOf, singleChanges, withGaps, type TextPart } from '../text';
import { isItems, type TemplateValue } from '../value';
import type { FunctionCall, Functions } from './call';

interface Segment {
  readonly part: TextPart;
  /** What its value would have to be for it to have this text. */
  readonly retype?: (text: string) => string | number | undefined;
  readonly value?: TemplateValue;
  /** It is written in the expression itself, where a parameter or a variable is the likelier thing to change. */
  readonly isInline?: boolean;
}

export function checkLength(length: number): void {
  if (length > azureLimits.characters)
    fail(`The text would be longer than ${azureLimits.characters} characters.`);
}

function argumentSegment(call: FunctionCall, index: number, spec = '', width = 0): Segment {
  const value = call.arg(index);
  const content = value.content();
  const isNumber = typeof content === 'number';
  if (isNumber && !/^(d\d{0,2}|0*)$/i.test(spec)) fail(`The number format "${spec}" is not supported.`);
  const digits = /^d/i.test(spec) ? Number(spec.slice(1)) : spec.length;
  const spelt = isNumber
    ? (content < 0 ? '-' : '') + String(Math.abs(content)).padStart(digits, '0')
    : call.spell(value);
  const part = spelt instanceof Unknown ? spelt : spelt.padStart(width).padEnd(-width);
  const retype = (text: string): string | number | undefined => {
    if (!isNumber) return typeof content === 'string' || content instanceof Unknown ? text : undefined;
    return String(Number.parseInt(text, 10)).padStart(digits, '0') === text ? Number(text) : undefined;
  };
  const written = call.written[index];
  return {
    part,
    value,
    retype: width ? undefined : retype,
    isInline: written?.kind === 'given' ? written.isText : written?.kind === 'literal',
  };
}

/** Text made of segments. It can be changed where just one of them has to. */
function joined(call: FunctionCall, segments: readonly Segment[]): TemplateValue {
  for (const { part } of segments) call.scope.budget.spend(10 * partsOf(part).length);
  const spelt = segments.map((segment) => ({ ...segment, text: withGaps(segment.part) }));
  checkLength(spelt.reduce((sum, { text }) => sum + text.length, 0));
  const result = call.result(joinText(segments.map(({ part }) => part)));
  return {
    ...result,
    write(editor, json) {
      const edits = (typeof json === 'string' ? singleChanges(spelt, json) : []).flatMap(({ part, text }) => {
        const wanted = part.retype?.(text);
        return wanted === undefined || !part.value
          ? []
          : [{ value: part.value, wanted, isInline: part.isInline }];
      });
      const edit = edits.find(({ isInline }) => !isInline) ?? edits[0];
      if (edit) edit.value.write(editor, edit.wanted);
      else result.write(editor, json);
    },
    whyFixed() {
      // A space or a colon between computed parts can be edited, but no other value comes of that.
      const answers = spelt.flatMap(({ value, retype, isInline, text }) =>
        value && retype && (!isInline || hasWords(text)) ? [value.whyFixed()] : [],
      );
      return unlessAnyIsFree(answers, result.whyFixed);
    },
  };
}

function format(call: FunctionCall): TemplateValue {
  const pattern = call.text(0);
  const tokens = /\{(\d+)(?:,\s*(-?\d{1,3}))?(?::([^{}]*))?\}|(?:[^{}]+|\{\{|\}\})+|[{}]/g;
  const segments = Array.from(pattern.matchAll(tokens), (match): Segment => {
    const [token, index, width, spec] = match;
    if (index) return argumentSegment(call, Number(index) + 1, spec, Number(width ?? 0));
    if (/^[{}]$/.test(token)) fail('A brace in the pattern of format() has no partner.');
    return {
      part: token.replace(/([{}])\1/g, '$1'),
      value: call.arg(0),
      isInline: true,
      retype: (text) =>
        pattern.slice(0, match.index) +
        text.replace(/[{}]/g, '$&$&') +
        pattern.slice(match.index + token.length),
    };
  });
  return joined(call, segments);
}

export const joining: Functions = {
  format,
  concat: (call) =>
    call.args.some((arg) => isItems(arg.content()))
      ? call.each((index) => call.list(index)).flat()
      : joined(
          call,
          call.each((index) => argumentSegment(call, index)),
        ),
  string: (call) => joined(call, [argumentSegment(call, 0)]),
  join(call) {
    const separator = call.text(1);
    const items = call.list(0).map((item) => call.spell(item));
    return joined(
      call,
      items.flatMap((part, index) => (index ? [{ part: separator }, { part }] : [{ part }])),
    );
  },
};
