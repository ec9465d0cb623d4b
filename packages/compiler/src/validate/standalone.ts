import { createRequire } from 'node:module';
import type Standalone from 'ajv/dist/standalone/index.js';
import { exportsOf } from '../generate/run.ts';
import { prebuilt } from '../load/prebuilt.ts';
import { createAjv } from './ajv.ts';
import type { Schema } from './schemas/parts.ts';

const RUNTIME_IMPORT = /require\("(ajv\/dist\/runtime\/(?:equal|ucs2length))"\)\.default/g;

function generateValidator(schema: Schema): string {
  const ajv = createAjv({ code: { source: true } });
  const load = createRequire(import.meta.url);
  const standalone = load('ajv/dist/standalone/index.js') as typeof Standalone;
  // Each of ajv's two runtime functions stands alone, so its source can take the place of its import.
  return standalone.default(ajv, ajv.compile(schema)).replace(RUNTIME_IMPORT, (_, name: string) => String((load(name) as { default: unknown }).default));
}

/** A CommonJS module with no imports that exports ajv's `validate(data): boolean`, with `validate.errors`. */
export function standaloneValidator(schema: Schema): string {
  const code = prebuilt('validator', schema);
  return code.found ?? code.keep(generateValidator(schema));
}

const validators = new Map<Schema, ((value: unknown) => boolean) | undefined>();

/** Whether a prebuilt validator passes the value. False if there is none. */
export function passesPrebuilt(schema: Schema, value: unknown): boolean {
  if (!validators.has(schema)) {
    const { found } = prebuilt('validator', schema);
    validators.set(schema, found === undefined ? undefined : (exportsOf(found) as (value: unknown) => boolean));
  }
  return validators.get(schema)?.(value) === true;
}
