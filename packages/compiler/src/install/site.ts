import { InputError, message } from '@askfirst/engine/core/message';
import type { Scope } from '../bundle/targets/target.ts';
import type { Invocation } from '../cli/report.ts';
import { realPath } from './disk.ts';

/** The folder that askfirst is set up in. */
export interface Site {
  readonly root: string;
  readonly scope: Scope;
}

const homeOf = (env: Invocation['env']): string | undefined => env.HOME || env.USERPROFILE || undefined;

export function userSite(env: Invocation['env']): Site {
  const root = homeOf(env);
  if (root === undefined) throw new InputError(message('install.no-home'));
  return { root, scope: 'user' };
}

/** The home folder is no project: the hosts' project settings there are the user's settings for every project. */
export function projectSite(root: string, env: Invocation['env']): Site {
  const home = homeOf(env);
  if (home !== undefined && realPath(home) === realPath(root)) throw new InputError(message('install.home-is-no-project', { root }));
  return { root, scope: 'project' };
}
