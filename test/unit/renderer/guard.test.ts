import { describe, expect, it } from 'vitest';
import { changeWhole } from '../../../renderer/store/edit/whole-schedule';
import { workspaceNow } from '../../../renderer/store/workspace/loaded';
import { renameVariable } from '../../../shared/modules/design/rename';
import { renameAttribute } from '../../../shared/modules/design/rename-attribute';
import { objectionsInWords } from '../../../shared/workspace/effect/objection';
import { readFiles } from '../../support/folders';
import { project, schedule } from '../../support/projects';
import { scoped } from '../../support/scoped';
import { scratch } from '../../support/scratch';
import { openWindow } from '../../support/window';

const open = (files) => openWindow(scratch(files));
const root = (label = 'a') =>
  `variable "day" {\n  default = "Monday"\n}\n${scoped(label, { day: 'var.day' })}`;
const withRoots = (roots) => ({ 'patchwindow.json': JSON.stringify(project([], { roots }), null, 2) });
const rewrite = (path, from, to) => (editor) => editor.write(path, editor.textOf(path).replace(from, to));

describe("a root's variable that is renamed", () => {
  async function renamed(files, operation = renameVariable('infra', 'day', 'weekday')) {
    const page = await open({ 'infra/main.tf': root(), ...files });
    page.design(operation);
    expect(page.shown().message).toBeUndefined();
    expect(page.review()).toMatchObject({ objections: [], report: { differs: false } });
    await page.save();
    return readFiles(page.folder);
  }

  it.each([
    ['config/prod.tfvars', 'day = "Friday"\n', 'weekday = "Friday"\n'],
    ['config/prod.tfvars.json', '{ "day": "Friday" }\n', '{ "weekday": "Friday" }\n'],
    ['infra/terraform.tfvars.json', '{ "day": "Friday" }\n', '{ "weekday": "Friday" }\n'],
  ])('keeps its value in %s', async (path, before, after) => {
    expect((await renamed({ [path]: before }))[path]).toBe(after);
  });

  it('keeps its values in the project, which is saved with the code', async () => {
    const roots = (name) => ({
      infra: { values: { [name]: 'Friday' }, environments: { eu: { values: { [name]: 'Sunday' } } } },
    });
    const page = await open({ 'infra/main.tf': root(), ...withRoots(roots('day')) });
    page.design(renameVariable('infra', 'day', 'weekday'));
    expect(JSON.parse(page.files()['patchwindow.json']).roots).toEqual(roots('weekday'));
    page.discard();
    expect(page.files()).toEqual(readFiles(page.folder));
    page.undo();
    await page.save();
    expect(JSON.parse(readFiles(page.folder)['patchwindow.json']).roots).toEqual(roots('weekday'));
  });

  it('leaves its old name in a var-file that another root reads too', async () => {
    const saved = await renamed({ 'other/main.tf': root('b'), 'config/prod.tfvars': 'day = "Friday"\n' });
    expect(saved['config/prod.tfvars']).toBe('day     = "Friday"\nweekday = "Friday"\n');
  });

  it('keeps the value of an attribute', async () => {
    const variable = 'variable "window" {\n  type = object({ day = optional(string, "Monday") })\n}\n';
    const files = {
      'infra/main.tf': variable + scoped('a', { day: 'var.window.day' }),
      'config/prod.tfvars': 'window = { day = "Friday" }\n',
    };
    const saved = await renamed(files, renameAttribute('infra', 'window', ['day'], 'weekday'));
    expect(saved['config/prod.tfvars']).toBe('window = { weekday = "Friday" }\n');
  });
});

it('moves a start for a freeze that is edited again after a schedule of the project', async () => {
  const freezes = [{ name: 'Audit', from: '2027-06-01', to: '2027-06-02' }];
  const page = await open({
    'main.tf': scoped('a'),
    'patchwindow.json': JSON.stringify(project([schedule()], { freezes })),
  });
  page.set(['freezes', 0, 'to'], '2027-06-03');
  page.set(page.field('prod', 'reboot'), 'Never');
  page.set(['freezes', 0, 'from'], '2027-01-02');
  expect(page.files()['main.tf']).toContain('"2027-06-05 22:00"');
});

describe('a save', () => {
  const files = { 'infra/main.tf': root() };
  const toFriday = rewrite('infra/main.tf', '"Monday"', '"Friday"');

  it('is refused where the module designer has moved a window, until that is allowed', async () => {
    const page = await open(files);
    page.design(toFriday);
    await expect(page.save()).rejects.toThrow(/^mc-a would change: Recurrence from .*Monday to .*Friday/);
    expect(readFiles(page.folder)).toEqual(files);
    await page.save({ anyway: true });
    expect(readFiles(page.folder)['infra/main.tf']).toContain('"Friday"');
  });

  it("tells the designer's change from the form's", async () => {
    const page = await open(files);
    page.set(page.field('mc-a', 'reboot'), 'Never');
    page.design(toFriday);
    expect(objectionsInWords(page.review().objections)).toMatch(
      /^mc-a would change: Recurrence from [^.]*\.$/,
    );
  });

  it('does not count what was asked before the last one, unless that is undone', async () => {
    const page = await open(files);
    page.set(page.field('mc-a', 'reboot'), 'Never');
    await page.save();
    page.design(rewrite('infra/main.tf', '"Never"', '"Always"'));
    expect(page.review().objections).toHaveLength(1);
    page.undo();
    page.undo();
    expect(page.review()).toMatchObject({ objections: [], report: { differs: true } });
  });

  const two = {
    'main.tf': `locals { reboot = "Always" }\n${scoped('a', { reboot: 'local.reboot' })}${root('b').replace('"IfRequired"', 'local.reboot')}`,
  };

  it('takes no more of another schedule than the user has allowed', async () => {
    const page = await open(two);
    page.set(page.field('mc-a', 'reboot'), 'Never');
    page.allow();
    expect(page.review().objections).toEqual([]);
    page.design(rewrite('main.tf', '["b"]', '["b", "prod"]'));
    expect(objectionsInWords(page.review().objections)).toContain('mc-b would take in more machines');
  });

  it('lets no start move because a ring was set', async () => {
    const page = await open(two);
    page.set(page.field('mc-a', 'ring'), 'dev');
    page.design(rewrite('main.tf', /2027-01-01/g, '2027-09-01'));
    expect(page.review().objections).toHaveLength(2);
  });

  it('takes an edit between two renames, beside inputs that the project has chosen', async () => {
    const page = await open({ ...two, ...withRoots({}) });
    page.set(['roots'], { '.': { values: { day: 'Friday' } } });
    page.set(page.field('mc-a', 'name'), 'mc-x');
    page.set(page.field('mc-x', 'durationMinutes'), 100);
    page.set(page.field('mc-x', 'name'), 'mc-y');
    expect(page.review()).toMatchObject({ objections: [], report: { differs: true } });
  });

  it('takes a schedule that was copied, renamed and removed in turn', async () => {
    const page = await open(files);
    changeWhole(workspaceNow().inCode.schedules[0], 'duplicate');
    page.type(page.field('mc-a-copy', 'name'), 'mc-b');
    page.set(page.field('mc-b', 'reboot'), 'Never');
    changeWhole(
      workspaceNow().inCode.schedules.find(({ schedule }) => schedule.name === 'mc-a'),
      'remove',
    );
    expect(workspaceNow().inCode.schedules.map(({ schedule }) => schedule.name)).toEqual(['mc-b']);
    expect(page.review().objections).toEqual([]);
  });
});
