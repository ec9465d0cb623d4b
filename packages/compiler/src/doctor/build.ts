import type { Target } from '../bundle/targets/target.ts';
import { fingerprintOf, inputsFingerprint } from '../install/freshness.ts';
import { readGenerated } from '../install/generated.ts';
import { readManifest } from '../install/records.ts';
import { fault, ok, type Finding } from './finding.ts';

/** Stale: what it was built from has changed. Damaged: what was built has. */
export function checkBuild(root: string, targets: readonly Target[]): readonly Finding[] {
  const manifest = readManifest(root);
  if (!manifest) return [fault('build-damaged')];
  const faults = [
    ...(manifest.inputs === inputsFingerprint(root) ? [] : [fault('build-stale')]),
    ...(manifest.outputs === fingerprintOf(readGenerated(root, targets)) ? [] : [fault('build-damaged')]),
  ];
  return faults.length > 0 ? faults : [ok('build')];
}
