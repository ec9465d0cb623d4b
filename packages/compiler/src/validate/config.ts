import type { Validator } from '@askfirst/engine/runtime/config';
import { CONFIG_SCHEMA } from './schemas/config.ts';
import { validatorOf } from './standalone.ts';

export const configValidator = (): Validator => validatorOf(CONFIG_SCHEMA);
