#!/usr/bin/env node
// The `witness` executable.
import { start } from '../cli/start.ts';

start('witness', process.argv.slice(2));
