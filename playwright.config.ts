import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e',
  projects: [
    { name: 'window', testMatch: '*.spec.ts', testIgnore: 'install/**' },
    { name: 'install', testMatch: 'install/*.spec.ts', timeout: 360_000 },
  ],
  timeout: 120_000,
  expect: { timeout: 20_000 },
  // Windows on one display would take the keyboard and the clipboard from each other.
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
});
