import type { Message } from '../core/message.ts';
import { TEMPLATE_HELPERS } from './template-helpers.ts';

export type Template = (data: object, options: { readonly helpers: Record<string, (...args: never[]) => unknown> }) => string;

export interface Renderer {
  /** Renders a message. Inside a template, `{{say "group.name" data}}` renders another. */
  readonly say: (id: string, data?: Message['data']) => string;
  readonly render: (messages: readonly Message[]) => string;
}

/** What a person reads stands apart from what is said to the model about it. */
const SET_APART = 'question.';

export function createRenderer(templateFor: (id: string) => Template | undefined): Renderer {
  function say(id: string, data: Message['data'] = {}): string {
    const template = templateFor(id);
    if (!template) throw new Error(`no template for the message ${id}`);
    return template(data, { helpers: { ...TEMPLATE_HELPERS, say } }).trim();
  }
  const block = ({ id, data }: Message): string => (id.startsWith(SET_APART) ? `\n${say(id, data)}\n` : say(id, data));
  return { say, render: (messages) => messages.map(block).filter(Boolean).join('\n').trim() };
}
