import { job } from '../../azapi/jobs';
import { ruleTable } from '../linting';

ruleTable('azapi-schema-validation', {
  off: {
    files: job('{}', 'schema_validation_enabled = false'),
    found: ['6 Schema validation is off for azapi_resource.job'],
    offered: { 'main.tf': job('{}') },
  },
  on: { files: job('{}', 'schema_validation_enabled = true') },
  "the caller's choice": { files: job('{}', 'schema_validation_enabled = var.validates') },
});
