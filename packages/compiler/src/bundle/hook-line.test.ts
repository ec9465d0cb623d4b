import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { TARGETS } from './targets/all.ts';
import type { Scope } from './targets/target.ts';

const top = realpathSync(mkdtempSync(join(tmpdir(), 'askfirst-line-')));
afterAll(() => rmSync(top, { recursive: true }));

const project = join(top, `Test User's app (x86) $old [1]`);
const script = join(project, '.askfirst/dist/hook.cjs');
for (const folder of ['.askfirst/dist', 'src/deep', 'vendor/other/.git', 'worktree']) mkdirSync(join(project, folder), { recursive: true });
writeFileSync(join(project, 'worktree/.git'), 'gitdir: elsewhere');
writeFileSync(script, `console.log(JSON.stringify({ argv: process.argv.slice(1), stdin: require('fs').readFileSync(0, 'utf8'), parent: process.ppid }))`);

const SHELLS = ['/bin/sh', '/bin/bash', '/bin/zsh'].filter((shell) => existsSync(shell));

describe.each(TARGETS.flatMap((target) => SHELLS.map((shell) => ({ id: target.host.id, target, shell }))))('the $id hook line in $shell', ({ id, target, shell }) => {
  function run(event: string, cwd: string, env: Record<string, string> = {}, scope: Scope = 'project') {
    // Without SHLVL, bash takes a socket on stdin for a remote login and reads .bashrc.
    const base = { PATH: dirname(process.execPath), HOME: top, SHLVL: '1', CLAUDE_PROJECT_DIR: cwd };
    const options = { cwd, input: '{"prompt":"hi"}', encoding: 'utf8', timeout: 60_000, env: { ...base, ...env } } as const;
    const { status, stdout, stderr } = spawnSync(shell, ['-c', target.hooks(scope)[event]!.hooks[0].command], options);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return stdout && JSON.parse(stdout);
  }

  it.each(['.', 'src/deep', 'worktree'])('becomes Node, with the payload, when started in %s of an awkward path', (folder) => {
    expect(run('Stop', join(project, folder))).toEqual({ argv: [script, id, 'Stop'], stdin: '{"prompt":"hi"}', parent: process.pid });
  });

  it("does not run a script from above another checkout's top", () => expect(run('Stop', join(project, 'vendor/other'))).toBe(''));

  it.each([
    ['the script', top, {}],
    ['Node', project, { PATH: top }],
  ])('lets the work through without %s, and says so when a session starts', (_, cwd, env) => {
    expect(run('PreToolUse', cwd, env)).toBe('');
    expect(run('SessionStart', cwd, env)).toEqual({ systemMessage: expect.stringContaining('askfirst is off') });
  });

  it.each(['', 'C:\\Users\\Test User\\my app', 'relative'])('ends its search when the project variable is %j', (value) => {
    expect(run('Stop', top, { CLAUDE_PROJECT_DIR: value })).toBe('');
  });

  it("runs the home folder's script for a user's install", () => {
    expect(run('Stop', top, { HOME: project }, 'user').argv).toEqual([script, id, 'Stop', 'user']);
  });
});
