// From a key event in the desktop app to the frame that shows the runs that the key gives.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron } from '@playwright/test';
import { makeFolder, removeFolder } from '../support/folders';
import { tools } from '../support/needs';
import { now } from './estates';
import { median, type Line } from './measure';

const rounds = 5;
const mostTimes = 2;
/** After each key of a burst. The long one lets the programme's checks start, so the rest are typed while they run. */
const pausesMs = [80, 80, 80, 450, 80, 80, 0];
const digits = [3, 5, 2, 6, 4, 8, 7];

/** Runs in the page. A timer that is set in a frame's callback fires once that frame has been drawn. */
const recorder = `window.timed = { keys: [], longestTask: 0 };
const firstRun = () => document.querySelector('[aria-label="Coming runs"] li').textContent;
addEventListener('keydown', ({ timeStamp }) => {
  // Each key takes the place of the field's last character.
  getSelection().modify('move', 'forward', 'lineboundary');
  getSelection().modify('extend', 'backward', 'character');
  const before = firstRun();
  const look = () => {
    const shown = firstRun();
    if (shown === before) requestAnimationFrame(look);
    else setTimeout(() => timed.keys.push({ ms: performance.now() - timeStamp, shown }));
  };
  requestAnimationFrame(look);
}, true);
new PerformanceObserver((list) => {
  for (const { duration } of list.getEntries()) timed.longestTask = Math.max(timed.longestTask, duration);
}).observe({ type: 'longtask' });`;

const whenChecked = (page) =>
  page.locator('.panel-toggle', { hasText: /^Problems \(\d+\)$/ }).waitFor({ timeout: 120_000 });

async function open(folder, prepare, apps) {
  const app = await _electron.launch({
    executablePath: tools.electron,
    args: [...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), '.', folder, `--now=${now}`],
    env: { ...process.env, PATCHWINDOW_HOME: join(folder, '.home') },
  });
  apps.push(app);
  const page = await app.firstWindow();
  page.setDefaultTimeout(120_000);
  await prepare(page);
  await whenChecked(page);
  await page.evaluate(recorder);
  return page;
}

/** A burst of keys, and then the wait until every finding is up to date. */
async function type(page, expected) {
  for (const [index, digit] of digits.entries()) {
    await page.keyboard.press(String(digit));
    for (const since = Date.now(); (await page.evaluate('timed.keys.length')) <= index; await sleep(10))
      if (Date.now() - since > 20_000) throw new Error(`The key ${digit} did not change the first run.`);
    await sleep(pausesMs[index]);
  }
  await whenChecked(page);
  const keys = await page.evaluate('timed.keys.splice(0)');
  for (const [index, { shown }] of keys.entries())
    if (!shown.includes(expected(digits[index])))
      throw new Error(`After the key ${digits[index]}, the first run is "${shown}".`);
  return keys.map(({ ms }) => ms);
}

/**
 * Each side has a `label`, its `files`, and `prepare`, which puts the focus in a field.
 * `expected` gives a part of the first run's text after a digit.
 */
export async function compareTyping(work, large, small, expected): Promise<Line[]> {
  const folders = [large, small].map(({ files }) => makeFolder(files));
  const apps = [];
  const lineOf = (what, [ours, peer], note = ''): Line => ({
    work: `${work}: ${what}`,
    ours: `${large.label}, ${ours.toFixed(0)} ms${note}`,
    peer: `${small.label}, ${peer.toFixed(0)} ms`,
    ratio: ours / peer,
    target: `at most ${mostTimes} times as long`,
    holds: ours / peer <= mostTimes,
  });
  try {
    const pages = [await open(folders[0], large.prepare, apps), await open(folders[1], small.prepare, apps)];
    const sides = pages.map(() => []);
    for (let round = 0; round < rounds; round++)
      for (const [index, page] of pages.entries()) sides[index].push(await type(page, expected));
    const longest = Number(await pages[0].evaluate('timed.longestTask'));
    return [
      lineOf(
        'to the painted preview',
        sides.map((bursts) => median(bursts.flat())),
      ),
      lineOf(
        'the slowest of a burst',
        sides.map((bursts) => median(bursts.map((keys) => Math.max(...keys)))),
        `; longest task ${longest ? `${longest} ms` : 'under 50 ms'}`,
      ),
    ];
  } finally {
    // Closing would ask about the unsaved edits.
    for (const app of apps) {
      await app.evaluate(`setImmediate(() => process.mainModule.require('electron').app.exit()), null`);
      await app.close().catch(() => undefined);
    }
    folders.forEach(removeFolder);
  }
}
