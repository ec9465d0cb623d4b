import { existsSync, readFileSync } from 'node:fs';

// Copilot CLI 1.0.102 tells hooks nothing of a headless run. Its own arguments do.
const PROGRAM = /(?:^|\/)copilot$/;
const MODE_FLAG = /^(?:-[a-z]*[pi]|--prompt|--interactive)(?:=|$)/;
const PROMPT_FLAG = /^(?:-[a-z]*p|--prompt)(?:=|$)/;

/** The hook line's shell, and perhaps a version manager's shim, may stand between the host and the hook. */
const GENERATIONS = 3;

export interface Process {
  readonly parent: number;
  readonly words: readonly string[];
}

function readProcess(id: number): Process {
  if (existsSync('/proc/self/cmdline')) {
    const status = readFileSync(`/proc/${id}/stat`, 'latin1');
    return { parent: Number(status.slice(status.lastIndexOf(')') + 2).split(' ')[1]), words: readFileSync(`/proc/${id}/cmdline`, 'latin1').split('\0') };
  }
  const { stdout } = process.getBuiltinModule('node:child_process').spawnSync('ps', ['-ww', '-o', 'ppid=', '-o', 'args=', '-p', `${id}`], { timeout: 1000 });
  const [parent, ...words] = String(stdout).trim().split(/\s+/);
  return { parent: Number(parent), words };
}

/** False wherever it cannot tell: to take a person for absent would switch the interview off. */
export function startedWithPrompt(parent: number, read: (id: number) => Process = readProcess): boolean {
  try {
    for (let id = parent, left = GENERATIONS; id > 1 && left > 0; left--) {
      const { parent: next, words: [program = '', ...flags] } = read(id);
      // `ps` splits a prompt into words, so only the first of these flags can be trusted.
      if (PROGRAM.test(program)) return PROMPT_FLAG.test(flags.find((flag) => MODE_FLAG.test(flag)) ?? '');
      id = next;
    }
  } catch {
    // No evidence either way.
  }
  return false;
}
