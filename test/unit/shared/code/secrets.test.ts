import { describe, expect, it } from 'vitest';
import { importProject } from '../../../../shared/migrate/import';
import {
  armMaintenance,
  automationBlock,
  codeIn,
  maintenanceBlock,
  shown,
  templateOf,
} from '../../../support/code';
import { filesOf, findingsOf } from '../../../support/core';
import { inCode, inProject, reported, sentences } from '../../../support/effect';
import { automation, now, project, schedule } from '../../../support/projects';
import { line, rewritten } from '../../../support/rewrite';

const secret = (name, value?, more = '') =>
  `variable "${name}" {\nsensitive = true\n${more}\n${value ? `default = ${value}` : ''}\n}\n`;
const declared = [
  secret('pw', '"SECRET"', 'type = string'),
  secret('creds', '{ user = "SECRET", port = 1, on = true }'),
  secret('absent'),
  secret('names', '["a"]', 'type = set(string)'),
  'variable "token" { ephemeral = true }',
  'locals { loud = upper(var.pw) }\n',
].join('\n');
const tagged = (code, before = declared) => before + maintenanceBlock({}, { tags: `{ t = ${code} }` });
const imported = (files, into?) => importProject('p', codeIn(files).schedules, { adopt: null, into }, now);

describe('a secret in Terraform', () => {
  it.each([
    ['var.pw', '${secret:pw}'],
    ['var.token', '${secret:token}'],
    ['"a ${var.pw} b ${var.creds.user}"', 'a ${secret:pw} b ${secret:creds_user}'],
    ['format("%s/x", var.pw)', '${secret:pw}/x'],
    ['try(var.absent.key, null)', '${secret:absent_key}'],
    ['var.absent["key"]', '${secret:absent_key}'],
    ['var.creds.port', '${secret:creds_port}'],
    ['var.pw != null && var.pw != "" && var.creds.on ? coalesce(var.pw, "x") : "no"', '${secret:pw}'],
    ['join(",", keys(var.creds))', 'on,port,user'],
    ['sensitive("SECRET")', '${secret:t}'],
    ['local.loud', '${secret:pw_in_t}'],
    ['format("%q", var.pw)', '${secret:pw_in_t}'],
    ['format("%10s", var.pw)', '${secret:pw_in_t}'],
    ['replace(var.pw, "S", "s")', '${secret:pw_in_t}'],
    ['trimspace(var.pw)', '${secret:pw_in_t}'],
    ['substr(var.pw, 0, 2)', '${secret:pw_in_t}'],
    ['base64encode(var.pw)', '${secret:pw_in_t}'],
    ['sha256(var.pw)', '${secret:pw_in_t}'],
    ['jsonencode(var.pw)', '${secret:pw_in_t}'],
    ['jsondecode(var.pw).a', '${secret:pw_in_t}'],
    ['var.pw == "a" ? "x" : "y"', '${secret:pw_in_t}'],
    ['one(var.names)', '${secret:names_in_t}'],
    ['nonsensitive(var.pw)', 'SECRET'],
    ['nonsensitive("${lower(local.loud)}-${var.creds.port}")', 'secret-1'],
    ['one(nonsensitive(var.names))', 'a'],
  ])('reads %s as %s', (code, text) => {
    expect(shown(tagged(code)).entry.tags).toEqual({ t: text });
  });

  it('is one where only a module marks it, and each call has its own', () => {
    const call = (name) => `module "${name}" {\nsource = "./m"\nname = "${name}"\npw = "SECRET-${name}"\n}\n`;
    const { file, notes } = imported({
      'main.tf': call('a') + call('b'),
      'm/main.tf': `variable "name" {}\n${secret('pw')}${maintenanceBlock({}, { name: 'var.name', tags: '{ t = var.pw }' })}`,
    });
    expect(file.schedules.map(({ tags }) => tags.t)).toEqual(['${secret:pw}', '${secret:pw_2}']);
    expect(notes[1]).toContain('module.b.var.pw at m/main.tf:2');
  });

  it('takes no name that the project has, or that a plain text seems to refer to', () => {
    const into = project([automation({ description: '${secret:pw_2}' })], { secrets: ['pw'] });
    expect(imported(tagged('var.pw'), into).file.secrets).toEqual(['pw', 'pw_3']);
  });

  it('keeps its name inside a template that Terraform deploys', () => {
    const [text] = Object.values(
      templateOf([{ ...armMaintenance(), tags: { a: "[parameters('p')]", b: 'x ${var.pw}' } }], {
        parameters: { p: { type: 'securestring' } },
      }),
    );
    const { entry } = shown(`${declared}resource "azurerm_resource_group_template_deployment" "a" {
parameters_content = jsonencode({ p = { value = var.creds.user } })
template_content = <<EOT\n${text}\nEOT\n}`);
    expect(entry.tags).toEqual({ a: '${secret:creds_user}', b: 'x ${secret:pw}' });
  });

  it('as the subscription hides no date and no assignment', () => {
    const { runs, entry } = shown(`${secret('sub', '"SECRET"')}
provider "azurerm" { subscription_id = var.sub }
${maintenanceBlock()}
resource "azurerm_maintenance_assignment_virtual_machine" "a" {
  location = "uksouth"
  virtual_machine_id = azurerm_linux_virtual_machine.a.id
  maintenance_configuration_id = "/subscriptions/\${var.sub}/resourceGroups/rg/providers/Microsoft.Maintenance/maintenanceConfigurations/mc"
}
resource "azurerm_linux_virtual_machine" "a" {}`);
    expect(runs).toEqual(['2027-01-03T22:00:00+00:00', '2027-01-10T22:00:00+00:00']);
    expect(entry.machines).toMatchObject([{ expression: 'azurerm_linux_virtual_machine.a.id' }]);
  });
});

