import type { Config } from '../core/config/config.ts';
import type { Rulebook } from '../core/rules/rulebook.ts';
import { transition, type Input, type Transition } from '../core/transition.ts';
import type { World } from '../core/world.ts';
import type { Render } from './effects.ts';
import { gitIdentity } from './identity.ts';
import { withLock } from './lock.ts';
import { projectFiles } from './project-files.ts';
import { ensureStateFolder, openStore, type FoldLong, type Store } from './store.ts';

export type Environment = Readonly<Record<string, string | undefined>>;

/** A project on disk, and who is working in it. */
export interface Setting extends Pick<World, 'root' | 'session' | 'host' | 'reader' | 'unattended'> {
  readonly rulebook: Rulebook;
  readonly config: Config;
  readonly env: Environment;
  readonly renderer: () => Promise<Render>;
  /** Without it, a long log is read whole. */
  readonly foldLong?: FoldLong;
}

/** `ASKFIRST_NOW` sets the clock, for trying out what depends on time. */
export function worldOf({ root, config, session, host, reader, unattended, env }: Setting, store: Store = openStore(root, config)): World {
  const time = env['ASKFIRST_NOW'] ?? Date.now();
  const stem = Math.random().toString(36).slice(2, 12);
  let made = 0;
  return {
    // Formatting a date has V8 load the time zone, which a run that records nothing is spared.
    get now() {
      return new Date(time).toISOString();
    },
    newId: () => `${stem}-${made++}`,
    files: projectFiles(root),
    identity: gitIdentity(root, env),
    log: store.read,
    folded: store.folded,
    damaged: store.damaged,
    root,
    config,
    session,
    host,
    reader,
    unattended,
  };
}

/** Runs one input through the transition and makes its result last. Only a transition that changes something takes the lock. */
export async function drive(setting: Setting, input: Input): Promise<Transition> {
  const { root, config, rulebook } = setting;
  const attempt = async (): Promise<readonly [Store, Transition]> => {
    const store = openStore(root, config, setting.foldLong);
    return [store, await transition(rulebook, worldOf(setting, store), input)];
  };
  const first = await attempt();
  if (first[1].appends.length === 0 && first[1].effects.length === 0) return first[1];
  ensureStateFolder(first[0].folder);
  const done = await withLock(first[0].folder, async () => {
    const [store, result] = first[0].changed() || first[1].effects.length > 0 ? await attempt() : first;
    store.append(result.appends);
    if (result.effects.length === 0) return result;
    const notices = (await import('./effects.ts')).applyEffects(root, result.effects, await setting.renderer());
    const { verdict, text, notice } = result.response;
    return { ...result, response: { verdict, text: [...notices, ...text], notice: [...notice, ...(setting.host ? notices : [])] } };
  });
  const after = done.appends.some(({ record }) => record.type.startsWith('gate.r')) ? config.gates?.after : undefined;
  return after === undefined ? done : (await import('./after-gate.ts')).afterGates(setting, after, done);
}
