import type { ContractParser } from '@askfirst/engine/core/contract/contract';
import type { Validator } from '@askfirst/engine/runtime/config';
import { contractDocument } from '@askfirst/engine/runtime/contract-document';
import { createAjv } from './ajv.ts';
import { CONTRACT_SCHEMA } from './schemas/contract.ts';

let validate: Validator | undefined;

export const parseContract: ContractParser = async (text, file) => contractDocument(text, file, (validate ??= createAjv({}).compile(CONTRACT_SCHEMA)));
