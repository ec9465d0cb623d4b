import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The nearest folder, from `folder` upwards, that has an `.askfirst`. The search ends at the top of a git checkout. */
export function findProject(folder: string): string | undefined {
  if (existsSync(join(folder, '.askfirst'))) return folder;
  return existsSync(join(folder, '.git')) || dirname(folder) === folder ? undefined : findProject(dirname(folder));
}
