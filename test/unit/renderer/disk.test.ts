import { describe, expect, it } from 'vitest';
import { applyChange } from '../../../renderer/store/workspace/change';
import { workspaceNow } from '../../../renderer/store/workspace/loaded';
import { renameVariable } from '../../../shared/modules/design/rename';
import { readFiles, writeFiles } from '../../support/folders';
import { machineRow } from '../../support/machines';
import { edited, lengthOfOne, lengthOfProd, open, projectIn, repository, sizeNamed } from './repository';

/** Another program edits the files that the replacements name. */
function editOnDisk({ folder }, ...replacements) {
  const files = edited(...replacements);
  writeFiles(folder, Object.fromEntries(replacements.map(([path]) => [path, files[path]])));
}

const comment = ['terraform.tfvars', 'rings = {', '# Theirs\nrings = {'];
const freeze = { name: 'Audit', from: '2027-01-02', to: '2027-01-03' };

describe('a save', () => {
  it('writes the project, the code and the modules, and can be undone', async () => {
    const page = await open();
    page.design(renameVariable('disk', 'size', 'bytes'));
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    page.set(page.field('one', 'durationMinutes'), 120);
    expect(readFiles(page.folder)).toEqual(repository);
    await page.save();
    expect(readFiles(page.folder)).toEqual(
      edited(sizeNamed('bytes'), lengthOfProd('03:00'), lengthOfOne(120)),
    );
    await page.look();
    page.undo();
    page.undo();
    await page.save();
    expect(readFiles(page.folder)).toEqual(edited(sizeNamed('bytes')));
  });

  it('writes a moved start together with its record', async () => {
    const page = await open();
    page.set(['freezes', 0], freeze);
    await page.save();
    const saved = readFiles(page.folder);
    expect(saved['solo/main.tf']).toContain('"2027-01-09 22:00"');
    expect(JSON.stringify(projectIn(saved).schedulesInCode)).toContain('2026-06-01');
  });

  it.each([
    ['the project', lengthOfOne(100)],
    ['the code', ['solo/main.tf', 'westeurope', 'northeurope']],
  ])('writes neither of them if %s has changed on disk', async (_, theirs) => {
    const page = await open();
    page.set(['freezes', 0], freeze);
    editOnDisk(page, theirs);
    await expect(page.save()).rejects.toThrow('nothing was written');
    expect(readFiles(page.folder)).toEqual(edited(theirs));
  });
});

