import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { manifestName } from '../../../../shared/code/read/files';
import { readRootsInSteps } from '../../../../shared/code/read/read-roots';
import { finish } from '../../../../shared/support/steps';
import { parseHcl } from '../../../../shared/syntax/hcl/parse';
import { argumentOf, blocksOf, codeOf } from '../../../../shared/syntax/hcl/query';
import { compareExport } from '../../../../shared/workspace/effect/exported';
import { codeIn, sourceOf } from '../../../support/code';
import { read } from '../../../support/core';
import { exportInto, oldExport } from '../../../support/export';
import { readFiles, writeFiles } from '../../../support/folders';
import { now, otherSubscription, subscription } from '../../../support/projects';

const upgradeFile = 'patchwindow-upgrade.tf';
const textOf = (folder, path) => readFileSync(join(folder, path), 'utf8');
const change = (folder, path, edit) => writeFiles(folder, { [path]: edit(textOf(folder, path)) });
const azureNames = (folder) =>
  codeIn(readFiles(folder))
    .schedules.map(({ schedule }) => schedule.name)
    .sort();

/** The type and name of every resource instance that the code declares, by its address. */
function resourcesIn(folder) {
  // The reader does not look inside a module that it knows as our Wrapper.
  const files = JSON.parse(JSON.stringify(readFiles(folder)).replaceAll('-wrapper-', '-outer-'));
  const options = { wants: (kind) => kind !== 'module', only: '.' };
  const [root] = finish(
    readRootsInSteps(sourceOf(files), () => ({ varFiles: [], values: {} }), options),
  ).roots;
  return new Map(
    root.resources
      .filter(({ parent }) => parent?.kind !== 'terraform')
      .map(({ address, type, body: { name } }) => [address, [type, typeof name === 'string' && name]]),
  );
}

function movesIn(folder, path = upgradeFile) {
  const file = parseHcl(textOf(folder, path), path);
  return blocksOf(file, 'moved').map((block) =>
    ['from', 'to'].map((name) => codeOf(file, argumentOf(block, name))),
  );
}

function afterMoves(address, moves) {
  const move = moves.find(([from]) => address === from || address.startsWith(`${from}.`));
  return move ? afterMoves(move[1] + address.slice(move[0].length), moves) : address;
}

