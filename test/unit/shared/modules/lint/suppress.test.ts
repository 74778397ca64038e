import { expect, it } from 'vitest';
import { lintTree } from '../../../../../shared/modules/lint/lint';
import { suppress } from '../../../../../shared/modules/lint/suppress';
import { perform } from '../../../../../shared/modules/tree/editor';
import { readFiles } from '../../../../support/folders';
import { allRules, only, ruleTable, textsOf, treeOf } from './linting';

const ignore = 'patchwindow-ignore: tags-local, names-from-caller -- fixed by policy';
const lb = (label, above = '', after = '') =>
  `resource "azurerm_lb" "${label}" {\n${above}  name = "lb"${after}\n}\n`;

ruleTable('names-from-caller', {
  'suppressed on its line': { files: lb('a', '', ` # ${ignore}`) + lb('b'), found: ['5 '] },
  'suppressed above its line': { files: lb('a', `  // ${ignore}\n  # More.\n`) + lb('b'), found: ['7 '] },
  'suppressed above its block': { files: `# ${ignore}\n${lb('a')}${lb('b')}`, found: ['6 '] },
  'suppressed for its file': {
    files: { 'a.tf': `${lb('a')}# patchwindow-ignore-file: names-from-caller -- old\n`, 'main.tf': lb('b') },
    found: ['2 '],
  },
  'not by a comment after the line above': { files: lb('a', `  sku = "a" # ${ignore}\n`), found: ['3 '] },
  'not by a comment about another rule': {
    files: lb('a', '', ' # patchwindow-ignore: tags-local -- why'),
    found: ['2 '],
  },
  'not without a reason': {
    files: lb('a', '', ' # patchwindow-ignore: names-from-caller --'),
    found: ['2 '],
  },
  'not beside an unknown rule': {
    files: lb('a', '', ' # patchwindow-ignore: names-from-caller, x -- why'),
    found: ['2 '],
  },
  'not by text in a string': { files: lb('a', `  note = <<E\n# ${ignore}\nE\n`), found: ['5 '] },
});

ruleTable('suppression', {
  'no reason': {
    files: '# patchwindow-ignore: tags-local\n',
    found: ['1 This comment has no effect. Give the reason after " -- ".'],
  },
  'an unknown rule': {
    files: '// patchwindow-ignore-file: tag-locals -- why\n',
    found: ['1 This comment has no effect. There is no rule "tag-locals". Did you mean "tags-local"?'],
  },
  'no rule': { files: '# patchwindow-ignore\n', found: ['1 This comment has no effect. Name a rule'] },
  'a syntax error': {
    files: '# patchwindow-ignore: syntax -- why\n',
    found: ['1 This comment has no effect. "syntax" is always on.'],
  },
  'one that is right, and a mention': { files: `# ${ignore}\n# See patchwindow-ignore in the manual.\n` },
});

it('writes a comment that suppresses each finding of the unprincipled Brick', () => {
  const tree = treeOf(readFiles('test/fixtures/unprincipled'), 'unprincipled');
  const before = lintTree(tree, allRules);
  for (const finding of before) {
    const left = lintTree(perform(tree, suppress(finding, 'agreed')), allRules);
    expect(left.map(({ message }) => message)).not.toContain(finding.message);
    expect(left.filter(({ code }) => code !== finding.code)).toHaveLength(
      before.filter(({ code }) => code !== finding.code).length,
    );
  }
});

it("keeps the reason as text on one line, and leaves TFLint's comment beside its line", () => {
  const tree = treeOf(lb('a', '  # tflint-ignore: a\n').replaceAll('\n', '\r\n'));
  const [finding] = lintTree(tree, only('names-from-caller'));
  const comment = '  # patchwindow-ignore: names-from-caller -- a } b = "${c}" -- d\n';
  expect(textsOf(perform(tree, suppress(finding, ' a\n}\r\nb = "${c}"\u2028-- d ')))).toEqual({
    'main.tf': lb('a', `${comment}  # tflint-ignore: a\n`).replaceAll('\n', '\r\n'),
  });
  expect(() => perform(tree, suppress(finding, ' \n'))).toThrow('Give a reason');
});
