/** More items than this are not drawn, and the question takes free text. */
export const MAX_ITEMS = 20;

/** How a topic is asked. The items are the topic's options, or with `from` the answers to another topic. */
export type Widget =
  /** With `list`, each line, bullet or part between semicolons counts as an item. */
  | { readonly type: 'text'; readonly list?: boolean }
  | { readonly type: 'picks' | 'ranking' | 'checklist'; readonly from?: string }
  /** `low` and `high` are the words for its ends. */
  | { readonly type: 'slider'; readonly min: number; readonly max: number; readonly low: string; readonly high: string }
  | { readonly type: 'range'; readonly unit?: string; readonly min?: number; readonly max?: number }
  | { readonly type: 'tradeoff'; readonly criteria?: readonly string[]; readonly from?: string }
  | { readonly type: 'yes-no' };

export type WidgetType = Widget['type'];

/** What the user said beside their choice in a trade-off. */
export interface Weighing {
  readonly reason?: string;
  readonly concerns?: string;
  readonly reversible?: string;
}
