import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { editFreezes } from '../../../renderer/store/edit/due-starts';
import { dropHeldBack } from '../../../renderer/store/edit/objections';
import { applySeveral, editOfSeveral } from '../../../renderer/store/edit/several';
import { telling } from '../../../renderer/store/ui';
import { workspaceNow } from '../../../renderer/store/workspace/loaded';
import { inProject } from '../../../shared/diagnostics/origin';
import { patchwindow } from '../../support/cli';
import { readFiles } from '../../support/folders';
import { scratch } from '../../support/scratch';
import { openWindow } from '../../support/window';
import { repository } from './repository';

const files = {
  ...repository,
  ...Object.fromEntries(
    Object.entries(readFiles('test/fixtures/changes/two-environments')).map(([path, text]) => [
      `two/${path}`,
      text.replace('mc-${', 'in-${'),
    ]),
  ),
};
const inCode = ['mc-prod', 'mc-test', 'solo', 'in-dev', 'in-prod'];

const value = fc.oneof(
  fc.tuple(fc.constant('durationMinutes'), fc.constantFrom(95, 130, 225)),
  fc.tuple(fc.constant('reboot'), fc.constantFrom('Never', 'Always')),
  fc.tuple(fc.constant('timeZone'), fc.constantFrom('Asia/Tokyo', 'America/New_York')),
  fc.tuple(fc.constant('ring'), fc.constantFrom('early', 'late')),
  fc.tuple(fc.constant('end'), fc.constant('2030-01-01T00:00')),
);
const valueInCode = fc.oneof(
  fc.tuple(fc.constant('windows.exclude'), fc.constantFrom(['5034439'], ['5034439', '5034441'])),
  fc.tuple(
    fc.constant('skipRuns'),
    fc.constantFrom(['2027-01-02'], ['2027-01-06'], ['2027-01-14'], ['2027-01-23']),
  ),
);
const step = fc.oneof(
  fc.record({ name: fc.constantFrom('one', 'two', ...inCode), value, isAllowed: fc.boolean() }),
  fc.record({
    name: fc.constantFrom(...inCode),
    value: fc.oneof(value, valueInCode),
    isAllowed: fc.boolean(),
  }),
  fc.record({ name: fc.constant('*'), value, isAllowed: fc.boolean() }),
  fc.record({ freeze: fc.constantFrom('2027-01-02', '2027-01-06', '2027-03-20') }),
);

const typed = ([field, given]) => `${field}=${given}`;

function onCommandLine(folder, { freeze, name, value: given, isAllowed }) {
  const args = freeze
    ? ['freezes', '.', '--add', freeze, '--from', freeze]
    : ['set', '.', name, typed(given), ...(isAllowed ? ['--all'] : [])];
  const { status, stderr } = patchwindow(folder, [...args, '--now=2027-01-01T00:00Z']);
  expect(status, stderr).toBeLessThan(2);
}

function inWindow(page, { freeze, name, value: given, isAllowed }) {
  const { contents, programme } = workspaceNow();
  const freezes = contents.file.freezes ?? [];
  if (freezes.some(({ from }) => from === freeze)) return;
  if (freeze)
    return editFreezes([
      { origin: inProject('freezes', freezes.length), value: { name: freeze, from: freeze, to: freeze } },
    ]);
  if (name === '*')
    return telling(() => applySeveral(editOfSeveral(programme.members, typed(given)), isAllowed));
  page.set(page.field(name, ...given[0].split('.')), given[1]);
  if (isAllowed) page.question()?.allow();
  if (isAllowed && page.shown().outcome?.heldBack) page.allow();
  dropHeldBack();
  // Undo first takes back an edit that the form shows and the files do not have.
  const { outcome } = page.shown();
  if (outcome && !outcome.applied) page.undo();
}

/** The window prints the project once, at the save, and so may lay a new key out in another way. */
const meaning = ({ 'patchwindow.json': text, ...code }) => ({ project: JSON.parse(text), code });

it('gives the same files for the same edits in the window and on the command line, and undoes each', async () => {
  let changes = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 5 }), async (steps) => {
      const [folder, page] = [scratch(files), await openWindow(scratch(files))];
      const states = [page.files()];
      for (const each of steps) {
        onCommandLine(folder, each);
        inWindow(page, each);
        expect(meaning(page.files())).toEqual(meaning(readFiles(folder)));
        if (JSON.stringify(page.files()) !== JSON.stringify(states.at(-1))) states.push(page.files());
      }
      await page.save();
      expect(meaning(readFiles(page.folder))).toEqual(meaning(readFiles(folder)));
      changes += states.length - 1;
      for (const earlier of states.slice(0, -1).reverse()) {
        const latest = meaning(page.files());
        // Setting a value of the project to what it is makes a step too.
        for (let tries = steps.length; tries > 0 && isDeepStrictEqual(meaning(page.files()), latest); tries--)
          page.undo();
        expect(meaning(page.files())).toEqual(meaning(earlier));
      }
    }),
    { numRuns: 8, endOnFailure: true },
  );
  expect(changes).toBeGreaterThan(15);
});
