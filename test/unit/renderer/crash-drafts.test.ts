import { createHash, randomUUID } from 'node:crypto';
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { ownMark } from '../../../main/files/owner';
import { scratch } from '../../support/scratch';
import { openWindow } from '../../support/window';
import { projectIn, repository } from './repository';

const released = readFileSync('test/fixtures/format-1/draft.json', 'utf8');

/** A home with a crash draft of the release in it, under the name that the release would give it. */
function homeWithDraftOf(folder) {
  const key = createHash('sha256').update(folder).digest('hex').slice(0, 16);
  const path = `drafts/${key}.${ownMark}.${randomUUID()}.json`;
  return { home: scratch({ [path]: released }), path };
}

it('restores a crash draft of the release', async () => {
  const folder = scratch();
  const page = await openWindow(folder, homeWithDraftOf(folder));
  await page.restore();
  expect(projectIn(page.files())).toMatchObject({
    formatVersion: 2,
    name: 'draft',
    freezes: [{ name: 'Audit', enforce: false }],
  });
});

describe.skipIf(process.platform === 'win32')('only the owner can read', () => {
  const modeOf = (...path) => (statSync(join(...path)).mode & 0o777).toString(8);

  it.each([
    ['a new folder', {}],
    ['a folder that others could read', { 'drafts/notes.txt': '' }],
  ])('a crash draft in %s', async (_, files) => {
    const home = scratch(files);
    const page = await openWindow(scratch(repository), { home });
    if ('drafts/notes.txt' in files) chmodSync(join(home, 'drafts'), 0o777);
    page.set(page.field('mc-prod', 'durationMinutes'), 180);
    const written = () => Object.keys(page.crashDrafts()).find((name) => name.endsWith('.json'));
    await expect.poll(written, { timeout: 30_000 }).toBeDefined();
    expect(JSON.parse(page.crashDrafts()[written()]).code[0].before).toBe(repository['terraform.tfvars']);
    expect([modeOf(home, 'drafts'), modeOf(home, 'drafts', written())]).toEqual(['700', '600']);
  });

  it('an old crash draft, once a window has opened any folder', async () => {
    const { home, path } = homeWithDraftOf('/another/folder');
    chmodSync(join(home, 'drafts'), 0o755);
    chmodSync(join(home, path), 0o644);
    await openWindow(scratch(), { home });
    expect([modeOf(home, 'drafts'), modeOf(home, path)]).toEqual(['700', '600']);
  });
});
