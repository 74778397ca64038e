import { describe, expect, it } from 'vitest';
import { lintTree } from '../../../../shared/modules/lint/lint';
import { patchwindow } from '../../../support/cli';
import { filesOf } from '../../../support/core';
import { exportInto } from '../../../support/export';
import { writeFiles } from '../../../support/folders';
import { legacy, project, schedule } from '../../../support/projects';
import { scratch } from '../../../support/scratch';
import { allRules, treeOf } from '../modules/lint/linting';

const hasOverride = (files) => [...files.keys()].some((path) => path.endsWith('/reboot_override.tf'));
const withReboots = (...reboots) =>
  project(reboots.map((reboot, index) => schedule({ name: `s${index}`, reboot })));

describe('the file that ignores how Azure spells the reboot setting', () => {
  it.each([
    ['terraform', 'Never', true],
    ['terraform', 'Always', false],
    ['azapi', 'Always', true],
    ['azapi', 'IfRequired', false],
    ['arm', 'Never', false],
  ])('in %s with %s: %s', (format, reboot, expected) => {
    expect(hasOverride(filesOf(withReboots('IfRequired', reboot), format))).toBe(expected);
  });

  it('is not needed for a legacy schedule', () => {
    expect(hasOverride(filesOf(project([schedule(), legacy({ reboot: 'Never' })])))).toBe(false);
  });

  it.each(['terraform', 'azapi'])('passes the lint in %s', (format) => {
    const tree = treeOf(Object.fromEntries(filesOf(withReboots('Never'), format)), 'patching');
    expect(lintTree(tree, allRules)).toEqual([]);
  });

  it('is left out of the one export that changes a setting, and not for a new schedule', async () => {
    const folder = scratch();
    const exported = async (...reboots) => {
      const { files, notices } = await exportInto(folder, withReboots(...reboots));
      return [hasOverride(files), ...notices.filter((notice) => notice.includes('reboot'))];
    };
    expect(await exported('IfRequired')).toEqual([false]);
    expect(await exported('IfRequired', 'Never')).toEqual([true]);
    expect(await exported('Always', 'Never')).toEqual([
      false,
      expect.stringContaining('setting of s0. Apply it'),
    ]);
    expect(await exported('Always', 'Never')).toEqual([true, expect.stringContaining('not applied yet')]);
    expect(await exported('Always', 'Never')).toEqual([true]);
    expect(await exported('Always', 'IfRequired')).toEqual([false]);
  });

  it('does not make export --check fail while it is left out', () => {
    const folder = scratch();
    const outcome = (...args) =>
      JSON.parse(patchwindow(folder, ['export', '.', '--json', ...args]).stdout).outcome;
    const outcomes = ['IfRequired', 'Never'].flatMap((reboot) => {
      writeFiles(folder, { 'patchwindow.json': JSON.stringify(withReboots(reboot)) });
      return [outcome(), outcome('--check')];
    });
    expect(outcomes).toEqual(['written', 'current', 'written', 'current']);
  });
});
