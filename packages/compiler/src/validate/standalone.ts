import { createRequire } from 'node:module';
import standalone from 'ajv/dist/standalone/index.js';
import { createAjv } from './ajv.ts';
import type { Schema } from './schemas/parts.ts';

const RUNTIME_IMPORT = /require\("(ajv\/dist\/runtime\/(?:equal|ucs2length))"\)\.default/g;

/** A CommonJS module with no imports that exports ajv's `validate(data): boolean`, with `validate.errors`. */
export function standaloneValidator(schema: Schema): string {
  const ajv = createAjv({ code: { source: true } });
  const load = createRequire(import.meta.url);
  // Each of ajv's two runtime functions stands alone, so its source can take the place of its import.
  return standalone.default(ajv, ajv.compile(schema)).replace(RUNTIME_IMPORT, (_, name: string) => String((load(name) as { default: unknown }).default));
}
