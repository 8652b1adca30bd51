import { defineConfig } from 'vitest/config';

// No test may find real AWS credentials or an endpoint beyond this machine.
const env = {
  AWS_ACCESS_KEY_ID: 'testing',
  AWS_SECRET_ACCESS_KEY: 'testing-secret',
  AWS_REGION: 'eu-central-1',
  AWS_ENDPOINT_URL: 'http://127.0.0.1:9',
  AWS_EC2_METADATA_DISABLED: 'true',
  AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
};

const suite = (name: string, timeout: number, fileParallelism = true) => ({
  test: {
    name,
    env,
    include: [`test/${name}/**/*.test.ts`],
    testTimeout: timeout,
    hookTimeout: timeout,
    fileParallelism,
    globalSetup: name === 'e2e' ? ['test/support/demo-setup.ts'] : [],
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      suite('unit', 60_000),
      suite('e2e', 120_000),
      suite('infra', 120_000),
      suite('corpus', 180_000),
      suite('interop', 900_000, false),
    ],
  },
});
