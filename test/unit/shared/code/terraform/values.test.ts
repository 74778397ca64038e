import { describe, expect, it } from 'vitest';
import { foundIn, job, shown } from '../../../../support/terraform-code';

const surroundings = `
variable "open" { type = object({ at = optional(string, "01:00") }) }
variable "word" { type = string }
variable "old" {
  type    = "map"
  default = { a = ["b"] }
}
locals {
  tomorrow = formatdate("YYYY-MM-DD", timeadd(timestamp(), "24h"))
  evening  = "\${local.tomorrow}T19:40:00+02:00"
  broken   = 1 + "a"
}
resource "azurerm_group" "g" {
  location = "uksouth"
  note     = null
  identity { type = "System" }
}
resource "azurerm_group" "many" {
  for_each = toset(["k"])
  name     = each.key
}
resource "azurerm_group" "open" {
  count = length(var.word)
  name  = "same"
}
data "azurerm_group" "d" { name = "given" }
module "far" { source = "acme/other/azurerm" }
resource "time_offset" "next" { offset_days = 1 }
resource "time_offset" "from_clock" {
  base_rfc3339 = timestamp()
  offset_days  = 1
}
resource "time_offset" "from_clock_once" {
  base_rfc3339 = timestamp()
  offset_days  = 1
  lifecycle { ignore_changes = [base_rfc3339] }
}
resource "time_static" "retriggered" { triggers = { at = timestamp() } }
resource "time_rotating" "r" { rotation_days = 30 }
data "template_file" "t" {
  template = "\${file("\${path.module}/day.tpl")}"
  vars { day = "Friday" }
}
`;

function valueOf(code, inputs = {}) {
  const files = {
    'envs/prod/main.tf': job(`x = ${code}`),
    'envs/prod/rest.tf': surroundings,
    'envs/prod/day.tpl': 'on ${day}',
  };
  return foundIn(files, inputs)[0].body.x;
}

