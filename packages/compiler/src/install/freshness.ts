import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { CONFIG_FILE, under, withLf, type Files } from '../bundle/layout.ts';
import type { Target } from '../bundle/targets/target.ts';
import { ruleSources } from '../load/sources.ts';
import { PACKAGE_ROOT } from '../package-root.ts';
import { readFolder, readText } from './disk.ts';
import { readGenerated } from './generated.ts';
import { readManifest } from './records.ts';

/** What a build depends on in the package besides its rules. */
const PACKAGE_INPUTS = ['templates', 'schemas', 'packages/engine/dist'];

/** The same on every machine and after a checkout with CRLF, since it is committed. */
export function fingerprintOf(files: Files): string {
  const hash = createHash('sha256');
  for (const path of [...files.keys()].sort()) hash.update(`${path}\0${withLf(files.get(path) ?? '')}\0`);
  return hash.digest('hex').slice(0, 16);
}

/** An install passes the config's text, which it has yet to write. */
export function inputsFingerprint(root: string, config = readText(join(root, CONFIG_FILE)) ?? ''): string {
  const { version } = JSON.parse(readText(join(PACKAGE_ROOT, 'package.json')) ?? '{}') as { version?: string };
  const shipped = PACKAGE_INPUTS.flatMap((folder) => [...under(folder, readFolder(join(PACKAGE_ROOT, folder)))]);
  const rules = ruleSources(root).filter((path) => path !== join(root, CONFIG_FILE)).map((path, index) => [`rules/${index}`, readText(path) ?? ''] as const);
  return fingerprintOf(new Map([...shipped, ...rules, [CONFIG_FILE, config], ['version', version ?? '']]));
}

/** Whether a build would find nothing to do. It compiles nothing, and so loads none of the compiler's heavy parts. */
export function isFresh(root: string, targets: readonly Target[]): boolean {
  const manifest = readManifest(root);
  return manifest?.inputs === inputsFingerprint(root) && manifest.outputs === fingerprintOf(readGenerated(root, targets));
}
