import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import type { ProjectFiles } from '../core/world.ts';

/** Larger files are not the notes and configs that the engine reads. */
const READ_LIMIT = 8 * 1024 * 1024;

function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

/** The absolute form of a path, unless it or a link on its way leads out of the project. */
export function insideProject(root: string, path: string): string | undefined {
  if (path.includes('\0')) return undefined;
  const full = resolve(root, path);
  const way = relative(realpathSync.native(root), realpathSync.native(nearestExisting(full)));
  return way === '..' || way.startsWith(`..${sep}`) || isAbsolute(way) ? undefined : full;
}

export function projectFiles(root: string): ProjectFiles {
  const attempt = <Result>(path: string, read: (full: string) => Result): Result | undefined => {
    try {
      const full = insideProject(root, path);
      return full === undefined ? undefined : read(full);
    } catch {
      return undefined;
    }
  };
  return {
    exists: (path) => attempt(path, existsSync) ?? false,
    read: (path) =>
      attempt(path, (full) => {
        const stat = statSync(full);
        return stat.isFile() && stat.size <= READ_LIMIT ? readFileSync(full, 'utf8') : undefined;
      }),
    list: (path) => attempt(path, (full) => readdirSync(full).sort()) ?? [],
  };
}
