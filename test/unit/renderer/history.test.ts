import { describe, expect, it, onTestFinished } from 'vitest';
import { contentsNow, onWorkspaceChange } from '../../../renderer/store/workspace/loaded';
import { renameVariable } from '../../../shared/modules/design/rename';
import { sharersIn } from '../../../shared/workspace/effect/objection';
import { edited, lengthOfOne, lengthOfProd, open, projectIn, repository, sizeNamed } from './repository';

const rename = (name) => renameVariable('disk', 'size', name);

describe('edits of the project', () => {
  it('are undone and redone one by one, in the schedule that they were made in', async () => {
    const page = await open();
    page.set(page.field('one', 'durationMinutes'), 120);
    page.set(page.field('two', 'durationMinutes'), 150);
    const both = edited(lengthOfOne(120), ['patchwindow.json', ': 200', ': 150']);
    expect(page.files()).toEqual(both);
    page.undo();
    expect(page.files()).toEqual(edited(lengthOfOne(120)));
    page.undo();
    expect(page.files()).toEqual(repository);
    expect(page.shown().schedule).toBe('one');
    page.redo();
    page.redo();
    expect(page.files()).toEqual(both);
  });

  it('make one step of the keystrokes of one visit to a field', async () => {
    const page = await open();
    const length = page.field('one', 'durationMinutes');
    page.type(length, 1, 12, 120);
    page.type(length, 1, 15, 150);
    page.undo();
    expect(page.files()).toEqual(edited(lengthOfOne(120)));
    page.undo();
    expect(page.files()).toEqual(repository);
  });

  it('leave nothing to redo', async () => {
    const page = await open();
    page.set(page.field('one', 'durationMinutes'), 120);
    page.undo();
    page.set(page.field('one', 'durationMinutes'), 150);
    page.redo();
    expect(page.files()).toEqual(edited(lengthOfOne(150)));
  });
});

describe('edits of a schedule in code', () => {
  it('change one value, and make one step of the keystrokes', async () => {
    const page = await open();
    page.type(page.field('mc-prod', 'durationMinutes'), 1, 120, 18, 180);
    expect(page.files()).toEqual(edited(lengthOfProd('03:00')));
    page.field('one');
    page.undo();
    expect(page.files()).toEqual(repository);
    expect(page.shown().schedule).toBe('mc-prod');
    page.redo();
    expect(page.files()).toEqual(edited(lengthOfProd('03:00')));
  });

  it('leave the files as they were before the visit if they are refused, and are undone first', async () => {
    const page = await open();
    const length = page.field('mc-prod', 'durationMinutes');
    page.type(length, 180);
    page.type(length, 120, 12);
    expect(page.shown().outcome).toHaveProperty('refused');
    expect(page.files()).toEqual(edited(lengthOfProd('03:00')));
    page.undo();
    expect(page.shown().outcome).toBeUndefined();
    expect(page.files()).toEqual(edited(lengthOfProd('03:00')));
    page.undo();
    expect(page.files()).toEqual(repository);
  });

  it('wait for a yes where another schedule shares the value', async () => {
    const page = await open();
    page.set(page.field('mc-prod', 'timeZone'), 'UTC');
    expect(sharersIn(page.shown().outcome.heldBack)).toEqual(['mc-test']);
    expect(page.files()).toEqual(repository);
    page.allow();
    expect(page.files()).toEqual(edited(['main.tf', 'GMT Standard Time', 'UTC']));
    page.undo();
    expect(page.files()).toEqual(repository);
  });

  it('rename it in the code and in the project, in one step that leaves no half-typed name', async () => {
    const page = await open();
    page.type(page.field('solo', 'name'), 'solo2', 'solo-e', 'solo-eu');
    const renamed = page.files();
    expect(renamed['solo/main.tf']).toBe(repository['solo/main.tf'].replace('"solo"', '"solo-eu"'));
    expect(projectIn(renamed).ringOf).toEqual({ 'solo-eu': 'test' });
    page.undo();
    expect(page.files()).toEqual(repository);
    page.redo();
    expect(page.files()).toEqual(renamed);
    expect(page.shown().schedule).toBe('solo-eu');
  });

  it('take turns with those of the project', async () => {
    const page = await open();
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    page.set(page.field('one', 'durationMinutes'), 120);
    page.set(page.field('mc-prod', 'durationMinutes'), 150);
    page.undo();
    expect(page.files()).toEqual(edited(lengthOfProd('03:00'), lengthOfOne(120)));
    page.undo();
    expect(page.files()).toEqual(edited(lengthOfProd('03:00')));
    expect(page.shown().schedule).toBe('one');
  });
});

