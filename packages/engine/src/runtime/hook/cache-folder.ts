import { mkdirSync, writeFileSync } from 'node:fs';

/**
 * What a hook keeps to save work, beside the build that it runs from. Whoever can write bytecode can run code as the hook, so it must be no
 * easier to reach than the build itself: in the temp folder, any sandboxed agent could.
 */
export const cacheFolder = (dist: string): string => `${dist}/../cache`;

/** Makes a folder inside the cache, which ignores itself. */
export function ensureInCache(cache: string, name: string): void {
  mkdirSync(`${cache}/${name}`, { recursive: true });
  writeFileSync(`${cache}/.gitignore`, '*\n');
}
