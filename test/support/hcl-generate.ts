import fc from 'fast-check';
import { printTokens, scan } from '../../shared/syntax/hcl/scan';

// Code is first made with marks where its layout is free, and the marks are then filled in.
const blanks = ['', '', ' ', ' ', '  ', '\t'];
const lineEnds = [
  '\n',
  '\n',
  '\n',
  '\n  ',
  '\n\n',
  ' \n\t',
  ' # c\n',
  '// "c ${\n',
  '\n# é {\n',
  ' /* c */\n',
];
const fillings = {
  '·': [...blanks, ...blanks, ...blanks, ' /* c */ ', ' /* c\n*/'],
  '¶': [...blanks, ...blanks, ...lineEnds],
  '↵': lineEnds,
};

const one = fc.constantFrom;
const many = (item, maxLength, glue = '') => fc.array(item, { maxLength }).map((items) => items.join(glue));
const code = (strings, ...parts) =>
  fc.tuple(...parts).map((values) => String.raw({ raw: strings }, ...values));
const maybe = (part) => fc.oneof(fc.constant(''), part);

const name = one('a', 'b', 'k', 'v', 'var', 'long_name', 'with-dash', '_x1', 'größe', '名前', 'in', 'if');
const number = one('0', '7', '007', '1.5', '2e3', '1.25E-2', '12345678901234567890');
const operator = one('||', '&&', '==', '!=', '<', '<=', '>', '>=', '+', ' -', ' *', ' / ', '%');
const words = ['a', ' ', '  ', '\t', '$a', '% ', '$${', '%%{', '}', '#', '/*', 'é', 'e\u0301', '漢', '👩‍👩‍👧'];
const quotedText = many(one(...words, '\\n', '\\"', '\\\\', '\\t', '\\r', '\\u00e9', '\\U0001F600'), 4);
const heredocText = many(
  one(...words, '"', '\\', '\n', '\n', '\n  ', '\n    ', '\n\t', '\n\u0085', '\n\ufeff', 'EOTS'),
  6,
);
const strip = one('', '', '~');
const loopHead = code`for ${name}${maybe(code`·,·${one('i', 'j')}`)} in `;

function templateOf(text, expression) {
  const sequence = (sign, inside) => code`${one(sign)}{${strip}¶${inside}¶${strip}}`;
  const directive = (inside) => sequence('%', inside);
  const flat = many(fc.oneof(text, text, sequence('$', expression)), 3);
  const otherwise = maybe(code`${directive(one('else'))}${flat}`);
  return fc.oneof(
    flat,
    flat,
    code`${text}${directive(code`if ${expression}`)}${flat}${otherwise}${directive(one('endif'))}${text}`,
    code`${text}${directive(code`${loopHead}${expression}`)}${flat}${directive(one('endfor'))}${text}`,
  );
}

const heredocOf = (body) => code`<<${one('', '-')}EOT\n${one('', '  ')}${body}\n${one('', '  ')}EOT`;
const leaf = fc.oneof(name, number, one('true', 'false', 'null'), code`"${quotedText}"`);

/** `term` can take steps, `inline` can stand anywhere, and `value` needs a line end after it if it is a heredoc. */
function grammarAbove({ inline, value }) {
  const commas = (item) => fc.oneof(many(item, 3, '¶,¶'), code`${item}¶,`);
  const key = fc.oneof(name, name, number, one('null', 'a.b'), code`"${quotedText}"`, code`(${inline})`);
  const pair = (right) => code`${key}·${one('=', '=', ':')}·${right}`;
  const filter = maybe(code` ¶if ${inline}`);
  const enclosed = fc.oneof(inline, inline, code`${value}\n`);
  const tuple = fc.oneof(code`[¶${commas(enclosed)}¶]`, code`[↵${many(code`  ${enclosed},↵`, 3)}]`);
  const object = fc.oneof(
    code`{·${many(pair(inline), 3, '·,·')}·}`,
    code`{↵${many(fc.oneof(code`${pair(value)}\n`, code`${pair(inline)}${one('', ',')}↵`), 3)}}`,
  );
  const term = fc.oneof(
    name,
    tuple,
    object,
    code`"${templateOf(quotedText, inline)}"`,
    code`(¶${enclosed}¶${maybe(code`${operator}¶${inline}`)})`,
    code`${one('f', 'provider::p::f')}·(¶${fc.oneof(commas(enclosed), code`${inline} ...`)}¶)`,
    code`[¶${loopHead}${inline}¶: ¶${inline}${filter}¶]`,
    code`{¶${loopHead}${inline}¶: ${inline}¶=>¶${inline}${one('', ' ...')}${filter}¶}`,
  );
  const step = fc.oneof(code`·.·${name}`, code`·[¶${inline}¶]`, one('[*]', '.0.a', '.*.a[0]', '[0]'));
  const operand = code`${one('', '', '', '', '-', '!', '-·-')}${fc.oneof(leaf, term, code`${term}${many(step, 3)}`)}`;
  const chain = code`${operand}${many(code`·${operator}·${fc.oneof(leaf, inline)}`, 3)}`;
  const wider = fc.oneof(leaf, operand, operand, chain, code`${operand}·?·${inline}·:·${inline}`);
  const heredoc = heredocOf(fc.oneof(heredocText, templateOf(heredocText, inline)));
  return { inline: wider, value: fc.oneof(wider, wider, wider, tuple, object, heredoc) };
}

