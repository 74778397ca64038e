import { job, jobType, withContainers } from '../../azapi/jobs';
import { ruleTable } from '../linting';

const sized = (entry) => `{\nresources = {\n# Agreed with finance\ncpu = 1\n${entry}}\n}`;
const twoContainers = (entry) => job(`jsonencode(${withContainers(`[${sized(entry)}, ${sized(entry)}]`)})`);
const locals = (entry) => `locals {\n  body = { ${entry}tags = {} }\n}\n`;
const reader = 'output "body" {\n  value = local.body\n}\n';

ruleTable('azapi-read-only', {
  'inside a list': {
    files: twoContainers('ephemeralStorage = "2Gi"\n'),
    found: [
      '8 properties.template.containers.0.resources.ephemeralStorage of azapi_resource.job is read-only, so the provider refuses the body. Remove it.',
      '14 properties.template.containers.1.resources.ephemeralStorage',
    ],
    fixed: { 'main.tf': twoContainers('') },
  },
  'in a local of another file': {
    files: { 'main.tf': job('local.body'), 'locals.tf': locals('id = 1, ') },
    found: ['locals.tf:2 id of azapi_resource.job'],
    fixed: { 'locals.tf': locals('') },
  },
  'in a local that others use': {
    files: { 'main.tf': job('local.body') + reader, 'locals.tf': locals('id = 1, ') },
    found: ['locals.tf:2 id of'],
    offered: { 'locals.tf': locals('') },
  },
  'in an update': {
    files: job('{ id = 1, tags = {} }', '', jobType, 'azapi_update_resource'),
    found: ['4 id of azapi_update_resource.job is read-only, so the provider never sends it.'],
    fixed: { 'main.tf': job('{ tags = {} }', '', jobType, 'azapi_update_resource') },
  },
  'in an API version that we lack': {
    files: job('{ id = 1 }', '', 'Microsoft.App/jobs@2024-04-04'),
    found: ['4 id of azapi_resource.job is read-only in API version 2024-03-01, the closest'],
  },
  'in an action': { files: job('{ id = 1 }', '', jobType, 'azapi_resource_action') },
});
