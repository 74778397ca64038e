import { describe, expect, it } from 'vitest';
import { filesOf } from '../../../../support/core';
import { subscription, vm } from '../../../../support/dialect-samples';
import { line, rewritten, scheduleIn } from '../../../../support/rewrite';

const timing = { timeZone: 'Europe/Berlin', start: '2027-02-01T22:00', recurrence: { kind: 'daily' } };
const patching = {
  ...timing,
  durationMinutes: 120,
  machines: [vm('db')],
  scopes: [{ name: 'web', resourceGroups: ['web'] }],
};
const project = {
  formatVersion: 1,
  name: 'shop',
  azure: {
    subscriptionId: subscription,
    resourceGroup: 'rg',
    location: 'westeurope',
    automationAccount: 'aa-patching',
  },
  schedules: [
    { name: 'new', ...patching },
    { name: 'old', kind: 'automation-update', ...patching },
    { name: 'job', kind: 'automation', ...timing, runbook: { name: 'Go' } },
  ],
};
const exported = (format) => Object.fromEntries(filesOf(project, format));

describe('exported code that has lost its project', () => {
  it.each([
    ['terraform', 'job', 'runbook.name=Stop', line('name = "«Go→Stop»"')],
    ['terraform', 'old', 'durationMinutes=60', line('minutes = «120→60»')],
    [
      'terraform',
      'old',
      'windows.exclude=7',
      line(
        'patches = { os = "Windows", reboot = "IfRequired", classifications = ["Critical", "Security"]«→, exclude = ["7"]» }',
      ),
    ],
    ['azapi', 'new', 'durationMinutes=180', line('duration = "«02→03»:00"')],
    ['arm', 'new', 'scopes.0.locations=uksouth', line('"locations": [«→"uksouth"»],')],
  ])('%s: %s takes %s', (format, name, edit, diff) => {
    expect(rewritten(exported(format), edit, name)).toMatchObject({ diff, moved: [] });
  });

  it('keeps the first run that was worked out for it', () => {
    expect(() => rewritten(exported('terraform'), 'localTime=23:00', 'job')).toThrow(/Change its project/);
  });

  it('adds no scope in the place of one that is unknown', () => {
    expect(() => rewritten(exported('arm'), 'scopes.0.locations=uksouth', 'old')).toThrow(/not known/);
  });

  it("writes a new system's block, although its classifications are the usual ones", () => {
    const { after } = rewritten(exported('arm'), ['linux={}', 'windows='], 'old');
    expect(after['azuredeploy.json']).toMatch(
      /"linux": {\s+"includedPackageClassifications": "Critical, Security"/,
    );
  });

  it.each([
    [{ kind: 'remove' }, undefined],
    [['machines=', 'scopes='], { machines: undefined, scopes: undefined }],
  ])('changes only the data for %j', (edit, entry) => {
    const { after, changes } = rewritten(exported('terraform'), edit, 'new');
    expect(changes.map(({ path }) => path).toSorted()).toEqual(['machines.tf', 'schedules.tf']);
    expect({ entry: scheduleIn(after, 'new')?.entry }).toMatchObject({ entry });
  });

  it("copies an entry, unless the copy would claim the original's scopes", () => {
    const copy = { kind: 'duplicate', name: 'copy' };
    const { after } = rewritten(exported('terraform'), copy, 'job');
    expect(scheduleIn(after, 'copy').entry.runbook).toMatchObject({ name: 'Go' });
    expect(() => rewritten(exported('terraform'), copy, 'new')).toThrow(/repeat the names/);
  });
});