describe('a change on disk', () => {
  it('is noticed unasked, in the project, the code and the machine list', async () => {
    const list = (...names) => JSON.stringify(names.map((name) => machineRow(name)));
    const withList = (files, ...names) => ({
      ...files,
      'patchwindow.json': JSON.stringify({ ...projectIn(files), inventory: 'lists/vms.json' }),
      'lists/vms.json': list(...names),
    });
    const page = await open(withList(repository, 'web-1'));
    const seen = () => {
      const { contents, programme } = workspaceNow();
      const lengths = ['one', 'mc-prod'].map((name) => {
        const { code } = programme.members.find(({ schedule }) => schedule.name === name);
        return (code?.entry ?? contents.file.schedules[0]).durationMinutes;
      });
      return [...lengths, contents.machines.length];
    };
    expect(seen()).toEqual([235, 210, 1]);
    writeFiles(page.folder, withList(edited(lengthOfOne(100), lengthOfProd('02:30')), 'web-1', 'web-2'));
    await expect.poll(seen, { timeout: 30_000 }).toEqual([100, 150, 2]);
  });

  it('of the project is taken in', async () => {
    const page = await open();
    editOnDisk(page, lengthOfOne(100));
    await page.look();
    page.set(page.field('two', 'durationMinutes'), 150);
    expect(page.files()).toEqual(edited(lengthOfOne(100), ['patchwindow.json', ': 200', ': 150']));
  });

  it('of the project is out of the reach of Undo, which takes back the last edit elsewhere', async () => {
    const page = await open();
    page.design(renameVariable('disk', 'size', 'bytes'));
    page.set(page.field('one', 'durationMinutes'), 120);
    await page.save();
    editOnDisk(page, lengthOfOne(100));
    await page.look();
    page.undo();
    page.undo();
    expect(page.files()).toEqual(edited(lengthOfOne(100)));
  });

  it('of code lets no Undo part a moved start from its record', async () => {
    const page = await open();
    page.set(page.field('one', 'durationMinutes'), 120);
    page.set(['freezes', 0], freeze);
    editOnDisk(page, ['solo/main.tf', 'westeurope', 'northeurope']);
    await page.look();
    const merged = page.files();
    page.undo();
    page.undo();
    expect(page.files()).toEqual(merged);
  });

  it('is not written over by a change that was planned before it', async () => {
    const page = await open();
    const path = 'terraform.tfvars';
    const planned = {
      changes: [{ path, before: repository[path], after: edited(lengthOfProd('03:00'))[path] }],
    };
    editOnDisk(page, comment);
    await page.look();
    expect(() => applyChange(planned)).toThrow('terraform.tfvars has changed meanwhile');
    expect(page.files()).toEqual(edited(comment));
  });

  it('of an edited project is a question, and Undo brings back the version that lost', async () => {
    const page = await open();
    page.set(page.field('one', 'durationMinutes'), 120);
    editOnDisk(page, lengthOfOne(100));
    await page.save();
    expect(page.shown().asksAboutProject).toBe(true);
    page.keep('theirs');
    expect(page.files()).toEqual(edited(lengthOfOne(100)));
    page.undo();
    expect(page.files()).toEqual(edited(lengthOfOne(120)));
  });

  it('of code is merged, and is out of the reach of Undo', async () => {
    const page = await open();
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    editOnDisk(page, comment);
    await page.look();
    page.undo();
    expect(page.files()).toEqual(edited(comment, lengthOfProd('03:00')));
  });

  it('of code is out of the reach of Redo', async () => {
    const page = await open();
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    page.undo();
    editOnDisk(page, comment);
    await page.look();
    page.redo();
    expect(page.files()).toEqual(edited(comment));
  });

  it('of code leaves the edits of the project to be undone', async () => {
    const page = await open();
    page.set(page.field('one', 'durationMinutes'), 120);
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    editOnDisk(page, comment);
    await page.look();
    page.undo();
    expect(page.files()).toEqual(edited(comment, lengthOfProd('03:00')));
  });

  it('in an edited line is a clash, which is back if its discard is undone', async () => {
    const page = await open();
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    editOnDisk(page, lengthOfProd('02:30'));
    await page.look();
    expect(page.shown().conflicts).toEqual(['terraform.tfvars']);
    page.discard();
    expect(page.shown().conflicts).toEqual([]);
    page.undo();
    expect(page.shown().conflicts).toEqual(['terraform.tfvars']);
    expect(page.files()).toEqual(edited(lengthOfProd('03:00')));
  });

  it('of a schedule drops the edit of it that was refused, and says so', async () => {
    const page = await open();
    page.type(page.field('mc-prod', 'durationMinutes'), 1);
    editOnDisk(page, lengthOfProd('02:30'));
    await page.look();
    expect(page.shown()).toMatchObject({ outcome: undefined, message: expect.stringContaining('discarded') });
  });
});

describe('a crash draft', () => {
  async function withUnsavedWork() {
    const page = await open();
    page.set(page.field('one', 'durationMinutes'), 120);
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    return page;
  }

  it('brings back the work as one step, and goes with a save', async () => {
    const page = await (await withUnsavedWork()).crash();
    await page.restore();
    const work = edited(lengthOfOne(120), lengthOfProd('03:00'));
    expect(page.files()).toEqual(work);
    page.undo();
    expect(page.files()).toEqual(repository);
    page.redo();
    await page.save({ anyway: true });
    expect(readFiles(page.folder)).toEqual(work);
    await expect.poll(page.crashDrafts, { timeout: 30_000 }).toEqual({});
  });

  it('is merged with code that has changed since, and asks about a project that has', async () => {
    const first = await withUnsavedWork();
    const page = await first.crash(() => editOnDisk(first, comment, lengthOfOne(100)));
    await page.restore();
    await page.look();
    expect(page.shown().asksAboutProject).toBe(true);
    page.keep('mine');
    await page.save({ anyway: true });
    expect(readFiles(page.folder)).toEqual(edited(comment, lengthOfProd('03:00'), lengthOfOne(120)));
  });
});
