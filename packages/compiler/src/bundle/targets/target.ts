import type { Message } from '@askfirst/engine/core/message';
import type { Host } from '@askfirst/engine/hosts/host';

/** Whether askfirst is set up for one project, or in the home folder for all of a user's projects. */
export type Scope = 'project' | 'user';

/** One element of `hooks.<event>` in a settings file. */
export interface HookEntry {
  readonly matcher?: string;
  readonly hooks: readonly [{ readonly type: 'command'; readonly command: string; readonly timeout: number }];
}

/** By the host's name for the event. */
export type HookEntries = Readonly<Record<string, HookEntry>>;

/** How to set askfirst up in one host. Paths are relative to the project, or to the home folder. */
export interface Target {
  readonly host: Host;
  /** Files and folders which show that the host is used here. */
  readonly signs: readonly string[];
  /** Set up when no host is named and there is no sign of any. */
  readonly fallback: boolean;
  readonly skillsFolder: string;
  /** The files that take the hooks. The first is the one that a team shares; any others repeat it. */
  readonly settingsFiles: (scope: Scope) => readonly [string, ...string[]];
  readonly hooks: (scope: Scope) => HookEntries;
  /** What the user must still do after an install. */
  readonly leftToDo: (scope: Scope) => Message;
}
