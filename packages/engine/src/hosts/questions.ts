import type { ToolAnswer } from '../core/input.ts';
import { fieldsOf, listOf, textOf } from './payload.ts';

export type ToolQuestion = Omit<ToolAnswer, 'picked' | 'typed'>;

/** Reads `{question, header, options: [{label}]}`, the shape that most hosts' question tools share. */
export function readQuestion(value: unknown): ToolQuestion {
  const { question, header, options } = fieldsOf(value);
  return {
    question: textOf(question),
    ...(textOf(header) && { header: textOf(header) }),
    options: listOf(options).map((option) => textOf(fieldsOf(option).label)),
  };
}

/** The answer as a list of one, or of none if the person gave nothing. */
export function answerTo(question: ToolQuestion, picked: readonly string[], words: readonly string[]): readonly ToolAnswer[] {
  const typed = words.map((text) => text.trim()).filter(Boolean).join('\n');
  return picked.length > 0 || typed ? [{ ...question, picked, ...(typed && { typed }) }] : [];
}
