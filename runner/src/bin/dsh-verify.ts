#!/usr/bin/env node
// The `dsh-verify` executable: the same command line, with dsh-verify's default file names.
import { start } from '../cli/start.ts';

start('dsh-verify', process.argv.slice(2));