describe('what is known of a value', () => {
  it.each([
    ['var.open.at', '<open>'],
    ['try(var.open.at, "02:00")', '<open>'],
    ['"mc-${var.word}"', 'mc-<word>'],
    ['format("%s at %02d:00", var.word, 9)', '<word> at 09:00'],
    ['join("-", ["a", var.word])', 'a-<word>'],
    ['substr("abc${var.word}", 1, 2)', 'bc'],
    ['substr("abc${var.word}", 1, 3)', '<word>'],
    ['split("-", "a-${var.word}")[0]', '<word>'],
    ['tomap({ a = "b", c = module.far.c })', { a: 'b', c: '<module.far c>' }],
    ['jsondecode(jsonencode({ a = 1, b = var.word }))', { a: 1, b: '<word>' }],
    [
      'jsondecode("{\\"a\\": ${var.word}, \\"b\\": \\"x${var.word}\\", \\"c\\": 1}")',
      { a: '<word>', b: 'x<word>', c: 1 },
    ],
    ['local.evening', '<clock>T19:40:00+02:00'],
    ['coalesce(null, local.evening)', '<clock>T19:40:00+02:00'],
    ['try(local.evening, "")', '<clock>T19:40:00+02:00'],
    ['local.evening == "" ? "none" : "some"', 'some'],
    ['timeadd(local.evening, "5h")', '<clock>T00:40:00+02:00'],
    ['formatdate("hh:mm ZZZZZ", local.evening)', '19:40 +02:00'],
    ['formatdate("EEEE hh", local.evening)', '<clock> 19'],
    [`formatdate("YYYY-MM-DD'T'18:00:00Z", timeadd(plantimestamp(), "24h"))`, '<clock>T18:00:00Z'],
    [`formatdate("YYYY-MM-DD'T'18:00:00Z", var.word)`, '<word>T18:00:00<word>'],
    ['timeadd(timestamp(), "1h")', '<clock>T<clock>Z'],
    ['"${split("T", timestamp())[0]} 03:00"', '<clock> 03:00'],
    ['"${substr(time_offset.next.rfc3339, 0, 10)}T03:00:00Z"', '<stored>T03:00:00Z'],
    ['time_offset.next.year', '<stored>'],
    ['time_offset.from_clock.day', '<clock>'],
    ['time_offset.from_clock_once.day', '<stored>'],
    ['time_static.retriggered.day', '<clock>'],
    ['time_rotating.r.rotation_rfc3339', '<stored>T<stored>Z'],
    ['azurerm_group.g.location', 'uksouth'],
    ['try(azurerm_group.g.location, "")', 'uksouth'],
    ['lookup(azurerm_group.g, "location", "")', 'uksouth'],
    ['azurerm_group.g.note', '<azurerm_group.g note>'],
    ['azurerm_group.g.identity[0].type', 'System'],
    ['try(azurerm_group.g.identity[0].key, "none")', '<azurerm_group.g identity[0].key>'],
    ['azurerm_group.many["k"].id', '<azurerm_group.many["k"] id>'],
    ['lower(azurerm_group.g.id)', '<azurerm_group.g id>'],
    ['azurerm_group.g.id == "x" ? "a" : "b"', '<other>'],
    ['azurerm_group.g[*].location', ['uksouth']],
    ['azurerm_group.many', { k: { name: 'k', id: '<azurerm_group.many["k"] id>' } }],
    ['azurerm_group.open[0].name', 'same'],
    ['try(azurerm_group.open[0].name, "none")', '<word>'],
    ['length(azurerm_group.open)', '<word>'],
    ['data.azurerm_group.d.name', 'given'],
    ['data.azurerm_group.d.location', '<data.azurerm_group.d location>'],
    ['module.far.vm.id', '<module.far vm.id>'],
    ['terraform.workspace', '<terraform.workspace>'],
    ['basename(abspath(path.root))', 'prod'],
    ['basename(dirname(path.cwd))', 'envs'],
    ['basename(abspath("../.."))', '<other>'],
    ['file("${path.cwd}/day.tpl")', 'on ${day}'],
    ['data.template_file.t.rendered', 'on Friday'],
    ['var.old', { a: ['b'] }],
    ['map("a", list(1))', { a: [1] }],
    ['yamlencode({ a = 1 })', '<other>'],
    ['try(local.broken, "hidden")', '<other>'],
    ['try(local.absent, "hidden")', '<other>'],
    ['try(file("absent.txt"), "hidden")', '<other>'],
  ])('%s', (code, expected) => {
    expect(shown(valueOf(code))).toEqual(expected);
  });

  it('takes the workspace from the values', () => {
    expect(valueOf('terraform.workspace', { values: { 'terraform.workspace': 'prod' } })).toBe('prod');
  });

  it.each([
    ['upper(var.word)', 'The variable word has no value.', 'envs/prod/rest.tf', 3],
    ['local.broken', 'Each side of + must be a number, not a string.', 'envs/prod/rest.tf', 11],
    ['azurerm_group.g.id', 'azurerm_group.g.id is not known until Terraform runs.', 'envs/prod/main.tf', 2],
    ['local.tomorrow', 'timestamp() is the time of each run.', 'envs/prod/rest.tf', 9],
  ])('says why and where %s ends', (code, reason, file, line) => {
    expect(valueOf(code)).toMatchObject({ reason, place: { file, line } });
  });

  it.each(['../../../secret', '/etc/hostname', '~/secret', 'C:/secret', '${path.cwd}/../../../secret'])(
    'never asks for %s',
    (path) => {
      const asked = [];
      expect(valueOf(`file("${path}")`, { asked })).toMatchObject({
        reason: expect.stringContaining('out of the open folder'),
      });
      expect(asked.filter((each) => !/\.tf$|modules\.json$/.test(each))).toEqual([]);
    },
  );
});
