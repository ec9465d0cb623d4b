import { message } from '@askfirst/engine/core/message';
import { findProject } from '@askfirst/engine/runtime/project-root';
import type { Invocation, Report } from '../report.ts';

export interface Options {
  readonly preset?: string;
}

/** Runs the examples of the active rules, and lists the rules that have none. */
export async function run({ options, cwd }: Invocation<Options>): Promise<Report> {
  const [{ testRules }, { render }] = await Promise.all([import('../../validate/verify.ts'), import('../../render/messages.ts')]);
  const { rules, examples, failures, untested, warnings } = await testRules({ project: findProject(cwd), preset: options.preset });
  const totals = { preset: rules.data.preset.id, rules: Object.values(rules.sets.rules).flat().length, examples, untested };
  return {
    json: { ...totals, failures: failures.map((failure) => ({ ...failure.data, message: render([failure]) })) },
    text: [...failures, message('check.tested', { ...totals, failed: failures.length })],
    warnings,
    failed: failures.length > 0,
  };
}
