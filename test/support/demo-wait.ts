// Holds each end-to-end file back until the demo has ended.
import { existsSync } from 'node:fs';
import { inject, vi } from 'vitest';

await vi.waitUntil(() => existsSync(inject('demo').outcome), { timeout: 600_000 });