describe('moved blocks', () => {
  // azapi cannot be run in the tests, so this follows the blocks through the code.
  it.each([
    ['azapi', 13],
    ['embed', 10],
  ])('lead each resource of the %s export to the same resource', async (name, count) => {
    const { folder, file } = oldExport(name);
    const before = resourcesIn(folder);
    expect(before.size).toBe(count);
    await exportInto(folder, file);
    const [after, moves] = [resourcesIn(folder), movesIn(folder)];
    expect([...before.keys()].map((address) => after.get(afterMoves(address, moves)))).toEqual([
      ...before.values(),
    ]);
  });

  it('follow a scope that changes schedule in the same export, and then its number of tags', async () => {
    const { folder, file } = oldExport('embed');
    const [prod] = file.schedules;
    const scope = prod.scopes.pop();
    file.schedules.push({ ...prod, name: 'dmz', machines: [], events: [], scopes: [scope] });
    const type = 'azurerm_maintenance_assignment_dynamic_scope';
    const from = `module.patchwindow_prod.module.scope.${type}.this["by-one-tag"]`;
    await exportInto(folder, file);
    expect(afterMoves(from, movesIn(folder))).toBe(`module.patchwindow_scopes.${type}.this["by-one-tag"]`);
    scope.tags.team = ['erp'];
    await exportInto(folder, file);
    expect(afterMoves(from, movesIn(folder))).toBe(
      `module.patchwindow_scopes.${type}.many_tags["by-one-tag"]`,
    );
  });

  it('lead through an adoption, and straight on once its key is removed', async () => {
    const { folder, file } = oldExport('plain');
    const type = 'azurerm_maintenance_assignment_dynamic_scope';
    const from = `module.patchwindow_prod.module.scope.${type}.this["by-one-tag"]`;
    const to = `module.patchwindow_scopes.${type}.this["by-one-tag"]`;
    await exportInto(folder, file);
    expect(afterMoves(from, movesIn(folder))).toBe(`${type}.dmz`);
    expect(afterMoves(`${type}.dmz`, movesIn(folder, 'adopt.tf'))).toBe(to);
    delete file.schedules[0].scopes[1].adopt;
    await exportInto(folder, file);
    expect(afterMoves(from, movesIn(folder))).toBe(to);
  });

  it('move nothing to a resource of another provider', async () => {
    const { folder, file } = oldExport('split');
    await exportInto(folder, file, { format: 'azapi' });
    expect(readFiles(folder)[upgradeFile]).toBeUndefined();
  });

  it('stay, with the old aliases, until "upgrade" is removed from the record', async () => {
    const { folder, file } = oldExport('plain');
    const unexported = otherSubscription.replace(/b$/, 'd');
    file.azure.otherSubscriptions = [unexported.toUpperCase()];
    await exportInto(folder, file);
    const upgraded = readFiles(folder);
    expect(upgraded[upgradeFile].match(/(?<=alias += "subscription_0{8}(_0{4}){3}_0{11})\w/g)).toEqual([
      'b',
      'c',
      'd',
    ]);

    delete file.azure.otherSubscriptions;
    rmSync(join(folder, upgradeFile));
    const { notices } = await exportInto(folder, file);
    expect(notices.join()).not.toContain('earlier Patchwindow');
    expect(readFiles(folder)).toEqual(upgraded);

    change(folder, manifestName, (text) =>
      JSON.stringify(JSON.parse(text, (key, value) => (key === 'upgrade' ? undefined : value))),
    );
    await exportInto(folder, file);
    expect(readFiles(folder)[upgradeFile]).toBeUndefined();
  });

  it('come from the old code even where its record is lost', async () => {
    const [kept, lost] = [oldExport('split'), oldExport('split')];
    rmSync(join(lost.folder, manifestName));
    await exportInto(kept.folder, kept.file);
    await exportInto(lost.folder, lost.file);
    expect(textOf(lost.folder, upgradeFile)).toBe(textOf(kept.folder, upgradeFile));
  });
});

describe('a split schedule', () => {
  it.each([
    // The first part of early expires at 21:00 in Berlin on that day.
    ['2045-12-16T19:59Z', 'early'],
    ['2045-12-16T20:00Z', 'early-from-2046-01-13'],
  ])('at %s lives on in %s', async (at, name) => {
    const { folder, file } = oldExport('split');
    const { notices } = await exportInto(folder, file, {}, Date.parse(at));
    expect(azureNames(folder).filter((each) => /^early(?!-on)/.test(each))).toEqual([name]);
    const pointing = notices.filter((notice) =>
      notice.includes('assigns to early are on a schedule that has expired'),
    );
    expect(pointing).toHaveLength(name === 'early' ? 0 : 1);
    const going = notices.find((notice) => notice.startsWith('The next apply destroys'));
    expect(going.match(/early[\w-]*/g).sort()).toEqual(
      ['early', 'early-from-2046-01-13', 'early-on-2045-06-03-0800'].filter((each) => each !== name),
    );
  });

  it('is told that its freeze needs an apply, which a schedule with no pause is not', async () => {
    const noticesOf = ({ folder, file }) =>
      exportInto(folder, file).then(({ notices }) => notices.join('\n'));
    expect(await noticesOf(oldExport('split'))).toMatch(
      /now needs an apply at its time.* early, late and job\./,
    );
    expect(await noticesOf(oldExport('plain'))).not.toContain('needs an apply');
  });

  it.each(['split', 'arm'])(
    'keeps its names in every later %s export, even without the record',
    async (name) => {
      const { folder, file } = oldExport(name);
      await exportInto(folder, file);
      const late = file.schedules.find((schedule) => schedule.name === 'late');
      file.freezes = [];
      late.extraRuns = ['2046-06-02T08:00'];
      late.scopes.push({ name: 'new', assignmentName: 'newer', osTypes: ['Linux'] });
      const afterTheParts = Date.parse('2046-03-01T00:00Z');
      const { files } = await exportInto(folder, file, {}, afterTheParts);

      expect(azureNames(folder)).toEqual(
        expect.arrayContaining(['job-from-2021-01-01', 'late-from-2021-01-17', 'late-on-2046-06-02-0800']),
      );
      const code = files.get('schedules.tf') ?? files.get('azuredeploy.json');
      for (const assignment of ['late-from-2021-01-17-linux', 'web-servers-from-2021-01-17', 'newer'])
        expect(code).toMatch(new RegExp(`^ +("name": ")?${assignment}( +=|",)`, 'm'));

      rmSync(join(folder, manifestName));
      const { changes } = await exportInto(folder, file, {}, afterTheParts);
      expect(changes.filter(({ action }) => action !== 'keep')).toEqual([]);
    },
  );

  it('keeps its name while it is out of the project, and in another root', async () => {
    const { folder, file } = oldExport('split');
    await exportInto(folder, file);
    await exportInto(folder, { ...file, schedules: [] });
    await exportInto(folder, { ...file, export: { roots: [{ folder: 'all', rings: file.rings }] } });
    expect(azureNames(folder)).toContain('late-from-2021-01-17');
  });

  it('lets no other schedule take that name', async () => {
    const { folder, file } = oldExport('split');
    await exportInto(folder, file);
    file.schedules.push({ ...file.schedules[0], name: 'late-from-2021-01-17', machines: [], extraRuns: [] });
    await expect(exportInto(folder, file)).rejects.toThrow('keeps the Azure name late-from-2021-01-17');
  });

  it("is not shown as renamed in the window's comparison", async () => {
    const { folder, file } = oldExport('split');
    const { files, memory } = await exportInto(folder, file);
    const contents = { file: read(file).file, machines: null };
    const { report } = compareExport({ files: [...files], keptNames: memory.keptNames }, contents, now);
    expect(report).toMatchObject({ differs: false, schedules: [] });
  });

  it('has the commands that delete the parts which a template leaves behind', async () => {
    const { folder, file } = oldExport('arm');
    const { notices } = await exportInto(folder, file);
    const [words, ...commands] = notices.find((notice) => notice.includes('az rest')).split('\n');
    const own = `/subscriptions/${subscription}`;
    const group = `${own}/resourceGroups/rg-patching/providers`;
    const assignments = 'providers/Microsoft.Maintenance/configurationAssignments';
    expect(words).toContain('your own values for AUTOMATION_ACCOUNT');
    expect(commands).toEqual(
      [
        `${group}/Microsoft.Automation/automationAccounts/AUTOMATION_ACCOUNT/schedules/job-from-2046-01-05?api-version=2024-10-23`,
        `${own}/resourceGroups/rg-app/providers/Microsoft.Compute/virtualMachines/db-2/${assignments}/late-from-2046-01-14?api-version=2023-04-01`,
        `${own}/${assignments}/late-from-2046-01-14-linux?api-version=2023-04-01`,
        `/subscriptions/${otherSubscription}/${assignments}/web-servers-from-2046-01-14?api-version=2023-04-01`,
        `${group}/Microsoft.EventGrid/systemTopics/egst-late-from-2046-01-14?api-version=2022-06-15`,
        `${group}/Microsoft.Maintenance/maintenanceConfigurations/late-from-2046-01-14?api-version=2023-04-01`,
      ].map((url) => `az rest --method delete --url '${url}'`),
    );
    await exportInto(folder, file);
    for (const command of commands) expect(textOf(folder, 'patchwindow-upgrade.md')).toContain(command);
  });

  it('keeps a name from the shell in those commands', async () => {
    const { folder, file } = oldExport('arm');
    file.schedules[0].name = "l'a $(te)";
    change(folder, 'azuredeploy.json', (text) =>
      text.replaceAll("'late-", "'l''a $(te)-").replaceAll('"late-', `"l'a $(te)-`),
    );
    const { memory } = await exportInto(folder, file);
    const { commands } = memory.roots['.'].upgrade;
    expect(commands).toHaveLength(6);
    expect(commands.at(-1)).toContain('/l%27a%20%24(te)-from-2046-01-14?');
    for (const command of commands) expect(command).toMatch(/^az rest --method delete --url '[^' $]+'$/);
  });
});

describe('an upgrade is refused', () => {
  it.each([
    ['split', 'main.tf', null, 'main.tf, which is gone'],
    ['split', 'main.tf', (text) => `<<<<<<< HEAD\n${text}`, 'main.tf in the export folder is not valid'],
    ['arm', 'azuredeploy.json', (text) => text.slice(0, 900), 'is not valid JSON'],
  ])('where the old code of %s cannot be read: %s', async (name, path, edit, message) => {
    const { folder, file } = oldExport(name);
    if (edit) change(folder, path, edit);
    else rmSync(join(folder, path));
    await expect(exportInto(folder, file)).rejects.toThrow(message);
  });

  it.each(['.', 'early'])('together with a move to another root, beside %s', async (first) => {
    const { folder, file } = oldExport('split');
    const roots = [
      { folder: first, rings: ['early'] },
      { folder: 'late', rings: ['late'] },
    ];
    await expect(exportInto(folder, { ...file, export: { roots } })).rejects.toThrow(
      'Upgrade it where it is',
    );
  });
});

it('says that a schedule which is over would make the apply fail', async () => {
  const { folder, file } = oldExport('embed');
  file.schedules[0].end = '2026-06-01T00:00';
  change(folder, 'patching.tf', (text) =>
    text.replace('duration ', 'expiration_date_time = "2026-06-01 00:00"\nduration'),
  );
  expect((await exportInto(folder, file)).notices).toContainEqual(
    expect.stringContaining('prod has expired'),
  );
});

it("tells a file of the user's own, whose name the export now needs, from an edited one", async () => {
  const { folder, file } = oldExport('split');
  writeFiles(folder, { 'outputs.tf': '# mine\n' });
  const { notices, changes } = await exportInto(folder, file);
  expect(changes.filter(({ handEdited }) => handEdited).map(({ path }) => path)).toEqual(['outputs.tf']);
  expect(notices).toContainEqual(expect.stringContaining('outputs.tf is your own file'));
});
