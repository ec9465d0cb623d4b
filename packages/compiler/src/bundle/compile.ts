import { join } from 'node:path';
import { realPath } from '../install/disk.ts';
import { skillFiles } from '../render/skills.ts';
import { verifyRules } from '../validate/verify.ts';
import { hookFiles } from './hook.ts';
import { DIST_FOLDER, under, type Files } from './layout.ts';
import type { Target } from './targets/target.ts';

export type Verified = Awaited<ReturnType<typeof verifyRules>>;

/** The hook and the skills for these hosts, by their paths in a project. */
export function bundleFiles(verified: Verified, targets: readonly Target[], project?: string): Files {
  const place = ({ skillsFolder }: Target): string => (project === undefined ? skillsFolder : realPath(join(project, skillsFolder)));
  const skills = targets.flatMap((target) => {
    // Hosts that read one folder, as through a link, get one text that suits them all.
    const readers = targets.filter((other) => place(other) === place(target)).map(({ host }) => host);
    return [...under(target.skillsFolder, skillFiles(verified.rules, readers))];
  });
  return new Map([...under(DIST_FOLDER, hookFiles(verified, project)), ...skills]);
}

export async function compileProject(project: string, preset: string | undefined, targets: readonly Target[]): Promise<{ verified: Verified; files: Files }> {
  const verified = await verifyRules(preset === undefined ? { project } : { project, preset });
  return { verified, files: bundleFiles(verified, targets, project) };
}
