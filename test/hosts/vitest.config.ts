import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The namespace may have no name for loopback.
  server: { host: '127.0.0.1' },
  test: {
    dir: import.meta.dirname,
    include: ['**/*.test.ts'],
    reporters: ['verbose'],
    testTimeout: 400_000,
    // A real host is a big program with timers of its own, and a busy machine can trip one.
    retry: 1,
    maxWorkers: 2,
  },
});
