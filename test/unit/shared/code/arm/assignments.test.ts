import { describe, expect, test } from 'vitest';
import { deployment, foundIn, passing, plain, template, window } from '../../../../support/arm';
import { shown } from '../../../../support/code';
import { readFiles } from '../../../../support/folders';
import { rewritten, scheduleIn } from '../../../../support/rewrite';

const example = readFiles('test/fixtures/reading/assignment-by-module-output');
const schedule = JSON.parse(example['main.json']).resources[1].properties.template.resources[0];
const asFiles = (main, more = {}) => ({ 'main.json': JSON.stringify(main, null, 2), ...more });

describe("a deployment's outputs", () => {
  test('lead an assignment to its schedule', () => {
    expect(scheduleIn(example).attached).toMatchObject([{ field: ['machines', 0] }]);
  });

  const inner = (more = {}) =>
    deployment(
      {
        expressionEvaluationOptions: { scope: 'inner' },
        ...passing({ ring: "[concat('r', 1)]" }),
        template: template([], {
          parameters: { ring: { type: 'string' } },
          outputs: {
            text: { type: 'string', value: "[concat(resourceGroup().name, '-', parameters('ring'))]" },
            key: { type: 'securestring', value: 'SECRET' },
          },
        }),
      },
      { resourceGroup: 'rg', ...more },
    );
  const looped = inner({
    name: "[concat('d', copyIndex())]",
    resourceGroup: "[concat('g', copyIndex())]",
    copy: { name: 'l', count: 2 },
  });

  test.each([
    ["reference('inner').outputs.text.value", [inner()], 'rg-r1'],
    ["reference('inner', '2022-09-01', 'Full').properties.outputs.text.value", [inner()], 'rg-r1'],
    [
      "reference(resourceId('rg', 'Microsoft.Resources/deployments', 'd1')).outputs.text.value",
      [looped],
      'g1-r1',
    ],
    ["reference('symbol[0]').outputs.text.value", [looped], 'g0-r1'],
    ["reference('inner').outputs.key.value", [inner()], '<secret>'],
    ["reference('inner').outputs.text.value", [inner({ condition: false })], '<other>'],
    ["reference('inner').outputs.text.value", [inner(), inner({ resourceGroup: 'other' })], '<other>'],
    ["tryGet(reference('inner'), 'provisioningState')", [inner()], '<other>'],
    ["reference('elsewhere').outputs.text.value", [inner()], '<other>'],
  ])('%s %#', (code, [symbol, second], expected) => {
    const resources = { symbol, second, mc: window({ value: `[${code}]` }) };
    expect(plain(foundIn({ 't.json': template(resources) })[0].body.properties.value)).toBe(expected);
  });
});

describe('behind an unknown condition', () => {
  const startingAt = (late, early) => {
    const day = (offset, time) =>
      `concat(dateTimeAdd(parameters('now'), '${offset}', 'yyyy-MM-dd'), ' ${time}')`;
    const startDateTime = `[if(greater(int(parameters('hour')), 20), ${day('P1D', late)}, ${day('P0D', early)})]`;
    const { properties } = schedule;
    const parameters = { now: { defaultValue: "[utcNow('u')]" }, hour: { defaultValue: "[utcNow('HH')]" } };
    const maintenanceWindow = { ...properties.maintenanceWindow, startDateTime };
    return shown(
      asFiles(template([{ ...schedule, properties: { ...properties, maintenanceWindow } }], { parameters })),
    );
  };

  test('a time of day that is the same either way is known', () => {
    const { runs, codes } = startingAt('22:00', '22:00');
    expect(runs[0]).toContain('2027-01-02T22:00');
    expect(codes).toEqual(['start-drifts']);
  });

  test('one that differs is not', () => expect(startingAt('22:00', '21:00').runs).toEqual([]));

  test('objects keep the members that they share', () => {
    const value = "[if(parameters('p'), createObject('a', 1, 'b', 2), createObject('a', 1, 'b', 3))]";
    const [{ body }] = foundIn({ 't.json': template([window({ value })], { parameters: { p: {} } }) });
    expect(plain(body.properties.value)).toEqual({ a: 1, b: '<input>' });
  });
});

