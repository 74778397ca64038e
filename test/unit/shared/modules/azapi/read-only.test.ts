import { describe, expect, it } from 'vitest';
import { readOnlyPathsIn, removeReadOnly } from '../../../../../shared/modules/azapi/read-only';
import { azapiResourcesOf, hasTypeData } from '../../../../../shared/modules/azapi/resource';
import { readTypeTable } from '../../../../../shared/modules/azapi/type-table';
import { lintTree } from '../../../../../shared/modules/lint/lint';
import { perform } from '../../../../../shared/modules/tree/editor';
import { only, textsOf, treeOf } from '../lint/linting';
import { job, withContainers } from './jobs';

function pathsIn(code, types = []) {
  const module = treeOf(code).at('.');
  return readOnlyPathsIn(module, azapiResourcesOf(module)[0], types);
}

const storage = 'properties.template.containers.resources.ephemeralStorage';
const sized = '{ resources = { ephemeralStorage = "2Gi" } }';
const state = '{ provisioningState = "x" }';

describe('a body', () => {
  it.each([
    [withContainers(`[{}, ${sized}, ${sized}]`), [storage]],
    [`jsonencode({ "properties" : { "provisioningState" : null } })`, ['properties.provisioningState']],
    [withContainers(`[for each in var.all : ${sized}]`), [storage]],
    [withContainers(`var.big ? [] : concat(var.more, [${sized}])`), [storage]],
    [`{ properties = merge(var.more, ${state}) }`, ['properties.provisioningState']],
    [`{ properties = { for k, v in ${state} : k => v if v != null } }`, ['properties.provisioningState']],
    ['{ id = "x", name = "x", type = "x", systemData = { createdAt = 1 } }', ['id', 'type', 'systemData']],
    [`merge({ properties = ${state} }, { properties = {} })`, []],
    [`{ properties = { for k, v in ${state} : k => v if k != "provisioningState" } }`, []],
    ['{ properties = { for k, v in { provisioningState = null } : k => v if v != null } }', []],
    [`{ properties = jsonencode(${state}) }`, []],
    [`{ properties = { (provisioningState) = 1, constructor = ${state} }, tags = ${state} }`, []],
    ['var.body', []],
  ])('%s', (body, paths) => expect(pathsIn(job(body))).toEqual(paths));

  it('is followed through locals, and not round a loop of them', () => {
    const locals = `locals {\n a = jsonencode(local.b.job)\n b = { job = { properties = local.c } }\n c = merge(local.c, ${state})\n}\n`;
    expect(pathsIn(job('local.a') + locals)).toEqual(['properties.provisioningState']);
  });

  it('is read in time where locals double at each step', () => {
    const steps = Array.from(
      { length: 60 },
      (_, n) => `l${n} = { a = local.l${n + 1}, b = local.l${n + 1} }`,
    );
    expect(pathsIn(`${job('{ id = 1, tags = local.l0 }')}locals {\n${steps.join('\n')}\n}\n`)).toEqual([
      'id',
    ]);
  });

  it.each([
    ['microsoft.app/JOBS@2024-03-01', true],
    ['Microsoft.Maintenance/maintenanceConfigurations@2023-10-01-preview', true],
    ['Microsoft.App/jobs@2099-01-01', false],
    ['Microsoft.App/jobs@${var.version}', false],
    ['Microsoft.Web/sites@2023-01-01', false],
  ])('of %s has type data: %s', (type, has) => {
    const code = job('{ id = 1 }', '', type);
    expect(hasTypeData(treeOf(code).at('.').resources[0], [])).toBe(has);
    expect(pathsIn(code)).toEqual(has ? ['id'] : []);
  });
});

describe("a user's types.json", () => {
  const to = (index) => ({ $ref: `#/${index}` });
  const of = (index, flags = 0) => ({ type: to(index), flags });
  const bicep = [
    { $type: 'StringType' },
    { $type: 'ObjectType', properties: { age: of(0, 2), key: of(0, 3), twigs: of(2), pets: of(6) } },
    { $type: 'ArrayType', itemType: to(1) },
    {
      $type: 'DiscriminatedObjectType',
      discriminator: 'kind',
      baseProperties: { tag: of(0, 2) },
      elements: { cat: to(4), dog: to(5) },
    },
    { $type: 'ObjectType', properties: { mood: of(0, 2) } },
    { $type: 'ObjectType', properties: { mood: of(0) } },
    { $type: 'ArrayType', itemType: to(3) },
    { $type: 'ObjectType', properties: { own: of(5) }, additionalProperties: to(4) },
    { $type: 'UnionType', elements: [to(0), to(4)] },
    { $type: 'UnionType', elements: [to(4), to(5)] },
    { $type: 'ObjectType', properties: { tree: of(1), map: of(7), one: of(8), either: of(9), lost: of(99) } },
    { $type: 'ResourceType', name: 'Acme.Garden/plots@2024-01-01', body: to(10) },
  ];
  const types = [JSON.parse(JSON.stringify(readTypeTable(`\ufeff${JSON.stringify(bicep)}`, 'types.json')))];
  const plot = (body) => job(body, '', 'Acme.Garden/plots@2024-01-01');

  it.each([
    ['{ tree = { twigs = [{ twigs = [{ age = 1, key = 1 }] }] } }', ['tree.twigs.twigs.age']],
    ['{ tree = { pets = [{ kind = "cat", mood = 1 }] } }', ['tree.pets.mood']],
    [
      '{ tree = { pets = [{ kind = "dog", mood = 1 }, { kind = var.kind, mood = 1, tag = 1 }] } }',
      ['tree.pets.tag'],
    ],
    ['{ map = { own = { mood = 1 }, other = { mood = 1 } } }', ['map.other.mood']],
    ['{ map = { for name in var.names : name => { mood = 1 } } }', ['map.mood']],
    ['{ one = { mood = 1 }, either = { mood = 1 }, lost = { mood = 1 } }', ['one.mood']],
  ])('%s', (body, paths) => expect(pathsIn(plot(body), types)).toEqual(paths));

  it.each([
    [true, true],
    [false, false],
  ])('with schema validation %s, is trusted for --fix: %s', (isOn, isSafe) => {
    const code = job(
      '{ tree = { age = 1 } }',
      `schema_validation_enabled = ${isOn}`,
      'Acme.Garden/plots@2024-01-01',
    );
    expect(lintTree(treeOf(code), { ...only('azapi-read-only'), types })).toMatchObject([
      { fixes: [{ isSafe }] },
    ]);
  });

  it('keeps a property in the items that may have it', () => {
    const pets = (mood) =>
      plot(`{ tree = { pets = [{ kind = "cat"${mood} }, { kind = "dog", mood = 1 }] } }`);
    const removal = removeReadOnly('.', 'azapi_resource.job', ['tree.pets.mood'], types);
    expect(textsOf(perform(treeOf(pets(', mood = 1')), removal))).toEqual({ 'main.tf': pets('') });
  });

  it.each(['', '{', '{}', '[]', '[1]', '[{"$type":"StringType"}]', '[{"1":{"Kind":1}}]'])(
    'refuses %j',
    (text) =>
      expect(() => readTypeTable(text, 'mine.json')).toThrow('mine.json describes no Azure resource type.'),
  );
});
