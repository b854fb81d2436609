#!/usr/bin/env node
// The `dsh-verify` executable: the same command line, with dsh-verify's default file names.
import { main } from '../cli/main.ts';

void main('dsh-verify', process.argv.slice(2));
