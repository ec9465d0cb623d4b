import { readFileSync, readlinkSync } from 'node:fs';

// Gemini CLI 0.72.0 tells hooks nothing of a headless run, so its own test is repeated on its process: a prompt flag, or no terminal.
const PROGRAM = /(?:^|\/)gemini(?:\.js)?$|\/gemini-cli\/(?:bundle|dist)\/[\w.-]+$/;
const PROMPT_FLAG = /^(?:-y?p|--prompt)(?:=|$)/;
/** An editor on the Agent Client Protocol has a person but no terminal. */
const PERSON_FLAG = /^(?:-i|--prompt-interactive|--acp|--experimental-acp)(?:=|$)/;
const TERMINAL = /^\/dev\/(?:pts\/|tty|console)/;

/** The hook line's shell, and perhaps a version manager's shim, stand between the host and the hook. */
const GENERATIONS = 4;

/** False wherever it cannot tell, as on a system with no /proc: to take a person for absent would switch the interview off. */
export function runsHeadless(parent: number, processes = '/proc'): boolean {
  try {
    for (let id = parent, left = GENERATIONS; id > 1 && left > 0; left--) {
      const folder = `${processes}/${id}`;
      const words = readFileSync(`${folder}/cmdline`, 'latin1').split('\0');
      const program = words.findIndex((word) => PROGRAM.test(word));
      // A shell's script may end in a path that looks like the program.
      if (program >= 0 && !words.slice(0, program).includes('-c')) {
        const flags = words.slice(program + 1);
        if (flags.some((flag) => PERSON_FLAG.test(flag))) return false;
        return flags.some((flag) => PROMPT_FLAG.test(flag)) || [0, 1].some((stream) => !TERMINAL.test(readlinkSync(`${folder}/fd/${stream}`)));
      }
      const status = readFileSync(`${folder}/stat`, 'latin1');
      id = Number(status.slice(status.lastIndexOf(')') + 2).split(' ')[1]);
    }
  } catch {
    // No evidence either way.
  }
  return false;
}
