import type { Fields } from '../core/json.ts';
import { InputError, message } from '../core/message.ts';
import type { HookCall } from './host.ts';

// core/json.ts has the like of some of these, but to import it would be one more file for every hook to load.
export const fieldsOf = (value: unknown): Fields => (typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {});

export const listOf = (value: unknown): readonly unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

/** JSON that a host put inside a string. Undefined when it sent prose instead, as after a dismissed dialog. */
export function embeddedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const valueAt = ({ payload }: HookCall, field: string): unknown => field.split('.').reduce<unknown>((value, key) => fieldsOf(value)[key], payload);

export const missingField = ({ event }: HookCall, field: string): InputError => new InputError(message('payload.missing-field', { event, field }));

/** The string at a dotted path, such as `tool_input.command`. */
export function requireText(call: HookCall, field: string): string {
  const value = valueAt(call, field);
  if (typeof value !== 'string') throw missingField(call, field);
  return value;
}

/** The payload's `session_id`. An empty one would put every such session in one log. */
export function requireSession(call: HookCall): string {
  const session = textOf(call.payload.session_id);
  if (!session) throw missingField(call, 'session_id');
  return session;
}

export function requireList(call: HookCall, field: string): readonly unknown[] {
  const value = valueAt(call, field);
  if (!Array.isArray(value)) throw missingField(call, field);
  return value;
}

/** A table's entry for a name that came from outside, which may be `constructor`. */
export const entryOf = <Value>(table: Readonly<Record<string, Value>>, name: string): Value | undefined =>
  Object.hasOwn(table, name) ? table[name] : undefined;
