#!/usr/bin/env node
require('../packages/compiler/dist/js/cli.cjs');
