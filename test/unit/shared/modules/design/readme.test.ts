import { describe, expect, it } from 'vitest';
import { setVariableArgument } from '../../../../../shared/modules/design/edit-validations';
import { refreshReadme } from '../../../../../shared/modules/design/readme';
import { renameVariable } from '../../../../../shared/modules/design/rename';
import { addVariable, removeVariable } from '../../../../../shared/modules/design/variables';
import { quote } from '../../../../../shared/syntax/hcl/print';
import { Bench } from '../../../../support/design';

const main =
  'variable "a_b" {\n  description = "First."\n  type        = string\n}\n\nvariable "z" {\n  description = "Last."\n  default     = 1\n}\n';
const first = '| <a name="input_a_b"></a> [a\\_b](#input\\_a\\_b) | First. | `string` | n/a | yes |';
const last = '| <a name="input_z"></a> [z](#input\\_z) | Out of date. | `number` | `1` | no |';
const readme = [
  '# Mine',
  '## Inputs',
  'Prose.',
  '<!-- BEGIN_TF_DOCS -->',
  '## Providers',
  '',
  '| Name |',
  '|---|',
  '| azurerm |',
  '',
  '## Inputs',
  '',
  '| Name | Description | Type | Default | Required |',
  '|------|---|---|---|:---:|',
  first,
  last,
  '',
  '## Outputs',
  '',
  'No outputs.',
  '<!-- END_TF_DOCS -->',
  'More prose.',
  '',
].join('\r\n');
const bench = (text = readme) => new Bench({ 'main.tf': main, 'README.md': text });
const describing = (on, text) =>
  on.do(setVariableArgument('.', on.variable('a_b'), 'description', quote(text))).text('README.md');

describe('the README', () => {
  it('changes in the one cell that an edit touches', () => {
    expect(describing(bench(), 'Changed.')).toBe(readme.replace('First.', 'Changed.'));
  });

  it('keeps a description inside its cell', () => {
    expect(describing(bench(), 'a | b\n<!-- END_TF_DOCS --> $&')).toBe(
      readme.replace('First.', () => 'a \\| b<br/>&lt;!-- END_TF_DOCS --> $&'),
    );
  });

  it('gains, loses and renames rows in the style of the others', () => {
    const row = '| <a name="input_m"></a> [m](#input\\_m) | New. | `bool` | `true` | no |';
    const added = bench().do(
      addVariable('.', { name: 'm', description: 'New.', type: 'bool', default: 'true' }),
    );
    expect(added.text('README.md')).toBe(readme.replace(last, `${row}\r\n${last}`));
    expect(bench().do(removeVariable('.', 'z')).text('README.md')).toBe(readme.replace(`${last}\r\n`, ''));
    expect(
      bench()
        .do(renameVariable('.', 'a_b', 'c'))
        .text('README.md'),
    ).toBe(
      readme.replace(first, '| <a name="input_c"></a> [c](#input\\_c) | First. | `string` | n/a | yes |'),
    );
  });

  it('is left alone without markers, or in another format, until tables are asked for', () => {
    const document =
      '<!-- BEGIN_TF_DOCS -->\n## Required Inputs\n\n### a\\_b\n\nDescription: First.\n<!-- END_TF_DOCS -->\n';
    expect(describing(bench(document), 'Changed.')).toBe(document);
    expect(() => bench(document).do(refreshReadme('.'))).toThrow(/Run terraform-docs/);
    expect(describing(bench('# Mine\n'), 'Changed.')).toBe('# Mine\n');
    expect(bench('# Mine\n').do(refreshReadme('.')).text('README.md')).toBe(`# Mine

<!-- BEGIN_TF_DOCS -->
## Inputs

| Name | Description | Type | Default | Required |
| --- | --- | --- | --- | --- |
| \`a_b\` | First. | \`string\` | n/a | yes |
| \`z\` | Last. | \`any\` | \`1\` | no |

## Outputs

No outputs.
<!-- END_TF_DOCS -->
`);
  });
});
