import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';

const inDocs = readdirSync('docs', { recursive: true }).map((path) => join('docs', path));
const pages = ['README.md', 'CHANGELOG.md', ...inDocs.filter((path) => path.endsWith('.md'))];
const proseOf = (page) => readFileSync(page, 'utf8').replaceAll(/```.*?```/gs, '');

const links = pages.flatMap((page) =>
  Array.from(proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g), ([, path, anchor]) => ({
    page,
    target: path ? join(dirname(page), path) : page,
    anchor,
  })),
);

/** As GitHub makes them. */
const anchorsOf = (page) =>
  Array.from(proseOf(page).matchAll(/^#+ (.+)$/gm), ([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it('links only to files and headings that exist', () => {
  expect(links.length).toBeGreaterThan(100);
  const broken = links.filter(
    ({ target, anchor }) => !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken).toEqual([]);
});

it('links to every page and picture', () => {
  const linked = new Set(links.filter(({ page, target }) => page !== target).map(({ target }) => target));
  expect(inDocs.filter((path) => /\.(md|png)$/.test(path) && !linked.has(path))).toEqual([]);
});
