import { describe, expect, it } from 'vitest';
import { after, changedLines, foundIn, rootsOf, shown } from '../../../../support/terraform-code';

const head = 'variable "day" {}\nlocals {\nhours = 4\ndays = ["Monday"]\n}\n';
const azapi = (body, type = '"Microsoft.Jobs/jobs@2027-01-01"') =>
  `${head}resource "azapi_resource" "a" {\ntype = ${type}\nname = "j"\nparent_id = azurerm_group.g.id\nbody = ${body}\n}\nresource "azurerm_group" "g" {}\n`;
const deployment = (rest, type = 'azurerm_resource_group_template_deployment') =>
  `${head}resource "${type}" "d" {\n${rest}\n}\n`;

const asObject =
  '{\nlength = "PT${local.hours}H"\nstart = "${var.day}T03:00"\ndays = local.days\nevery = 1\n}';
const asText = (from) =>
  `{
      "length": "PT\${${from}hours}H",
      "start": "\${var_day}T03:00",
      "days": \${jsonencode(${from}days)},
      "every": 1
    }`.replace('var_day', from ? 'var.day' : 'day');
const heredoc = (text) => `<<-JSON\n    ${text}\n    JSON`;
const template = (properties, rest = '') =>
  `{ ${rest}"resources": [{ "type": "Microsoft.Jobs/jobs", "apiVersion": "2027-01-01", "name": "j", "properties": ${properties} }] }`;

const forms = [
  ['an azapi object', { 'main.tf': azapi(`{\nproperties = ${asObject}\n}`) }],
  ['azapi with jsonencode', { 'main.tf': azapi(`jsonencode({\nproperties = ${asObject}\n})`) }],
  ['an azapi heredoc', { 'main.tf': azapi(heredoc(`{ "properties": ${asText('local.')} }`)) }],
  [
    'a template in a heredoc',
    { 'main.tf': deployment(`template_content = ${heredoc(template(asText('local.')))}`) },
  ],
  [
    'a template with jsonencode',
    { 'main.tf': deployment(`template_content = jsonencode(${template(asObject)})`) },
  ],
  [
    'a template file',
    {
      'main.tf': deployment(
        'template_body = templatefile("t.tftpl", { hours = local.hours, days = local.days, day = var.day })',
        'azurerm_template_deployment',
      ),
      't.tftpl': template(asText('')),
    },
  ],
];

describe.each(forms)('%s', (_, files) => {
  const [resource] = foundIn(files);
  const properties = { length: 'PT4H', start: '<day>T03:00', days: ['Monday'], every: 1 };
  const edited = (path, value) => after(files, resource.assign(['properties', ...path], value));

  it('reads as Azure gets it', () => {
    expect(resource).toMatchObject({ kind: 'arm', type: 'Microsoft.Jobs/jobs' });
    expect(shown(resource.body)).toMatchObject({ name: 'j', apiVersion: '2027-01-01', properties });
  });

  it('has the line of a value', () => {
    const { file, line } = resource.placeOf(['properties', 'every']);
    expect(files[file].split('\n')[line - 1]).toMatch(/every"?\s*[:=] 1/);
  });

  it('is edited where the value is written', () => {
    expect(changedLines(files, edited(['length'], 'PT2H'))).toEqual(['- hours = 4', '+ hours = 2']);
    expect(changedLines(files, edited(['days', 1], 'Friday'))).toEqual([
      '- days = ["Monday"]',
      '+ days = ["Monday", "Friday"]',
    ]);
  });

  it.each([
    ['every', 2, 2],
    ['start', '\uffffT04:30', '<day>T04:30'],
    ['added', '${x}', '${x}'],
    ['every', undefined, undefined],
  ])('takes %s = %j', (key, value, expected) => {
    expect(shown(foundIn(edited([key], value))[0].body).properties).toEqual({
      ...properties,
      [key]: expected,
    });
  });
});

describe('a deployment', () => {
  const file = template(
    '{ "at": "[parameters(\'at\')]" }',
    '"parameters": { "at": { "type": "string", "defaultValue": "01:00" } }, ',
  );

  it.each([
    ['parameters_content = jsonencode({ at = { value = "03:00" } })', '03:00', undefined],
    [`parameters_content = ${heredoc('{ "at": { "value": "03:00" } }')}`, '03:00', undefined],
    ['parameters_content = jsonencode({})', '01:00', undefined],
    ['parameters = { at = "03:00" }', '03:00', 'azurerm_template_deployment'],
    ['parameters { at = "03:00" }', '03:00', 'azurerm_template_deployment'],
    ['parameters_body = "{\\"at\\": {\\"value\\": \\"03:00\\"}}"', '03:00', 'azurerm_template_deployment'],
  ])('passes on %s, and takes edits there', (parameters, at, type) => {
    const files = {
      'main.tf': deployment(
        `${type ? 'template_body' : 'template_content'} = file("t.json")\n${parameters}`,
        type,
      ),
      't.json': file,
    };
    const [resource] = foundIn(files);
    expect(resource.body.properties).toEqual({ at });
    const edited = after(files, resource.assign(['properties', 'at'], '04:00'));
    expect([foundIn(edited)[0].body.properties, edited['t.json']]).toEqual([{ at: '04:00' }, file]);
  });

  it.each([
    [deployment('template_content = file("absent.json")'), /absent.json is not in the open folder/],
    [deployment('template_spec_version_id = "x"'), /is not in the code/],
    [azapi('{}', 'var.day'), /The type of azapi_resource.a is not known/],
    [azapi('{}').replace('azapi_resource', 'azapi_update_resource'), /Its changes are not shown/],
  ])('that cannot be read is a problem (%#)', (code, message) => {
    expect(rootsOf({ 'main.tf': code })[0].problems).toMatchObject([
      { message: expect.stringMatching(message) },
    ]);
  });
});

it('keeps an azapi resource whose body is unknown', () => {
  expect(shown(foundIn({ 'main.tf': azapi('var.day') })[0].body)).toEqual({
    name: 'j',
    apiVersion: '2027-01-01',
    parentId: '<azurerm_group.g id>',
    properties: '<day>',
  });
});
