import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ASKFIRST_FOLDER } from './layout.ts';

/** The nearest folder, from `folder` upwards, that has an `.askfirst`. The search ends at the top of a git checkout. */
export function findProject(folder: string): string | undefined {
  if (existsSync(join(folder, ASKFIRST_FOLDER))) return folder;
  return existsSync(join(folder, '.git')) || dirname(folder) === folder ? undefined : findProject(dirname(folder));
}
