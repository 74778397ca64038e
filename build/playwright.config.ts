import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: '../test/e2e',
  outputDir: '../test-results',
  reporter: 'list',
  workers: 1,
  forbidOnly: true,

  timeout: 120_000,
  expect: { timeout: 15_000 },
  projects: [
    { name: 'chromium', testIgnore: 'desktop.spec.ts' },
    { name: 'electron', testIgnore: 'browser.spec.ts' },
  ],
});
