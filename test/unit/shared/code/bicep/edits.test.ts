import fc from 'fast-check';
import { expect, test } from 'vitest';
import { perform } from '../../../../../shared/modules/tree/editor';
import { ModuleTree } from '../../../../../shared/modules/tree/tree';
import { asBuilt, estate, resourcesInBicep } from '../../../../support/bicep';
import { sourceOf } from '../../../../support/code';
import { readFiles } from '../../../../support/folders';
import { added, line, removed, rewritten } from '../../../../support/rewrite';

const example = (name) => readFiles(`test/fixtures/reading/${name}`);
const [plain, verified] = [example('bicep-set-refused'), example('bicep-registry-module')];
const change = (files, asked, name?) => rewritten(files, asked, name, asBuilt(files));

test('a literal changes, and nothing else', () => {
  const text = `\ufeff${plain['main.bicep'].replaceAll('\n', '\r\n')}`;
  const { after, objections } = change({ 'main.bicep': text }, 'durationMinutes=150');
  expect(after).toEqual({ 'main.bicep': text.replace("'03:00'", "'02:30'") });
  expect(objections).toEqual([]);
});

test.each([
  ['mc-prod-late', 'reboot=Always', 'prod.bicepparam', line("reboot: '«Never→Always»'")],
  ['mc-dev-all', 'recurrence.weekdays=Friday', 'dev.bicepparam', line("var day = '«Monday→Friday»'")],
  ['mc-dev-all', 'durationMinutes=120', 'dev.bicepparam', added("param duration = '02:00'")],
])('%s %s changes only its own environment', (name, asked, path, lines) => {
  const { changes, diff, objections } = change(estate, asked, name);
  expect([changes.map((each) => each.path), diff, objections]).toEqual([[path], lines, []]);
});

test.each([
  ['timeZone=Europe/Berlin', line("var zone = '«UTC→W. Europe Standard Time»'")],
  ['windows.exclude+=1234567', line('{ "windows": ["5034439"«→, "1234567"»] }')],
  ['windows.classifications+=Updates', added("categories: ['Critical', 'Security', 'Updates']")],
])('%s reaches the other schedules, and is objected to', (asked, lines) => {
  const { diff, moved } = change(estate, asked, 'mc-dev-all');
  expect(diff).toEqual(lines);
  expect(moved.join()).toMatch(/mc-prod-early.*mc-prod-late/);
});

test('what a parameter does not allow, and what is computed, is refused at its line', () => {
  expect(() => change(estate, 'durationMinutes=150', 'mc-dev-all')).toThrow(
    /main\.bicep:16: .*does not allow "02:30"/,
  );
  const computed = { 'main.bicep': plain['main.bicep'].replace("'03:00'", "trim(' 03:00')") };
  expect(() => change(computed, 'durationMinutes=150')).toThrow(
    /main\.bicep:7: This value is computed by trim/,
  );
});

test("a verified module's inputs are changed and added in its call", () => {
  expect(change(verified, 'reboot=Always').after['main.bicep']).toBe(
    verified['main.bicep'].replace('Never', 'Always'),
  );
  expect(change(verified, 'tags.owner=ops').diff).toEqual(added('tags: {', "owner: 'ops'", '}'));
});

test('a skipped run moves the start', () => {
  expect(change(plain, 'skipRuns+=2027-01-02').after['main.bicep']).toBe(
    plain['main.bicep'].replace('2026-06-06', '2027-01-09'),
  );
});

test('an item comes and goes with its own line and comment', () => {
  const files = {
    'main.bicep': plain['main.bicep'].replace(
      "['Security']",
      "[\n      'Critical' // Always.\n      'Security' // Too.\n    ]",
    ),
  };
  expect(change(files, 'windows.classifications-=Critical').diff).toEqual(removed("'Critical' // Always."));
  expect(change(files, 'windows.classifications+=Updates').diff).toEqual(added("'Updates'"));
});

test('a schedule is copied and removed as a declaration, a call or an item of a loop', () => {
  for (const [files, name] of [
    [plain, 'mc-app'],
    [verified, 'mc-bastion'],
  ]) {
    const { after } = change(files, { kind: 'duplicate', name: 'mc-new' }, name);
    expect(resourcesInBicep(after).map(({ body }) => body.name)).toEqual([name, 'mc-new']);
    expect(change(after, { kind: 'remove' }, 'mc-new').after).toEqual(files);
  }
  const { diff, objections } = change(estate, { kind: 'remove' }, 'mc-prod-late');
  expect(diff).toEqual(removed('{', "name: 'late'", "rule: 'Month Third Sunday'", "reboot: 'Never'", '}'));
  expect(objections).toEqual([]);
});

test('a schedule that code still names is not removed', () => {
  const files = { 'main.bicep': `${plain['main.bicep']}output id string = mc.id\n` };
  expect(() => change(files, { kind: 'remove' })).toThrow('main.bicep:11: This still refers to mc.');
});

test('any text and any structure reads back as it was set', () => {
  const text = fc.string({
    unit: fc.constantFrom("'", '\\', '$', '{', '}', '\n', '\r', '\t', '[', ']', 'u', '/', ' ', 'é'),
  });
  const key = fc.oneof(text, fc.constantFrom('resource', 'for', 'copy', 'a'));
  const value = fc.oneof(
    text,
    fc.integer(),
    fc.array(text),
    fc.array(fc.dictionary(key, text)),
    fc.dictionary(key, fc.array(text)),
  );
  const [resource] = resourcesInBicep(plain);
  fc.assert(
    fc.property(
      value,
      fc.constantFrom(['tags'], ['location'], ['properties', 'extensionProperties']),
      (json, path) => {
        const { files } = perform(new ModuleTree(sourceOf(plain)), resource.assign(path, json)).source;
        const [{ body }] = resourcesInBicep(Object.fromEntries(files));
        expect(path.reduce((holder, step) => holder[step], body)).toEqual(json);
      },
    ),
  );
});
