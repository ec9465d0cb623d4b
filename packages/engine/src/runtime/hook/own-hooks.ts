import { join } from 'node:path';
import { readText } from '../decode-text.ts';

/** Whether a host's settings file starts askfirst's hook. It may hold only other tools' hooks, or be missing. */
export const startsHook = (site: string, settingsFile: string): boolean => /\.askfirst[/\\]+dist[/\\]+hook\.cjs/.test(readText(join(site, settingsFile)) ?? '');