const template = (expression, value = 'SECRET') => ({
  ...templateOf([{ ...armMaintenance(), tags: { t: expression } }], {
    parameters: {
      pw: { type: 'SecureString' },
      vault: { type: 'string' },
      absent: { type: 'secureObject' },
      creds: { type: 'secureObject', defaultValue: { user: 'SECRET', on: true } },
    },
  }),
  'azuredeploy.parameters.json': JSON.stringify({
    parameters: { pw: { value }, vault: { reference: { secretName: 'x' } } },
  }),
});

describe('a secret in a template', () => {
  it.each([
    ["[format('a {0}', parameters('pw'))]", 'a ${secret:pw}'],
    ["[parameters('vault')]", '${secret:vault}'],
    ["[parameters('absent').key]", '${secret:absent_key}'],
    ["[if(parameters('creds').on, parameters('creds').user, '')]", '${secret:creds_user}'],
    ["[if(or(empty(parameters('pw')), equals(parameters('pw'), '')), 'no', 'yes')]", 'yes'],
    ["[toUpper(parameters('pw'))]", '${secret:pw_in_t}'],
    ["[replace(parameters('pw'), 'a', 'b')]", '${secret:pw_in_t}'],
    ["[base64(parameters('pw'))]", '${secret:pw_in_t}'],
    ["[string(parameters('creds'))]", '${secret:creds_user_in_t}'],
  ])('reads %s as %s', (code, text) => {
    expect(shown(template(code)).entry.tags).toEqual({ t: text });
  });
});

