/**
 * The POSIX shell lines that start the hook. They use only the shell's built-ins until they `exec` Node, and exit 0
 * if it or the script is missing, since some hosts block the tool on exit 127. Codex withdraws its trust in a hook
 * whose definition changes, so nothing here depends on the rules, the version or the machine.
 */
import type { HookEvent } from '@askfirst/engine/hosts/hook-protocol';
import { say } from '../render/messages.ts';
import { CACHE_FOLDER, HOOK_SCRIPT } from './layout.ts';
import type { HookEntries, Scope } from './targets/target.ts';

const TIMEOUT_SECONDS = 10;

export interface HookLines {
  readonly host: string;
  readonly events: readonly HookEvent[];
  /** The variable that holds the folder in which the host was started. */
  readonly startVariable: string;
  /** The event on which the host shows the user a `systemMessage`. */
  readonly noticeEvent: string;
  /** The event that fires for each piece of text. It starts Node only while the hook is listening for a question. */
  readonly streams?: string | undefined;
}

const quoted = (text: string): string => `'${text.replaceAll("'", `'\\''`)}'`;

/** Git Bash gets paths with backslashes. The walk ends at a checkout's top, but not at a worktree's, whose `.git` is a file. */
const walkUp = (variable: string): string =>
  `d="$${variable}"; until [ -f "$d/${HOOK_SCRIPT}" ] || [ -d "$d/.git" ] || [ "$d" = "\${d%[/\\\\]*}" ]; do d="\${d%[/\\\\]*}"; done`;

function hookLine({ host, startVariable, noticeEvent, streams }: HookLines, scope: Scope, event: string): string {
  const user = scope === 'user';
  const site = user ? '$HOME' : '$d';
  const script = `"${site}/${HOOK_SCRIPT}"`;
  const listening = event === streams ? [`set -- "${site}/${CACHE_FOLDER}/listening/"*`, '[ -e "$1" ] || exit 0'] : [];
  const start = `[ -f ${script} ] && command -v node >/dev/null && exec node ${script} ${host} ${event}${user ? ' user' : ''}`;
  const fallback = event === noticeEvent ? [`printf %s ${quoted(JSON.stringify({ systemMessage: say('install.hook-off', { user }) }))}`] : [];
  return [...(user ? [] : [walkUp(startVariable)]), ...listening, start, ...fallback, 'exit 0'].join('; ');
}

export const hookEntries = (lines: HookLines, scope: Scope): HookEntries =>
  Object.fromEntries(lines.events.map(({ event, ...matching }) => [
    event,
    { ...matching, hooks: [{ type: 'command', command: hookLine(lines, scope, event), timeout: TIMEOUT_SECONDS }] },
  ]));
