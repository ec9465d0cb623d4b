import type { Checkup } from './checkup.ts';
import { claudeCheckup as claude } from './claude.ts';
import { codexCheckup as codex } from './codex.ts';
import { copilotCheckup as copilot } from './copilot.ts';
import { cursorCheckup as cursor } from './cursor.ts';
import { geminiCheckup as gemini } from './gemini.ts';
import { opencodeCheckup as opencode } from './opencode.ts';

/** By host id. A host with no hooks has none. */
export const CHECKUPS: Readonly<Record<string, Checkup>> = { claude, codex, gemini, copilot, opencode, cursor };
