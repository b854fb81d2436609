#!/usr/bin/env node
// The `witness` executable.
import { main } from '../cli/main.ts';

void main('witness', process.argv.slice(2));
