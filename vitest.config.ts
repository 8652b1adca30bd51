import { readFileSync } from 'node:fs';
import { globSync } from 'tinyglobby';
import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';

// No test may find real AWS credentials or an endpoint beyond this machine.
const env = {
  AWS_ACCESS_KEY_ID: 'testing',
  AWS_SECRET_ACCESS_KEY: 'testing-secret',
  AWS_REGION: 'eu-central-1',
  AWS_ENDPOINT_URL: 'http://127.0.0.1:9',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
};

const suite = (name: string, timeout: number, options: TestProjectInlineConfiguration['test'] = {}) => ({
  test: { name, env, include: [`test/${name}/**/*.test.ts`], testTimeout: timeout, hookTimeout: timeout, ...options },
});

// Loading and warming up the modules takes longer than most files' tests, so a worker keeps them for its next file.
const sharedWorker = { isolate: false, globalSetup: ['test/support/run-folder.ts'] };

// A file that mocks a module needs a worker that has not loaded it yet.
const mocking = globSync('test/unit/**/*.test.ts', { cwd: import.meta.dirname }).filter((path) =>
  readFileSync(new URL(path, import.meta.url), 'utf8').includes('vi.mock('),
);

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      suite('unit', 60_000, { ...sharedWorker, exclude: mocking }),
      suite('unit-mocked', 60_000, { include: mocking }),
      suite('infra', 120_000),
      suite('e2e', 120_000, sharedWorker),
      // These share one archive, which the demo makes first.
      suite('bank', 120_000, {
        ...sharedWorker,
        globalSetup: [...sharedWorker.globalSetup, 'test/support/demo-setup.ts'],
      }),
      suite('corpus', 180_000),
      suite('interop', 900_000, { fileParallelism: false }),
    ],
  },
});
