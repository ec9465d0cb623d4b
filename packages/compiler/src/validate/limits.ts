/** Each is well above real use, and keeps a build and a hook quick. */
export const LIMITS = {
  /** Rules and named conditions together. */
  rules: 10_000,
  /** Levels of a condition, counting those of the named conditions that it uses. */
  nesting: 32,
  /** Comparisons in one rule, with its named conditions written out. */
  comparisons: 2000,
  patternCharacters: 1000,
} as const;