describe('an edit beside a secret', () => {
  const files = { 'main.tf': declared + automationBlock({ description: '"calls ${var.pw} daily"' }) };

  it('changes the plain text on both sides, and leaves the expression', () => {
    expect(rewritten(files, 'description=calls up ${secret:pw} now daily').diff).toEqual(
      line('description = "calls «→up »${var.pw} «→now »daily"'),
    );
    const { after } = rewritten(template("[concat('a ', parameters('pw'))]"), 'tags.t=a b ${secret:pw}');
    expect(after['azuredeploy.json']).toContain("[concat('a b ', parameters('pw'))]");
  });

  it('adds and removes tags', () => {
    const code = { 'main.tf': tagged('var.pw') };
    expect(rewritten(code, 'tags.u=1').diff).toEqual(line('tags = { t = var.pw«→, u = "1"» }'));
    const removal = { kind: 'set', values: [{ field: ['tags'], value: { u: '1' } }] };
    expect(rewritten(code, removal).after['main.tf']).toMatch(/tags += \{\s+u = "1"\s+\}/);
  });

  it.each(['tags.t=plain', 'tags.u=${secret:pw}'])('refuses %s', (edit) => {
    expect(() => rewritten({ 'main.tf': tagged('var.pw') }, edit)).toThrow('A secret cannot be added');
  });
});

describe('a comparison', () => {
  const said = (before, after) =>
    reported(before, after).schedules.flatMap(({ consequences }) => sentences(consequences));
  const encoded = (value, key = 'p') =>
    inCode({ 'main.tf': tagged(`jsonencode({ ${key} = var.pw })`, secret('pw', value)) });
  const computed = ['What is computed from the secret var.pw changes.'];

  it('sees a change in what is computed from a secret, with its value or without', () => {
    expect(said(encoded('"a"'), encoded('"b"'))).toEqual(computed);
    expect(said(encoded(undefined), encoded(undefined, 'q'))).toEqual(computed);
    const replaced = (value) => inCode(template("[replace(parameters('pw'), 'a', 'b')]", value));
    expect(said(replaced('a'), replaced('c'))).toEqual([
      "What is computed from the secret parameters('pw') changes.",
    ]);
    expect(said(replaced('a'), replaced('b'))).toEqual([]);
  });

  it('goes by the secret itself where the result cannot be worked out', () => {
    const hashed = (value) => inCode({ 'main.tf': tagged('sha256(var.pw)', secret('pw', value)) });
    expect(said(hashed('"a"'), hashed('"b"'))).toEqual(computed);
    expect(said(hashed('"a"'), hashed('"a"'))).toEqual([]);
    const packed = (value) => inCode(template("[base64(parameters('pw'))]", value));
    expect(said(packed('a'), packed('b'))).toHaveLength(1);
  });

  it('sees none where one side lacks the value', () => {
    expect(reported(encoded('"a"'), encoded(undefined)).differs).toBe(false);
  });

  it('sees a name that is no longer listed', () => {
    const schedules = [schedule({ tags: { t: '${secret:pw}' } })];
    expect(said(inProject(schedules, { secrets: ['pw'] }), inProject(schedules))).toEqual([
      'pw is no longer a secret, so Azure gets the reference to it as plain text.',
    ]);
  });
});

describe('a reference in a project', () => {
  const schedules = [automation({ description: 'a ${secret:pw}' })];

  it('is text unless its name is listed, and always in format 1', () => {
    for (const changes of [{}, { secrets: ['other'] }, { formatVersion: 1, secrets: ['pw'] }])
      expect(filesOf(project(schedules, changes)).get('schedules.tf')).toContain('"a $${secret:pw}"');
  });

  it('stops the export in a tag whose name Azure would lower', () => {
    const tags = { Hook: '${secret:pw}' };
    expect(() => filesOf(project([schedule({ tags })], { secrets: ['pw'] }))).toThrow('print its secret');
  });

  it('is checked once the project lists secrets', () => {
    const found = (changes) =>
      findingsOf(project(schedules, changes))
        .filter(({ code }) => code === 'secret-invalid')
        .map(({ severity }) => severity);
    expect([{}, { secrets: ['pw'] }, { secrets: ['other'] }, { secrets: ['pw', 'A-b'] }].map(found)).toEqual([
      [],
      [],
      ['warning'],
      ['error'],
    ]);
  });
});
