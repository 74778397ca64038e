import { encodedBody, job, jobType, lifecycle, plainBody, requiring } from '../../azapi/jobs';
import { ruleTable } from '../linting';

const on = (version, code) => ({ 'main.tf': code, 'terraform.tf': requiring(version) });
const naming = (...paths) => `ignore_body_changes = [${paths.map((path) => `"${path}"`).join(', ')}]`;
const containers = 'properties.template.containers';

ruleTable('azapi-ignore-changes', {
  'a list under an ignored path on 1.x': {
    files: job(encodedBody, `${naming('properties.template')}\n\n${lifecycle('all')}`),
    found: [`6 Add ${containers} to ignore_body_changes.`],
    fixed: {
      'main.tf': job(encodedBody, `${naming('properties.template', containers)}\n\n${lifecycle('all')}`),
    },
  },
  'a list that gains nothing': {
    files: job('jsonencode({ properties = { configuration = { registries = [] } } })', naming('properties')),
  },
  'a path into a list': {
    files: on('~> 2.12', job(plainBody, naming(`${containers}.0.name`))),
    found: [
      `6 ignore_body_changes cannot ignore a property inside a list. Ignore the whole list ${containers} instead.`,
    ],
    offered: { 'main.tf': job(plainBody, naming(containers)) },
  },
  'the 1.x form on 2.x': {
    files: on('~> 2.3.0', job(encodedBody, naming('a'))),
    found: [
      '6 The module asks for azapi ~> 2.3.0. azapi 2.0 removed ignore_body_changes from azapi_resource.',
    ],
    fixed: { 'main.tf': job(plainBody, lifecycle('[body.a]')) },
  },
  'the 1.x form beside all': {
    files: on('>= 2.0', job(plainBody, `${naming('a')}\n\n${lifecycle('all')}`)),
    found: ['6 The module asks for azapi >= 2.0. azapi 2.0 to 2.11 have no ignore_body_changes.'],
    offered: { 'main.tf': job(plainBody, lifecycle('[body.a]')) },
  },
  'its return in 2.12': { files: on('>= 2.12', job(plainBody, naming('properties.template'))) },
  'which an update lacks': {
    files: on('>= 2.12', job(plainBody, 'ignore_body_changes = var.paths', jobType, 'azapi_update_resource')),
    found: [
      '6 The module asks for azapi >= 2.12. azapi 2.0 removed ignore_body_changes from azapi_update_resource.',
    ],
  },
  'before 1.9': {
    files: on('1.8.0', job(encodedBody, naming('a'))),
    found: ['6 The module asks for azapi 1.8.0. ignore_body_changes needs azapi 1.9.0.'],
  },
  'the 2.x form on 1.x': {
    files: on('1.10.0', job(encodedBody, `${naming('a')}\n\n${lifecycle('[body.b]')}`)),
    found: ['9 The module asks for azapi 1.10.0. lifecycle.ignore_changes cannot ignore part of a body'],
    fixed: { 'main.tf': job(encodedBody, naming('a', 'b')) },
  },
  'the 2.x form on a text body': {
    files: on('~> 2.0', job(encodedBody, lifecycle('[body.b]'))),
    found: ['7 The module asks for azapi ~> 2.0. lifecycle.ignore_changes cannot ignore'],
    fixed: { 'main.tf': job(plainBody, lifecycle('[body.b]')) },
  },
  'the 2.x form on an object from 1.13': { files: on('~> 1.13', job(plainBody, lifecycle('[body.b]'))) },
});
