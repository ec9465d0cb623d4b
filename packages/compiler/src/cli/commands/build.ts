import { InputError, message } from '@askfirst/engine/core/message';
import { findProject } from '@askfirst/engine/runtime/project-root';
import { CONFIG_FILE } from '../../bundle/layout.ts';
import { idsOf, targetsNamed } from '../../bundle/targets/all.ts';
import { hostsIn } from '../../install/config-file.ts';
import { readEditable } from '../../install/disk.ts';
import { isFresh } from '../../install/freshness.ts';
import { outline } from '../../install/plan.ts';
import { projectSite } from '../../install/site.ts';
import { changeList } from '../../install/summary.ts';
import { applyPlan } from '../../install/writer.ts';
import type { Invocation, Report } from '../report.ts';

export interface BuildOptions {
  readonly check?: boolean;
}

export async function run({ options: { check = false }, cwd, env }: Invocation<BuildOptions>): Promise<Report> {
  const site = projectSite(findProject(cwd) ?? cwd, env);
  const config = readEditable(site.root, CONFIG_FILE);
  const named = hostsIn(config);
  if (config === undefined || named === undefined) throw new InputError(message('build.not-installed', { root: site.root, file: CONFIG_FILE }));
  const targets = targetsNamed(named, CONFIG_FILE);
  const hosts = idsOf(targets);
  const upToDate: Report = { json: { root: site.root, hosts, stale: false, changes: [] }, text: [message('build.fresh', { hosts })] };
  if (isFresh(site.root, config, targets)) return upToDate;

  // Only now, since it brings in ajv and ts-morph.
  const { planSetup } = await import('../../install/setup.ts');
  const { plan, warnings } = await planSetup({ site, targets, installing: false });
  if (plan.changes.length === 0) return { ...upToDate, warnings };
  if (!check) applyPlan(plan);
  return {
    json: { root: site.root, hosts, stale: check, changes: outline(plan) },
    text: [message(check ? 'build.stale' : 'build.built', { hosts }), changeList(plan)],
    warnings,
    failed: check,
  };
}
