import type { Host } from './host.ts';

/** Imported on demand, so that a hook loads only its own host's protocol. */
export const HOSTS: Readonly<Record<string, () => Promise<Host>>> = {
  claude: async () => (await import('./claude.ts')).claude,
  codex: async () => (await import('./codex.ts')).codex,
  gemini: async () => (await import('./gemini.ts')).gemini,
  copilot: async () => (await import('./copilot.ts')).copilot,
  cursor: async () => (await import('./cursor.ts')).cursor,
  opencode: async () => (await import('./opencode.ts')).opencode,
};
