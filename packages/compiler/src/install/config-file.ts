import { CONFIG_VERSION } from '@askfirst/engine/core/config/config';
import { InputError, message } from '@askfirst/engine/core/message';
import { getNodeValue } from 'jsonc-parser';
import { CONFIG_FILE, jsonFile } from '../bundle/layout.ts';
import { appendChild, childrenOf, expectType, parseObject, removeChild, replaceNode, valueAt } from './json-text.ts';
import type { Receipt } from './records.ts';

const SCHEMA = './schemas/config.json';

/** The hosts in the config's text; undefined if it has no such list, as before an install. */
export function hostsIn(text = ''): readonly string[] | undefined {
  const hosts = valueAt(parseObject(CONFIG_FILE, text), 'hosts');
  expectType(CONFIG_FILE, text, hosts, 'array');
  for (const host of childrenOf(hosts)) expectType(CONFIG_FILE, text, host, 'string');
  return hosts && childrenOf(hosts).map(({ value }) => value as string);
}

function withValue(text: string, key: string, value: unknown, replace: boolean): string {
  const root = parseObject(CONFIG_FILE, text);
  if (!root) throw new InputError(message('install.empty-config', { file: CONFIG_FILE }));
  const node = valueAt(root, key);
  if (!node) return appendChild(text, root, value, key);
  return replace && JSON.stringify(getNodeValue(node)) !== JSON.stringify(value) ? replaceNode(text, node, JSON.stringify(value)) : text;
}

/** The config with the preset and the hosts of an install, and all else as the user left it. */
export function withChoices(text: string | undefined, preset: string, hosts: readonly string[]): string {
  if (!text?.trim()) return jsonFile({ $schema: SCHEMA, version: CONFIG_VERSION, preset, hosts });
  const described = withValue(withValue(text, '$schema', SCHEMA, false), 'version', CONFIG_VERSION, false);
  return withValue(withValue(described, 'preset', preset, true), 'hosts', hosts, true);
}

function withoutKey(text: string, key: string): string {
  const node = valueAt(parseObject(CONFIG_FILE, text), key);
  return node ? removeChild(text, node) : text;
}

/** The config as it was found or, once the user has edited it, without the keys that only an install gives a meaning. */
export function withoutChoices(text: string, receipt: Receipt): string | undefined {
  return receipt.config?.written === text ? receipt.config.found : ['hosts', '$schema'].reduce(withoutKey, text);
}
