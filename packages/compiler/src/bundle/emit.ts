import { readFolder } from '../install/disk.ts';
import { changesBetween, planOf } from '../install/plan.ts';
import { applyPlan } from '../install/writer.ts';
import { verifyRules } from '../validate/verify.ts';
import { bundleFiles } from './compile.ts';
import { jsonFile, under } from './layout.ts';
import { TARGETS } from './targets/all.ts';

/** Compiles the shipped rules into `<outDir>/<host>/`, each laid out as in a project. */
export async function emitBundles(outDir: string): Promise<void> {
  const verified = await verifyRules({});
  const changes = TARGETS.flatMap((target) => {
    const { id } = target.host;
    const files = new Map([...bundleFiles(verified, [target]), [target.settingsFiles('project')[0], jsonFile({ hooks: target.hooks('project') })]]);
    return changesBetween(under(id, readFolder(`${outDir}/${id}`)), under(id, files));
  });
  applyPlan(planOf(outDir, changes));
}
