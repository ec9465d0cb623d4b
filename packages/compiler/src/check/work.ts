import type { Rulebook } from '@askfirst/engine/core/rules/rulebook';
import { beginTurn } from '@askfirst/engine/core/turn';
import { readWork, type Work } from '@askfirst/engine/core/work/active';
import { readConfig } from '@askfirst/engine/runtime/config';
import { worldOf } from '@askfirst/engine/runtime/drive';
import { render } from '../render/messages.ts';
import { configValidator } from '../validate/config.ts';

/** The work that is under way in a project on disk, as a hook would find it. */
export async function workIn(root: string, rulebook: Rulebook): Promise<Work> {
  const config = await readConfig(root, configValidator);
  const world = worldOf({ root, config, rulebook, env: {}, session: 'check', reader: 'person', unattended: () => false, renderer: async () => render });
  return readWork(beginTurn(rulebook, world, { kind: 'user' }));
}
