import { expect, it } from 'vitest';
import { remedyFor } from '../../../../../shared/modules/azapi/pasted-error';
import { perform } from '../../../../../shared/modules/tree/editor';
import { textsOf, treeOf } from '../lint/linting';
import { encodedBody, job, lifecycle, plainBody, withContainers } from './jobs';

const containers = 'properties.template.containers';
const storage = (index) => `${containers}.${index}.resources.ephemeralStorage`;
const errorFor = (paths, address = 'azapi_resource.job') =>
  [
    'Error: embedded schema validation failed: the `body` is invalid:',
    '`properties.environmentId` is required, but no definition was found',
    ...paths.map((path) => `\`${path}\` is not expected here, it's read only`),
    '',
    `  with ${address},`,
  ].join('\n');
const error = errorFor([storage(0), storage(1)]);
const other = job('{}').replace('"job"', '"other"');

function remedy(code, text, fallback = 'azapi_resource.job') {
  const tree = treeOf(code);
  const found = remedyFor(tree.at('.'), text, [], fallback);
  return { ...found, after: textsOf(perform(tree, found.apply))['main.tf'] };
}

it.each([
  ['as it is', error],
  ['with bars and CRLF', `╷\r\n${error.replace(/^/gm, '│ ').replaceAll('\n', '\r\n')}\r\n╵`],
  ['in colour', error.replace(/^/gm, '\u001b[31m│\u001b[0m \u001b[0m').replace('Error:', '\u001b[1;31m$&')],
  ['from a log', error.replace(/^/gm, '2027-01-01T10:00:00.123Z │ ')],
  ['wrapped anywhere', error.replace(/.{23}/g, '$&\n│ ')],
  ['with curly quotes', error.replace(/`([^`]*)`/g, '‘$1’').replaceAll("'", '’')],
  ['from a module instance', errorFor([storage(0)], 'module.a["x.y"].module.b.azapi_resource.job["night"]')],
])('reads the error %s', (_, text) =>
  expect(remedy(job(encodedBody) + other, text, 'azapi_resource.other')).toMatchObject({
    address: 'azapi_resource.job',
    remove: [],
    ignore: [containers],
  }),
);

it('names the list in the form that suits the version', () => {
  expect(remedy(job(encodedBody, `ignore_body_changes = ["a"]\n\n${lifecycle('all')}`), error)).toMatchObject(
    {
      after: job(encodedBody, `ignore_body_changes = ["a", "${containers}"]`),
      explanation: expect.stringContaining('takes the place of ignore_changes = all'),
    },
  );
  expect(remedy(job(plainBody), error).after).toBe(job(plainBody, lifecycle(`[body.${containers}]`)));
});

it('removes what is written, with no type data', () => {
  const site = (entry) =>
    job(
      withContainers(`[for n in var.n : { resources = { cpu = 1${entry} } }]`),
      '',
      'Acme.Web/sites@2020-01-01',
    );
  expect(remedy(site(', ephemeralStorage = n'), error)).toMatchObject({
    remove: [`${containers}.resources.ephemeralStorage`],
    ignore: [],
    after: site(''),
  });
});

it('says so where it can change nothing, or the error is about another resource', () => {
  const { explanation, after } = remedy(
    job('var.body'),
    errorFor(['properties.state'], 'azapi_resource.far'),
  );
  expect(after).toBe(job('var.body'));
  expect(explanation).toMatch(
    /azapi_resource.far, which is not in this module.*does not set properties.state/,
  );
});

it.each(['', errorFor([]), '`a` is not expected here. Do you mean `b`?'])('refuses %j', (text) =>
  expect(() => remedy(job(plainBody), text)).toThrow('names no read-only property'),
);
