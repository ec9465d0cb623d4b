import { message } from '@askfirst/engine/core/message';
import { opencode } from '@askfirst/engine/hosts/opencode';
import { say } from '../../render/messages.ts';
import { GENERATED_MARK } from '../layout.ts';
import { opencodePlugin } from '../opencode-plugin.ts';
import type { Target } from './target.ts';

const marked = (code: string): string => (code.includes(GENERATED_MARK) ? code : `// ${say('build.generated', { mark: GENERATED_MARK })}\n${code}`);

export const opencodeTarget: Target = {
  host: opencode,
  signs: ['.opencode', 'opencode.json', 'opencode.jsonc', '.config/opencode'],
  fallback: false,
  skillsFolder: '.agents/skills',
  otherSkillsFolders: () => ['.claude/skills'],
  settingsFiles: () => [],
  hooks: () => ({}),
  plugin: {
    file: (scope) => `${scope === 'user' ? '.config/opencode' : '.opencode'}/plugins/askfirst.js`,
    text: (scope) => marked(opencodePlugin(scope)),
  },
  leftToDo: () => message('install.next-opencode'),
};