const simple = grammarAbove({ inline: leaf, value: fc.oneof(leaf, heredocOf(heredocText)) });
const rich = grammarAbove(simple);
const value = fc.oneof(leaf, simple.value, simple.value, rich.value);

function bodyOf(depth) {
  const attribute = value.map((text) => `·=·${text}${text.endsWith('EOT') ? '\n' : '·↵'}`);
  const labels = many(fc.oneof(code` "${quotedText}"`, one(' "x"', ' "y"', '""', ' "x" bare')), 2);
  const inside =
    depth > 0 && fc.oneof(code`↵${bodyOf(depth - 1)}`, one(''), code`·${name}·=·${simple.inline}`);
  const rest = inside ? fc.oneof(attribute, code`${labels}·{${inside}·}↵`) : attribute;
  return fc
    .array(fc.tuple(name, rest), { minLength: 1, maxLength: 4 })
    .map((items) => items.map(([first, text], index) => ['·', first, index, text].join('')).join(''));
}

/** The same seed gives the same choices, and seed 0 always the first, which is what shrinking aims for. */
function chooser(seed) {
  let state = seed;
  return (choices) => choices[(state = (state * 48271) % 2147483647) % choices.length];
}

function filled(text, seed) {
  const choose = chooser(seed);
  return text.replace(/[·¶↵]/g, (mark) => choose(fillings[mark]));
}

export const validCode = fc.tuple(fc.oneof(leaf, simple.value), fc.nat()).map((parts) => filled(...parts));

export const validFile = fc
  .tuple(
    one('', '', '', '\ufeff'),
    bodyOf(2),
    fc.nat(),
    one('\n', '\n', '\r\n'),
    one('', '', '# end', 'z = 1'),
  )
  .map(([mark, body, seed, lineEnd, tail]) => mark + filled(body, seed).replaceAll('\n', lineEnd) + tail);

const splinter = one(
  ...Array.from('{}[]()"\\$%~,.:?=<>!-*/#&;\'\n\r\t 0ea'),
  '${',
  '%{',
  '~}',
  '/*',
  '*/',
  '<<EOT\n',
  'EOT',
  'for ',
  '...',
  '=>',
  '::',
  '\u00a0',
  '\u0085',
  '\ufeff',
  '',
);

/** A valid file after a few slips of the keyboard. Most are broken, and some are not. */
export const mutatedFile = fc
  .tuple(
    validFile,
    fc.array(fc.tuple(fc.nat(), one(0, 0, 1, 1, 5), splinter), { minLength: 1, maxLength: 2 }),
  )
  .map(([text, slips]) => {
    const characters = Array.from(text);
    for (const [at, removed, added] of slips) characters.splice(at % characters.length, removed, added);
    return characters.join('');
  });

/** The same tokens with other blanks between them. */
export function scrambled(text, seed) {
  const choose = chooser(seed + 1);
  const tokens = scan(text);
  return printTokens(
    tokens.map((token, index) => {
      const previous = tokens[index - 1];
      const isInText = ['text', 'openQuote', 'openHeredoc', 'closeSequence', 'closeHeredoc', 'comment'];
      if (!previous || token.kind === 'end' || isInText.includes(previous.kind)) return token;
      return { ...token, gap: choose(token.gap && previous.kind !== 'newline' ? blanks.slice(2) : blanks) };
    }),
  );
}
