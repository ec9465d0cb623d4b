import { textOption, type Call } from '@askfirst/engine/core/commands/call';
import { sessionFor } from '@askfirst/engine/core/commands/target';
import { isInline } from '@askfirst/engine/core/contract/read';
import type { Actor } from '@askfirst/engine/core/log/record';
import { InputError, message } from '@askfirst/engine/core/message';
import type { Transition } from '@askfirst/engine/core/transition';
import { beginTurn } from '@askfirst/engine/core/turn';
import { homeIn, locateProject } from '@askfirst/engine/runtime/config';
import { readText } from '@askfirst/engine/runtime/decode-text';
import { drive, worldOf, type Environment, type Setting } from '@askfirst/engine/runtime/drive';
import { unattendedIn } from '@askfirst/engine/runtime/unattended';
import { loadRulebook } from '../load/rules.ts';
import { render } from '../render/messages.ts';
import { configValidator } from '../validate/config.ts';

/** The session of the interviews that begin outside any host. */
const TERMINAL = 'terminal';

/** The project around a folder, with its rules as they are now, for a person at the command line. */
export async function openProject(cwd: string, env: Environment): Promise<Setting> {
  const { root, config } = await locateProject(cwd, homeIn(env), configValidator);
  const rulebook = loadRulebook({ project: root, ...(config.preset !== undefined && { preset: config.preset }) });
  return { root, config, env, rulebook, session: TERMINAL, reader: 'person', unattended: () => false, renderer: async () => render };
}

/** Unlike a hook, the command line may read a contract from anywhere. */
function withFileText(call: Call): Call {
  const file = textOption(call, 'contract');
  if (file === undefined || isInline(file) || call.fileText !== undefined) return call;
  const fileText = readText(file);
  if (fileText === undefined) throw new InputError(message('file.missing', { file }));
  return { ...call, fileText };
}

/** Carries out a command from outside any host, in the session of the interview that it is about. */
export function runCall(project: Setting, call: Call, actor: Actor): Promise<Transition> {
  const session = sessionFor(beginTurn(project.rulebook, worldOf(project), actor), call) ?? project.session;
  const forAgent = actor.kind === 'agent' && { reader: 'model' as const, unattended: unattendedIn(project.env, () => false) };
  return drive({ ...project, session, ...forAgent }, { kind: 'command', call: withFileText(call), actor });
}
