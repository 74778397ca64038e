import { expect, it } from 'vitest';
import { renameAttribute } from '../../../../../shared/modules/design/rename-attribute';
import { Bench } from '../../../../support/design';

const disks = 'variable "disks" {\n  type = map(object({ size = optional(number), zone = string }))\n}\n';
const looping = (collection, read) =>
  `resource "x_disk" "this" {\n  for_each = ${collection}\n  gb       = ${read}\n}\n`;
const renamed = (code, more = {}) =>
  new Bench({ 'a/variables.tf': disks, 'a/main.tf': code, ...more })
    .do(renameAttribute('a', 'disks', ['*', 'size'], 'size_gb'))
    .text('a/main.tf');

it.each([
  ['var.disks', 'lookup(each.value, "size", 32)'],
  ['{ for name, disk in var.disks : name => disk if disk.zone != "" }', 'each.value.size'],
  ['var.enabled ? var.disks : {}', 'try(each.value.size, 32)'],
])('follows an attribute through %s and %s', (collection, read) =>
  expect(renamed(looping(collection, read))).toBe(looping(collection, read.replace('size', 'size_gb'))),
);

it('leaves the key of a new object as it is', () =>
  expect(renamed(looping('{ for k, v in var.disks : k => { size = v.size } }', 'each.value.size'))).toBe(
    looping('{ for k, v in var.disks : k => { size = v.size_gb } }', 'each.value.size'),
  ));

it.each([
  ['{ for k, v in var.disks : k => merge({ size = 32 }, v) }', 'each.value.size'],
  ['merge(var.disks, local.more)', 'try(each.value.size, 32)'],
  ['local.wrapped', 'each.value.disk["size"]'],
])('refuses what %s would hide', (collection, read) => {
  const locals = 'locals {\n  wrapped = { for k, v in var.disks : k => { disk = v } }\n}\n';
  expect(() => renamed(looping(collection, read), { 'a/locals.tf': locals })).toThrow(
    'size was not renamed, because a/main.tf:3 may read it',
  );
});

it('refuses while a called module expects the old name, and follows from there', () => {
  const call = 'module "b" {\n  source = "../b"\n  disks  = var.disks\n}\n';
  expect(() => renamed(call, { 'b/variables.tf': disks })).toThrow('a/main.tf:3 hands it to a module');
  const bench = new Bench({ 'a/variables.tf': disks, 'a/main.tf': call, 'b/variables.tf': disks });
  bench.do(renameAttribute('b', 'disks', ['*', 'size'], 'size_gb'));
  expect(bench.text('a/variables.tf')).toBe(disks.replace('size', 'size_gb'));
});
