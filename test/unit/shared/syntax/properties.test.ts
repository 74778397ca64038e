import fc from 'fast-check';
import { expect, it } from 'vitest';
import { applyTextEdits, replaceText } from '../../../../shared/syntax/hcl/edit';
import { parseHcl } from '../../../../shared/syntax/hcl/parse';
import { argumentOf, plainText } from '../../../../shared/syntax/hcl/query';
import { awkwardText } from '../../../support/hcl-edits';
import { properties } from '../../../support/hcl-properties';

it.each(Object.entries(properties))('%s', (_, property) => fc.assert(property, { numRuns: 600 }));

const textOf = (file) => plainText(argumentOf(file, 'v'));
const withText = (file, text) => applyTextEdits(file, replaceText(file, argumentOf(file, 'v'), text));

it('reads any text back, and only a heredoc in a CRLF file gives it CRLF', () => {
  const string = fc.constantFrom('"a"', '<<EOT\na\nEOT', '<<-EOT\n  a\n  EOT', '<<-EOT\nEOT');
  fc.assert(
    fc.property(string, fc.constantFrom('\n', '\r\n'), awkwardText, (code, lineEnd, text) => {
      const after = withText(parseHcl(`v = ${code}\n`.replaceAll('\n', lineEnd)), text);
      const isHeredoc = argumentOf(after, 'v').form === 'heredoc';
      expect(textOf(after)).toBe(isHeredoc && !text.includes('\r') ? text.replaceAll('\n', lineEnd) : text);
    }),
    { numRuns: 1000 },
  );
});

it('changes one line of the file for one line of a heredoc', () => {
  const lines = fc.array(fc.constantFrom('', ' ', '  a', '   a', '\t\ta', '    $${b}', '      '));
  const [opener, lineEnd] = [fc.constantFrom('<<', '<<-'), fc.constantFrom('\n', '\r\n')];
  fc.assert(
    fc.property(opener, lines, lines, lineEnd, lineEnd, (start, above, below, inFile, inForm) => {
      const source = [`v = ${start}EOT`, ...above, '  old', ...below, '  EOT', ''].join(inFile);
      const file = parseHcl(source);
      const typed = textOf(file).replace('old', 'new');
      const text = inForm === '\n' ? typed.replaceAll('\r', '') : typed;
      const changed = withText(file, text)
        .text.split('\n')
        .filter((line, index) => line !== source.split('\n')[index]);
      expect(changed.map((line) => line.trim())).toEqual(['new']);
    }),
  );
});
