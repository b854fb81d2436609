#!/usr/bin/env node
import { main } from '../cli/main.ts';

void main('dsh-verify', ['mcp', ...process.argv.slice(2)]);
