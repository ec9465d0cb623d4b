import { readFolder } from '../install/disk.ts';
import { withHooks } from '../install/hook-settings.ts';
import { changesBetween, planOf } from '../install/plan.ts';
import { applyPlan } from '../install/writer.ts';
import { verifyRules } from '../validate/verify.ts';
import { bundleFiles } from './compile.ts';
import { under } from './layout.ts';
import { TARGETS } from './targets/all.ts';

/** Compiles the shipped rules into `<outDir>/<host>/`, each laid out as in a project. */
export async function emitBundles(outDir: string): Promise<void> {
  const verified = await verifyRules({});
  const changes = TARGETS.flatMap((target) => {
    const { id } = target.host;
    const [file] = target.settingsFiles('project');
    const { text = '' } = withHooks({ file, text: undefined, empties: {} }, target.hooks('project'));
    const files = new Map([...bundleFiles(verified, [target]), [file, text]]);
    return changesBetween(under(id, readFolder(`${outDir}/${id}`)), under(id, files));
  });
  applyPlan(planOf(outDir, changes));
}
