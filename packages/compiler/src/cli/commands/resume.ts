import { conduct, openTerminal } from '../../terminal/conduct.ts';
import { withScreen } from '../../terminal/screen.ts';
import type { Invocation, Report } from '../report.ts';

export async function run({ args, cwd, env }: Invocation): Promise<Report> {
  const project = await openTerminal(cwd, env);
  return withScreen((screen) => conduct(project, screen, { name: 'resume', args, options: {} }));
}