describe('a freeze', () => {
  // The schedule runs on Saturdays. The first run after the clock is on 2 January 2027.
  const freeze = { name: 'Audit', from: '2027-01-02', to: '2027-01-03' };
  const startOfSolo = (page) => /start_date_time = "(.{10})/.exec(page.files()['solo/main.tf'])[1];

  it('moves a start in the code, in one step with the keystrokes in its field', async () => {
    const page = await open();
    page.show('freezes');
    page.set(['freezes', 0], freeze);
    const added = page.files();
    expect(startOfSolo(page)).toBe('2027-01-09');
    page.type(['freezes', 0, 'to'], '2027-01-20', '2027-01-10');
    expect(startOfSolo(page)).toBe('2027-01-16');
    page.undo();
    expect(page.files()).toEqual(added);
    page.undo();
    expect(page.files()).toEqual(repository);
    page.redo();
    expect(page.files()).toEqual(added);
  });

  it('leaves no trace in the code once it is taken away again', async () => {
    const page = await open();
    page.set(['freezes', 0], freeze);
    page.type(['freezes', 0, 'to'], '2027-01-10');
    page.set(['freezes'], undefined);
    expect(page.files()).toEqual(repository);
    expect(page.shown().message).toBe('The start dates in the code are back as they were.');
  });

  it('is discarded together with the record of the start that it moved', async () => {
    const page = await open();
    page.set(['freezes', 0], freeze);
    const added = page.files();
    expect(projectIn(added)).toHaveProperty('schedulesInCode');
    page.discard();
    expect(startOfSolo(page)).toBe('2026-06-01');
    expect(projectIn(page.files())).toEqual({ ...projectIn(repository), freezes: [freeze] });
    page.undo();
    expect(page.files()).toEqual(added);
  });
});

describe('the history', () => {
  it('is one over all views, and turns to the view of each step', async () => {
    const page = await open();
    page.set(page.field('two', 'durationMinutes'), 150);
    const first = page.files();
    page.design(rename('bytes'));
    const second = page.files();
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    const third = page.files();
    const after = (travel, view) => {
      page.show(view);
      travel();
      return { ...page.shown(), files: page.files() };
    };
    expect(after(page.undo, 'modules')).toMatchObject({
      view: 'schedules',
      schedule: 'mc-prod',
      files: second,
    });
    expect(after(page.undo, 'calendar')).toMatchObject({ view: 'modules', files: first });
    expect(after(page.undo, 'modules')).toMatchObject({
      view: 'schedules',
      schedule: 'two',
      files: repository,
    });
    page.field('one');
    expect(after(page.redo, 'modules')).toMatchObject({ view: 'schedules', schedule: 'two', files: first });
    expect(after(page.redo, 'rings')).toMatchObject({ view: 'modules', files: second });
    expect(after(page.redo, 'modules')).toMatchObject({ schedule: 'mc-prod', files: third });
  });

  it('keeps what there is to redo while the text in a field is refused', async () => {
    const page = await open();
    page.set(page.field('one', 'durationMinutes'), 120);
    page.undo();
    page.typeInModule(rename('tie'), rename('tier'));
    page.redo();
    expect(page.files()).toEqual(edited(lengthOfOne(120)));
  });

  it('starts no project file for an edit that needs none', async () => {
    const { 'patchwindow.json': _, ...code } = repository;
    const page = await open(code);
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    expect(page.files()).toEqual({
      ...code,
      'terraform.tfvars': code['terraform.tfvars'].replace('03:30', '03:00'),
    });
  });

  it('takes a moved start and its record back together, also from a project file that they started', async () => {
    const page = await open({ 'main.tf': repository['solo/main.tf'] });
    page.set(page.field('solo', 'skipRuns'), ['2027-01-02']);
    await page.save();
    expect(projectIn(page.files())).toHaveProperty('schedulesInCode');
    page.undo();
    expect(page.files()['main.tf']).toBe(repository['solo/main.tf']);
    expect(projectIn(page.files())).not.toHaveProperty('schedulesInCode');
  });

  it('gets each edit and each undo in one update, so that no state in between is loaded', async () => {
    const page = await open();
    const name = page.field('solo', 'name');
    const seen = new Set([contentsNow()]);
    onTestFinished(onWorkspaceChange(() => seen.add(contentsNow())));
    page.type(name, 'solo2', 'solo23');
    page.undo();
    expect(seen.size).toBe(4);
  });
});

describe('edits in the module designer', () => {
  it('are undone and redone', async () => {
    const page = await open();
    page.design(rename('bytes'));
    expect(page.files()).toEqual(edited(sizeNamed('bytes')));
    page.undo();
    expect(page.files()).toEqual(repository);
    page.redo();
    expect(page.files()).toEqual(edited(sizeNamed('bytes')));
  });

  it('make one step of the keystrokes, and none of text that is refused', async () => {
    const page = await open();
    page.typeInModule(rename('t'), rename('tier'), rename('tiers'));
    expect(page.files()).toEqual(edited(sizeNamed('tiers')));
    page.undo();
    expect(page.files()).toEqual(repository);
    page.typeInModule(rename('tie'), rename('tier'));
    expect(page.shown().message).toContain('taken');
    expect(page.files()).toEqual(repository);
  });

  it('come back after a discard', async () => {
    const page = await open();
    page.design(rename('bytes'));
    page.discard();
    expect(page.files()).toEqual(repository);
    page.undo();
    expect(page.files()).toEqual(edited(sizeNamed('bytes')));
  });
});
