import { join } from 'node:path';
import { HOOK_SCRIPT } from '../bundle/layout.ts';
import { TARGETS } from '../bundle/targets/all.ts';
import type { HookEntries, Target } from '../bundle/targets/target.ts';
import { readEditable, readText } from './disk.ts';
import { hookedEvents, withHooks, type Settings } from './hook-settings.ts';
import { changeTo, type Change } from './plan.ts';
import type { Manifest, Receipt } from './records.ts';
import type { Site } from './site.ts';

export interface HooksRequest {
  readonly site: Site;
  /** The hosts that are to have hooks. The others lose theirs. */
  readonly targets: readonly Target[];
  readonly manifest: Manifest | undefined;
  readonly receipt: Receipt;
  /** An install also hooks a file that a teammate's checkout lacks, where a build leaves it be. */
  readonly installing: boolean;
}

export interface SettingsPlan {
  readonly settings: Settings;
  readonly changes: readonly Change[];
  /** The events whose hooks the user took out of this file. */
  readonly removed: readonly string[];
  /** Its host is one of the targets. */
  readonly wanted: boolean;
}

const without = (entries: HookEntries, events: readonly string[]): HookEntries =>
  Object.fromEntries(Object.entries(entries).filter(([event]) => !events.includes(event)));

const readSettings = ({ site, receipt }: HooksRequest, file: string): Settings =>
  ({ file, text: readEditable(site.root, file), empties: receipt.settings[file] ?? {} });

function planFile(request: HooksRequest, target: Target, file: string, entries: HookEntries): SettingsPlan {
  const found = readSettings(request, file);
  const present = hookedEvents(found);
  const offered = request.manifest?.events[target.host.id] ?? (present.length > 0 ? Object.keys(entries) : []);
  const hookedBefore = present.length > 0 || !request.installing || (found.text !== undefined && file in request.receipt.settings);
  const removed = hookedBefore ? Object.keys(entries).filter((event) => offered.includes(event) && !present.includes(event)) : [];
  const settings = withHooks(found, without(entries, removed));
  return { settings, changes: changeTo(file, found.text, settings.text), removed, wanted: true };
}

function planHost(request: HooksRequest, target: Target): readonly SettingsPlan[] {
  const [sharedFile, ...otherFiles] = target.settingsFiles(request.site.scope);
  const entries = target.hooks(request.site.scope);
  const shared = planFile(request, target, sharedFile, entries);
  // A hook taken out of the shared file must not live on in its repeats, unless the user has moved them all there.
  const repeated = hookedEvents(shared.settings).length > 0 ? without(entries, shared.removed) : entries;
  return [shared, ...otherFiles.map((file) => planFile(request, target, file, repeated))];
}

/** A file with no trace of askfirst is not parsed, so that another host's broken settings stop nothing. */
function planUnhooking(request: HooksRequest, file: string): readonly SettingsPlan[] {
  if (!readText(join(request.site.root, file))?.includes(HOOK_SCRIPT)) return [];
  const found = readSettings(request, file);
  const settings = withHooks(found, {});
  return [{ settings, changes: changeTo(file, found.text, settings.text), removed: [], wanted: false }];
}

export const planHooks = (request: HooksRequest): readonly SettingsPlan[] =>
  TARGETS.flatMap((target) =>
    request.targets.includes(target) ? planHost(request, target) : target.settingsFiles(request.site.scope).flatMap((file) => planUnhooking(request, file)));
