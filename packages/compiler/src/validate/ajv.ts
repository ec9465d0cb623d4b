import { Ajv, type Options } from 'ajv';

/** Checking a schema against the meta-schema would double a build's time in ajv, so a test does that instead. */
export const createAjv = (options: Options): Ajv =>
  new Ajv({ allErrors: true, strictTypes: false, meta: false, validateSchema: false, keywords: ['enumDescriptions'], ...options });
