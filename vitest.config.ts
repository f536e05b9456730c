import { defineConfig } from 'vitest/config';

const project = (name: string, include: string, exclude: string[] = []) => ({
  test: {
    name,
    include: [include],
    exclude,
    globalSetup: 'tests/support/global-setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
const apart = ['published', 'browser', 'package', 'real-model'];

export default defineConfig({
  test: {
    // Most tests wait on other processes, so more files run at once than there are cores.
    maxWorkers: 3,
    projects: [
      project(
        'main',
        'tests/**/*.test.ts',
        apart.map((name) => `tests/${name}/**`),
      ),
      ...apart.map((name) => project(name, `tests/${name}/**/*.test.ts`)),
    ],
  },
});