describe('the first assignment', () => {
  const subscription = '11111111-1111-1111-1111-111111111111';
  const vm = (group, name) =>
    `/subscriptions/${subscription}/resourceGroups/${group}/providers/Microsoft.Compute/virtualMachines/${name}`;
  const named = { ...schedule, name: "[parameters('name')]", condition: "[parameters('on')]" };
  const parameters = {
    name: { type: 'string', defaultValue: 'mc' },
    on: { type: 'bool', defaultValue: true },
  };
  const files = asFiles(template([named], { parameters }));
  const resourcesOf = ({ after }) => JSON.parse(after['main.json']).resources;
  const id = "[resourceId('Microsoft.Maintenance/maintenanceConfigurations', parameters('name'))]";

  test("is deployed to the machine's group, after the schedule and under its condition", () => {
    const edit = rewritten(files, `machines+=${vm('rg-app', 'a')}`);
    expect(edit.objections).toEqual([]);
    expect(resourcesOf(edit)[1]).toMatchObject({
      condition: "[parameters('on')]",
      subscriptionId: subscription,
      resourceGroup: 'rg-app',
      dependsOn: [id],
      properties: {
        parameters: { configurationId: { value: id } },
        template: { resources: [{ scope: 'Microsoft.Compute/virtualMachines/a', location: 'westeurope' }] },
      },
    });
    expect(rewritten(edit.after, `machines-=${vm('rg-app', 'a')}`).after).toEqual(files);
  });

  test('is copied for a machine of the same group, and never for one of another', () => {
    const { after } = rewritten(files, `machines+=${vm('rg-app', 'a')}`);
    const groupsAfter = (asked) =>
      resourcesOf(rewritten(after, asked))
        .slice(1)
        .map(({ resourceGroup, properties }) => [resourceGroup, properties.template.resources.length]);
    expect(groupsAfter(`machines+=${vm('rg-app', 'b')}`)).toEqual([['rg-app', 2]]);
    expect(groupsAfter(`machines+=${vm('rg-db', 'b')}`)).toEqual([
      ['rg-app', 1],
      ['rg-db', 1],
    ]);
    expect(groupsAfter(`machines=${vm('rg-db', 'b')}`)).toEqual([['rg-db', 1]]);
  });

  test.each([
    [undefined, '[subscription().subscriptionId]'],
    [[subscription], subscription],
  ])('of a scope is deployed to the subscription %s', (subscriptions, subscriptionId) => {
    const scope = { name: 'prod', subscriptions, tags: { ring: ['prod'] } };
    const edit = rewritten(files, { kind: 'set', values: [{ field: ['scopes'], value: [scope] }] });
    const added = resourcesOf(edit)[1];
    expect(added).toMatchObject({ subscriptionId, location: 'westeurope' });
    expect(added).not.toHaveProperty('resourceGroup');
    expect(scheduleIn(edit.after).entry.scopes).toMatchObject([{ name: 'prod', tags: scope.tags }]);
  });

  test('waits for a symbolic name', () => {
    const symbolic = asFiles(template({ window: schedule }, { languageVersion: '2.0' }));
    expect(resourcesOf(rewritten(symbolic, `machines+=${vm('rg', 'a')}`)).mc_a.dependsOn).toEqual(['window']);
  });

  test('names one copy of a loop, unless another environment may lack it', () => {
    const looped = {
      ...schedule,
      name: "[parameters('names')[copyIndex()]]",
      copy: { name: 'l', count: "[length(parameters('names'))]" },
    };
    const main = template([looped], { parameters: { names: { type: 'array', defaultValue: ['a', 'b'] } } });
    const asked = `machines+=${vm('rg', 'vm')}`;
    expect(resourcesOf(rewritten(asFiles(main), asked, 'b'))[1].dependsOn).toEqual([
      id.replace("parameters('name')", "'b'"),
    ]);
    const environments = Object.fromEntries(
      ['a', 'b'].map((name) => [`main.${name}.parameters.json`, JSON.stringify(passing({ names: [name] }))]),
    );
    expect(() => rewritten(asFiles(main, environments), asked, 'b')).toThrow('A loop makes this schedule');
  });
});
