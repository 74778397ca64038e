import { UserError } from '../../support/user-error';
import { firstFreeName, quoted } from '../../support/words';
import { applyTextEdits, type TextEdit } from '../../syntax/hcl/edit';
import { formatHcl } from '../../syntax/hcl/format';
import { Reference, type BodyNode } from '../../syntax/hcl/nodes';
import { parseExpression, parseHcl } from '../../syntax/hcl/parse';
import { printHcl } from '../../syntax/hcl/print';
import { attributesOf, codeOf } from '../../syntax/hcl/query';
import { isName, scan } from '../../syntax/hcl/scan';
import type { Expression, HclFile } from '../../syntax/hcl/syntax';

/** Typed code as one tidy expression. Anything else is refused, so it cannot spill into the lines around it. */
export function checkedCode(typed: string): string {
  const code = typed.replaceAll('\r\n', '\n').trim();
  const { expression, problem } = parseExpression(code);
  if (problem) throw new UserError(problem.message);
  if (expression.start > 0 || expression.end < code.length)
    throw new UserError('Remove the comment. This field can keep one only inside brackets.');
  return formatHcl(`${code}\n`).trimEnd();
}

/** Code among the nodes of a block that is being built. */
export const verbatim = (code: string): Reference => new Reference(checkedCode(code));

export const printBlocks = (...body: BodyNode): string => formatHcl(printHcl(body));

/** Whatever their layout and comments. */
export function isSameCode(a: string, b: string): boolean {
  const words = (code: string): string =>
    scan(code)
      .flatMap(({ kind, text }) => (kind === 'newline' || kind === 'comment' || kind === ',' ? [] : text))
      .join(' ');
  return words(a) === words(b);
}

/** An expression on its own, so that a form can edit a part of it with the tools that edit files. */
export interface CodeFragment {
  readonly file: HclFile;
  readonly expression: Expression;
}

export function fragmentOf(code: string): CodeFragment | undefined {
  const file = parseHcl(`value = ${code}\n`, 'the value');
  const expression = attributesOf(file)[0]?.value;
  return expression && { file, expression };
}

export function editedFragment({ file }: CodeFragment, edits: readonly TextEdit[]): string {
  const edited = applyTextEdits(file, edits);
  return codeOf(edited, attributesOf(edited)[0]?.value ?? edited);
}

export function requireName(name: string, taken: readonly string[] = []): void {
  if (name === '') throw new UserError('Give it a name.');
  if (!isName(name))
    throw new UserError(`${quoted(name)} is not a name. Start with a letter, and use letters, digits and _.`);
  if (taken.includes(name)) throw new UserError(`The name ${name} is taken.`);
}

export function unusedName(wanted: string, taken: readonly string[]): string {
  return firstFreeName(wanted, (name) => taken.includes(name));
}

export const namesOf = (declarations: readonly { readonly name: string }[]): string[] =>
  declarations.map(({ name }) => name);
