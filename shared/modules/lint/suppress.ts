import { UserError } from '../../support/user-error';
import { indentAt, lineStartOf } from '../../syntax/hcl/layout';
import type { Operation } from '../tree/editor';
import { isAlwaysOn } from './codes';
import { codeLineStartOf, ignoreMarker } from './directives';
import type { CodeFinding } from './rule';

/** Writes the comment that suppresses a finding, above its line. */
export function suppress({ code, path, range }: CodeFinding, reason: string): Operation {
  return (editor) => {
    if (isAlwaysOn(code)) throw new UserError('This finding cannot be suppressed. Fix it instead.');
    const oneLine = reason.replace(/[\s\p{Cc}]+/gu, ' ').trim();
    if (!oneLine) throw new UserError('Give a reason, for whoever reads the code next.');
    const file = editor.file(path);
    const line = codeLineStartOf(file, range.start);
    const above = lineStartOf(file, line - 1);
    // TFLint's comment works only from directly above its line.
    const start = /^\s*(#|\/\/)\s*tflint-ignore:/.test(file.text.slice(above, line)) ? above : line;
    const text = `${indentAt(file, line)}# ${ignoreMarker}: ${code} -- ${oneLine}\n`;
    editor.edit(file, [{ start, end: start, text }]);
  };
}
