import { parseExpression, parseHcl } from '../../../../shared/syntax/hcl/parse';
import { attributesOf, blocksOf } from '../../../../shared/syntax/hcl/query';

export function expressionOf(code) {
  const { expression, problem } = parseExpression(code);
  if (problem) throw new Error(`${code.slice(0, 200)}: ${problem.message}`);
  return expression;
}

/** From the text of a module, and the code of each value that its caller gives. */
export function inputScope(text, given) {
  const file = parseHcl(text);
  if (file.problems.length > 0) throw new Error(`${text}: ${file.problems[0].message}`);
  const locals = blocksOf(file, 'locals').flatMap(attributesOf);
  return {
    variables: new Map(blocksOf(file, 'variable').map((block) => [block.labels[0].value, block])),
    locals: new Map(locals.map(({ name, value }) => [name, value])),
    given: new Map(Object.entries(given).map(([name, code]) => [name, expressionOf(code)])),
  };
}

export const variable = (body) => `variable "x" {\n${body}\n}\n`;

export const rule = (condition, message = '"No."') =>
  `validation {\ncondition = ${condition}\nerror_message = ${message}\n}\n`;
