import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    scratch: string;
  }
}

/** Gives the run one folder for its throw-away projects. */
export default function setup(project: TestProject) {
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'askfirst-test-')));
  project.provide('scratch', scratch);
  return () => rmSync(scratch, { recursive: true, force: true });
}
