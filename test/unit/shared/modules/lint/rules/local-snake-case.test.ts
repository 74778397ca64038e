import { ruleTable } from '../linting';

ruleTable('local-snake-case', {
  'renamed wherever it is used': {
    files: {
      'main.tf': 'locals {\n  fullName = "a"\n}\n',
      'outputs.tf': 'output "a" { value = "${local.fullName} local.fullName" }\n',
    },
    found: ['2 Write the local fullName in snake_case.'],
    fixed: {
      'main.tf': 'locals {\n  full_name = "a"\n}\n',
      'outputs.tf': 'output "a" { value = "${local.full_name} local.fullName" }\n',
    },
  },
  'two that want one name': {
    files: 'locals {\n  aB  = 1\n  a-b = 2\n}\n',
    found: ['2 ', '3 '],
    fixed: { 'main.tf': 'locals {\n  a_b = 1\n  a-b = 2\n}\n' },
  },
  'not renamed while a file cannot be searched': {
    files: { 'main.tf': 'locals {\n  fullName = "a"\n}\n', 'more.tf.json': '{}' },
    found: ['2 '],
  },
  'keys of a map, and a leading underscore': { files: 'locals {\n  _step = { camelCase = 1 }\n}\n' },
});
