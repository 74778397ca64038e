import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: '../test/e2e',
  outputDir: '../test-results',
  reporter: 'list',
  // One for each shell, so that no two windows share the display.
  workers: 2,
  forbidOnly: true,

  timeout: 120_000,
  expect: { timeout: 15_000 },
  projects: [
    { name: 'chromium', workers: 1, testIgnore: 'desktop.spec.ts' },
    // The page is the same in both shells, so Electron runs only the main journeys through code.
    {
      name: 'electron',
      workers: 1,
      grepInvert: /(existing-code|modules)\.spec\.ts(?!.*(one-line diff|two Bricks))/,
      testIgnore: 'browser.spec.ts',
    },
  ],
});
