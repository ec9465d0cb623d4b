import type { ContractDocument, Fault, Path } from '../core/contract/contract.ts';
import type { Validator } from './config.ts';
import { parseJsonDocument } from './json-document.ts';

function pathOf(root: unknown, pointer: string): Path {
  let value = root;
  return pointer.split('/').slice(1).map((step) => {
    const key = Array.isArray(value) ? Number(step) : step.replaceAll('~1', '/').replaceAll('~0', '~');
    value = (value as Record<string, unknown>)[key];
    return key;
  });
}

/** Parses a contract and holds it to its schema, with ajv's validator. */
export function contractDocument(text: string, file: string, validate: Validator): ContractDocument {
  const { value, locate } = parseJsonDocument(text, file);
  const faults = (validate(value) ? [] : (validate.errors ?? [])).map(({ instancePath, message = '', params }): Fault => {
    const path = pathOf(value, instancePath);
    if ('additionalProperty' in params) return { path: [...path, String(params.additionalProperty)], cause: path[0] === 'validate' ? 'unknown-check' : 'unknown-key' };
    if ('missingProperty' in params) return { path: [...path, String(params.missingProperty)], cause: 'missing-key' };
    if ('pattern' in params) return { path, cause: 'blank' };
    return { path, cause: 'shape', data: { problem: message, allowed: 'allowedValues' in params ? params.allowedValues : [] } };
  });
  return { value, faults, locate };
}
